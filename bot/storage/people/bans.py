"""Who is banned from each server, and until when."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, Select, delete, select

from bot.storage.database import put
from bot.storage.schema import bans, ping_requests
from bot.table.marks import mark


class Ban(NamedTuple):
    """One ban. Its `user` is None once they have been forgotten."""

    server: int
    mark: str
    user: int | None
    until: float


def add(connection: Connection, server: int, user: int, until: float) -> None:
    put(connection, bans, {"guild_id": server, "mark": mark(server, user), "user_id": user, "until": until})
    connection.execute(
        delete(ping_requests).where(ping_requests.c.guild_id == server, ping_requests.c.user_id == user)
    )


def lift(connection: Connection, ban: Ban) -> None:
    connection.execute(delete(bans).where(bans.c.guild_id == ban.server, bans.c.mark == ban.mark))


def among(connection: Connection, server: int, users: Collection[int], now: float) -> dict[int, float]:
    """When the ban ends, for each of the users who has one."""
    marks = {mark(server, user): user for user in users}
    theirs = select(bans).where(bans.c.guild_id == server, bans.c.mark.in_(marks), bans.c.until > now)
    return {marks[row.mark]: row.until for row in connection.execute(theirs)}


def listed(connection: Connection, server: int | None = None) -> list[Ban]:
    """Those of one server or of all, the first to end first."""
    every = select(*bans.c["guild_id", "mark", "user_id", "until"]).order_by(bans.c.until, bans.c.mark)
    wanted = every if server is None else every.where(bans.c.guild_id == server)
    return [Ban(*row) for row in connection.execute(wanted)]


def banned(server: int) -> Select[int]:
    """For leaderboards, which need no clock, since a ban is deleted when it ends."""
    return select(bans.c.user_id).where(bans.c.guild_id == server, bans.c.user_id.is_not(None))


def expire(connection: Connection, now: float) -> None:
    connection.execute(delete(bans).where(bans.c.until <= now))
