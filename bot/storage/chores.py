"""What the bot has done in each server by itself. Each kind of chore keeps one JSON value for a server."""

import json
from typing import Any

from sqlalchemy import Connection, select

from bot.storage.database import put
from bot.storage.schema import chores
from bot.storage.schema import servers as settings

DAILY_POST, MONTHLY_POST, ROLES_GIVEN = "daily-post", "monthly-post", "roles-given"


def read(connection: Connection, server: int, kind: str) -> Any:
    """The stored value, or None."""
    stored = select(chores.c.state).where(chores.c.guild_id == server, chores.c.kind == kind)
    return json.loads(connection.scalar(stored) or "null")


def write(connection: Connection, server: int, kind: str, value: Any) -> None:
    put(connection, chores, {"guild_id": server, "kind": kind, "state": json.dumps(value)})


def servers(connection: Connection) -> list[int]:
    """Those that want the home's posts or a champions' role, or in which a role is still to be taken back."""
    rows = connection.execute(select(settings.c.guild_id, settings.c.options))
    chosen = ((server, json.loads(options or "{}")) for server, options in rows)
    wanting = {server for server, one in chosen if one.get("home_posts") or one.get("champion_role")}
    given = select(chores.c.guild_id).where(chores.c.kind == ROLES_GIVEN, chores.c.state != "[]")
    return sorted(wanting.union(connection.scalars(given)))
