"""Which servers have a home, and which of their members want to be pinged for a table."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, select

from bot.storage.database import put
from bot.storage.people import preferences
from bot.storage.people.preferences import RealmSettings
from bot.storage.schema import messages, ping_requests, servers

PANEL = "home"  # the kind of the panel's row in `messages`, where its owner is the server
PING_LIFE = 2 * 3600  # seconds for which a request stands


def settings(connection: Connection) -> dict[int, RealmSettings]:
    """Of each server that has a home, or still has the panel of one."""
    posted = select(messages.c.table_id).where(messages.c.kind == PANEL, messages.c.message_id.is_not(None))
    with_panel = set(connection.scalars(posted))
    stored = connection.scalars(select(servers.c.guild_id).where(servers.c.options.is_not(None)))
    found = (pair for server in stored.all() for pair in preferences.of_realms(connection, [server]).items())
    return {server: one for server, one in found if one.home or server in with_panel}


def ask_for_ping(connection: Connection, server: int, user: int, now: float) -> None:
    put(connection, ping_requests, {"guild_id": server, "user_id": user, "asked_at": now})


def asking(connection: Connection, server: int, now: float) -> list[int]:
    """The members whose request stands, the longest waiting first."""
    standing = ping_requests.c.guild_id == server, ping_requests.c.asked_at > now - PING_LIFE
    return list(
        connection.scalars(
            select(ping_requests.c.user_id).where(*standing).order_by(ping_requests.c.asked_at)
        )
    )


def take_requests(connection: Connection, server: int, users: Collection[int]) -> set[int]:
    """Deletes these members' requests, and returns those who had one."""
    theirs = ping_requests.c.guild_id == server, ping_requests.c.user_id.in_(users)
    had = set(connection.scalars(select(ping_requests.c.user_id).where(*theirs)))
    connection.execute(delete(ping_requests).where(*theirs))
    return had


def drop_expired(connection: Connection, now: float) -> None:
    connection.execute(delete(ping_requests).where(ping_requests.c.asked_at <= now - PING_LIFE))
