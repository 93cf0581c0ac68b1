"""What the bot has done in each server by itself. Each kind of chore keeps one JSON value for a server."""

import json
from typing import Any

from sqlalchemy import Connection, select

from bot.storage.database import put
from bot.storage.schema import chores


def read(connection: Connection, server: int, kind: str) -> Any:
    """The stored value, or None."""
    stored = select(chores.c.state).where(chores.c.guild_id == server, chores.c.kind == kind)
    return json.loads(connection.scalar(stored) or "null")


def write(connection: Connection, server: int, kind: str, value: Any) -> None:
    put(connection, chores, {"guild_id": server, "kind": kind, "state": json.dumps(value)})
