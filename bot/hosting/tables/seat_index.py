"""Allows each person one live seat in each realm, and a limited number of daily or paused tables."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.locales.voice import N_
from bot.storage.database import Database
from bot.storage.matches import directory
from bot.table.model import Table
from bot.table.refusal import Refusal, SeatedElsewhere

MOST_SLOW = 20


class SeatIndex:
    """Knows at which live table each person sits, by realm."""

    def __init__(self) -> None:
        self._tables: dict[tuple[int, int], Table] = {}

    def table_of(self, realm: int, user: int) -> int | None:
        table = self._tables.get((realm, user))
        return table.id if table else None

    def rival(self, table: Table, user: int) -> Table | None:
        """The other table that keeps this person from sitting at this one."""
        other = self._tables.get((table.realm, user))
        return other if other and other.id != table.id and table.takes_live_seat else None

    def need_free(self, table: Table, user: int) -> None:
        if other := self.rival(table, user):
            raise SeatedElsewhere(other)

    @contextmanager
    def claiming(self, old: Table | None, new: Table, *, force: bool = False) -> Iterator[None]:
        """Holds newly taken seats while they are committed, so that two tables cannot seat one person."""
        before, after = _claims(old) if old else set(), _claims(new)
        kept = before & after if old and old.realm == new.realm else set()
        coming, going = after - kept, before - kept
        for user in () if force else coming:
            self.need_free(new, user)
        self._tables.update({(new.realm, user): new for user in coming})
        try:
            yield
        except BaseException:
            self.free(new, coming)
            raise
        self.free(old or new, going)

    def free(self, table: Table, users: set[int]) -> None:
        for user in users:
            if self.table_of(table.realm, user) == table.id:
                del self._tables[table.realm, user]


async def need_slow_seats(database: Database, old: Table | None, new: Table) -> None:
    for user in _slow_claims(new) - (_slow_claims(old) if old else set()):
        theirs = await database.read(directory.naming, user)
        if sum(user in _slow_claims(table) for table, *_ in theirs if table.id != new.id) >= MOST_SLOW:
            raise Refusal(
                N_("That would give {name} more than {n} daily or paused tables. One must end first."),
                name=new.named[user],
                n=MOST_SLOW,
            )


def _slow_claims(table: Table) -> set[int]:
    if table.tempo.takes_live_seat or not table.kind.takes_live_seat:
        return set()
    return table.occupants | ({table.opener.id} if table.in_lobby else set())


def _claims(table: Table) -> set[int]:
    return table.occupants if table.takes_live_seat else set()
