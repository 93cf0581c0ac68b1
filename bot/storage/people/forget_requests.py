"""Who has asked to be forgotten, and is not yet. A request holds no name and no token."""

import json
from collections.abc import Collection

from sqlalchemy import Connection, delete, select

from bot.storage.database import put
from bot.storage.schema import forget_requests


def add(connection: Connection, user: int, dms: Collection[int]) -> None:
    put(connection, forget_requests, {"user_id": user, "dms": json.dumps([*dms])})


def remove(connection: Connection, user: int) -> None:
    connection.execute(delete(forget_requests).where(forget_requests.c.user_id == user))


def waiting(connection: Connection) -> dict[int, list[int]]:
    """The realms of each user's DM with the bot."""
    return {user: json.loads(dms) for user, dms in connection.execute(select(forget_requests))}
