"""Which servers have had their welcome."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.storage import chores
from bot.storage.schema import preferences, servers, tables

WELCOME, BEGAN = "welcome", "welcomes began"  # kinds of chore
NO_SERVER = 0


class Welcome(NamedTuple):
    """How far the welcome for one adding of the bot has got. It is stored before the message is sent."""

    joined: float
    done: bool = False
    channel: int | None = None  # where it may have been sent
    sent_at: float = 0
    after: int = 0  # the id of the message that it would follow there


def begin(connection: Connection, now: float) -> float:
    """The moment before which no adding is welcomed: the upgrade that brought welcomes, or 0 for a new bot."""
    if (began := chores.read(connection, NO_SERVER, BEGAN)) is None:
        used = any(connection.execute(select(one).limit(1)).first() for one in (tables, preferences, servers))
        chores.write(connection, NO_SERVER, BEGAN, began := now if used else 0)
    return float(began)


def has_found_its_way(connection: Connection, server: int) -> bool:
    """Whether the server has opened a table or changed a setting, so that a late welcome would be of no use."""
    theirs = (select(one.c.guild_id).where(one.c.guild_id == server).limit(1) for one in (tables, servers))
    return any(map(connection.scalar, theirs))


def read(connection: Connection, server: int, joined: float) -> Welcome:
    stored = chores.read(connection, server, WELCOME)
    return Welcome(**stored) if stored and stored["joined"] >= joined else Welcome(joined)


def write(connection: Connection, server: int, welcome: Welcome) -> None:
    chores.write(connection, server, WELCOME, welcome._asdict())
