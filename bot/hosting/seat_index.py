"""One live seat for each person in each realm."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.table.model import Table
from bot.table.refusal import SeatedElsewhere


class SeatIndex:
    def __init__(self) -> None:
        self._tables: dict[tuple[int, int], Table] = {}

    def table_of(self, realm: int, user: int) -> int | None:
        table = self._tables.get((realm, user))
        return table.id if table else None

    def rival(self, table: Table, user: int) -> Table | None:
        """The other table that keeps this person from sitting at this one."""
        other = self._tables.get((table.realm, user))
        return other if other and other.id != table.id and table.conditions.takes_live_seat else None

    def need_free(self, table: Table, user: int) -> None:
        if other := self.rival(table, user):
            raise SeatedElsewhere(other)

    @contextmanager
    def claiming(self, old: Table | None, new: Table, *, force: bool = False) -> Iterator[None]:
        """Holds newly taken seats while they are committed, so that two tables cannot seat one person."""
        before, after = _claims(old) if old else set(), _claims(new)
        coming, going = after - before, before - after
        for user in () if force else coming:
            self.need_free(new, user)
        self._tables.update({(new.realm, user): new for user in coming})
        try:
            yield
        except BaseException:
            self.free(new, coming)
            raise
        self.free(new, going)

    def free(self, table: Table, users: set[int]) -> None:
        for user in users:
            if self.table_of(table.realm, user) == table.id:
                del self._tables[table.realm, user]


def _claims(table: Table) -> set[int]:
    return table.occupants if table.conditions.takes_live_seat else set()
