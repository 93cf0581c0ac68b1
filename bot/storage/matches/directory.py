"""Looks up open tables, awake or asleep and whichever process owns them."""

from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from bot.storage.matches import outages
from bot.storage.matches.tables import AWAKE
from bot.storage.schema import messages, players, tables
from bot.table.clocks import DAILY_LIMIT
from bot.table.model import Table
from bot.table.slow import pause

MOST = 500

# Many commands list a realm's sleepers. Decoding 500 takes 50 ms, and leaves the collector as much to do.
_decoded = lru_cache(MOST + 100)(Table.from_json)


class Listed(NamedTuple):
    """An open table as lists show it, read without waking it."""

    table: Table
    waiting_for: int | None = None  # a user
    deadline: float | None = None  # when that user's time runs out

    def waits_on(self, user: int) -> bool:
        """Whether the table waits for the user to move, or to follow the others back from a pause."""
        missed = self.table.seat_of(user) in pause.awaited(self.table) and pause.anyone_back(self.table)
        return missed or self.waiting_for == user


def naming(connection: Connection, user: int) -> list[Listed]:
    theirs = select(players.c.table_id).where(players.c.user_id == user)
    found = _listed(connection, tables.c.id.in_(theirs), tables.c.live.is_(True))
    return _with_deadlines(connection, found)


def asleep_in(connection: Connection, realm: int) -> list[Listed]:
    return _listed(connection, tables.c.guild_id == realm, tables.c.wake_at > AWAKE)


def numbered(connection: Connection, number: int) -> list[Listed]:
    return _listed(connection, tables.c.id == number, tables.c.live.is_(True))


def with_code(connection: Connection, code: str) -> list[Listed]:
    return _listed(connection, tables.c.code == code)


def open_to_anyone(connection: Connection) -> list[Listed]:
    return _listed(connection, tables.c.open_since.is_not(None))


def posted_as(connection: Connection, numbers: Collection[int]) -> dict[int, int]:
    which = messages.c.table_id.in_(numbers), messages.c.kind == "table", messages.c.message_id.is_not(None)
    return {row.table_id: row.message_id for row in connection.execute(select(messages).where(*which))}


def forget_decoded() -> None:
    """Empties the cache of tables, which would otherwise hold the name of someone who is forgotten."""
    _decoded.cache_clear()


def _with_deadlines(connection: Connection, found: list[Listed]) -> list[Listed]:
    if not any(one.waiting_for for one in found):
        return found
    gaps = outages.past(connection)

    def deadline(table: Table) -> float:
        began = table.turn_from or table.active_at
        return began + DAILY_LIMIT + outages.lost_since(gaps, table.place.server, began)

    return [one._replace(deadline=deadline(one.table)) if one.waiting_for else one for one in found]


def _listed(connection: Connection, *which: ColumnElement[bool]) -> list[Listed]:
    found = []
    for row in connection.execute(select(tables.c.state, tables.c.waiting_for).where(*which).limit(MOST)):
        with suppress(ValueError, LookupError, TypeError):  # a damaged table spoils no other
            found.append(Listed(_decoded(row.state), row.waiting_for))
    return found
