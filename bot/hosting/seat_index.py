"""One live seat for each person in each server."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.table.model import Table
from bot.table.refusal import SeatedElsewhere


class SeatIndex:
    def __init__(self) -> None:
        self._tables: dict[tuple[int, int], Table] = {}

    def table_of(self, guild: int, user: int) -> int | None:
        table = self._tables.get((guild, user))
        return table.id if table else None

    def need_free(self, guild: int, user: int, but: int | None = None) -> None:
        table = self._tables.get((guild, user))
        if table and table.id != but:
            raise SeatedElsewhere(table)

    @contextmanager
    def claiming(self, old: Table | None, new: Table, *, force: bool = False) -> Iterator[None]:
        """Holds newly taken seats while they are committed, so that two tables cannot seat one person."""
        before = old.occupants if old else set()
        coming, going = new.occupants - before, before - new.occupants
        for user in () if force else coming:
            self.need_free(new.guild, user, but=new.id)
        self._tables.update({(new.guild, user): new for user in coming})
        try:
            yield
        except BaseException:
            self.free(new, coming)
            raise
        self.free(new, going)

    def free(self, table: Table, users: set[int]) -> None:
        for user in users:
            if self.table_of(table.guild, user) == table.id:
                del self._tables[table.guild, user]
