"""Every table that this process owns."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from weakref import WeakValueDictionary

from bot.engine.presets import DEFAULT_PRESET, PRESETS
from bot.engine.shuffle import commitment
from bot.hosting.computers import Computers
from bot.hosting.live import LiveTable
from bot.hosting.seat_index import SeatIndex
from bot.locales.voice import N_
from bot.runtime.strain import Strain
from bot.runtime.tasks import Tasks
from bot.storage import Connection, privacy, results, tables
from bot.storage.database import Database
from bot.table import cover, endings, lobby
from bot.table.clocks import Outage, Time
from bot.table.model import Ending, Person, Seat, Table
from bot.table.refusal import Refusal, seat_of
from bot.table.setup import Setup
from bot.table.state import Snapshot, TableState, Unreadable, save

log = logging.getLogger(__name__)

RESUMED_AT_ONCE, RESUME_GAP = 4, 0.125
_MID_MATCH = N_(
    "You are still part of an open table, here or in another server. Finish it, or use `/hokm end`, first."
)


@dataclass(frozen=True)
class Limits:
    """On live tables: in one server, and opened there by one person."""

    per_server: int = 1000
    per_user: int = 50


class Host:
    def __init__(
        self,
        database: Database,
        time: Time,
        chance: Random,
        pace: float = 1,
        limits: Limits | None = None,
        *,
        search: bool = False,
    ) -> None:
        self.database, self.time, self.pace, self._limits = database, time, pace, limits or Limits()
        self.listener: Callable[[Snapshot], None] = lambda _: None  # hears of every commit
        self.check_line: Callable[[], Awaitable[None]] = _trusting  # stops the clocks if it is down
        self.strain, self.seats, self.tasks = Strain(), SeatIndex(), Tasks()
        self.computers = Computers(chance, self.strain, search=search)
        self._chance = chance
        self.live: dict[int, LiveTable] = {}
        self.closing = False
        self._outages: set[Outage] = set()
        self._opening: list[Table] = []
        self._ended: WeakValueDictionary[int, LiveTable] = WeakValueDictionary()  # while anything uses them

    async def restore(self, owned: Callable[[int], bool] = lambda _: True) -> list[LiveTable]:
        """Loads the stored tables that are not in memory. Their clocks stand still until `resume`."""
        restored = []
        for stored in await self.database.read(tables.load_unsettled):
            if not owned(stored.guild) or stored.id in self.live or stored.id in self._ended:
                continue
            try:
                state = TableState.read(stored)
            except Unreadable as error:
                log.error("%s, and is left as it is", error)
                continue
            if state.table.ending:
                state = state._replace(verdict=await self.database.read(results.verdict, stored.id))
            with self.seats.claiming(None, state.table, force=True):
                restored.append(live := self._file(LiveTable(self, state)))
            live.stop_clock(self.time.now())
        return restored

    def doubt(self) -> None:
        """The database was out of reach, and anything may have happened in it."""
        for live in self.live.values():
            live.doubt()

    async def read_back(self) -> None:
        """Settles every doubt now, rather than at each table's next press."""
        for live in list(self.live.values()):
            with suppress(Refusal, Unreadable):
                async with live.locked():
                    pass

    def stop_clocks(self, outage: Outage, since: float) -> None:
        self._outages.add(outage)
        for live in self.live.values():
            live.stop_clock(since)

    def resume(self, after: Outage = Outage.START, then: Callable[[], None] = lambda: None) -> None:
        """Once no outage is left, starts the clocks and shows the tables, a few at a time so that presses stay prompt."""
        self._outages.discard(after)

        def wake(waiting: list[LiveTable]) -> None:
            if self.closing:
                return
            for live in () if self._outages else waiting[:RESUMED_AT_ONCE]:
                live.resume()
            if rest := waiting[RESUMED_AT_ONCE:]:
                self.time.call_later(RESUME_GAP, lambda: wake(rest))
            else:
                then()

        wake(sorted(self.live.values(), key=lambda live: -live.table.active_at))

    def halt(self) -> None:
        """Stops every clock and computer for good."""
        self.closing = True
        for live in self.live.values():
            live.halt()

    def drop(self, live: LiveTable) -> None:
        """Lets go of a table that the database no longer has."""
        live.halt()
        self.live.pop(live.table.id, None)
        self.seats.free(live.table, live.table.occupants)

    def announce(self, live: LiveTable) -> None:
        self.strain.measure()
        self.listener(self._file(live).snapshot)

    def in_server(self, guild: int) -> list[LiveTable]:
        return [live for live in self.live.values() if live.table.guild == guild]

    def seated_at(self, guild: int, user: int) -> LiveTable | None:
        return self.live.get(self.seats.table_of(guild, user) or 0)

    async def find(self, table: int) -> LiveTable | None:
        """A live table, or an ended one from the database."""
        if known := self.live.get(table) or self._ended.get(table):
            return known
        state = await self.database.read(_load_ended, table)
        return state and self._ended.setdefault(table, LiveTable(self, state))

    async def open(
        self, guild: int, channel: int, opener: Person, setup: Setup, *, sit: bool = True
    ) -> LiveTable:
        fresh = self._fresh(guild, channel, opener)
        table = lobby.configured(fresh.table, setup)
        return await self._add(fresh._replace(table=table.put(0, Seat(opener)) if sit else table))

    async def rematch(self, old: LiveTable, person: Person) -> LiveTable:
        """The one rematch of a finished table. The first player opens it; while it is a lobby, others sit."""
        async with old.locked():
            table, now = old.table, self.time.now()
            if table.winner is None:
                raise Refusal(N_("Only a finished match has a rematch. Open a table with `/hokm new`."))
            stored = await self.database.read(tables.load, table.id)
            if stored and (again := await self.find(stored.rematch or 0)):
                if again.table.ending is None:
                    if again.table.in_lobby:
                        await again.change(lobby.rejoin, person)
                    return again
                if again.table.winner is not None:
                    raise Refusal(N_("That rematch has been played. Press **Rematch** on its result."))
            assert stored is not None
            table = Table.from_json(stored.state)  # as it is now, should someone have been forgotten
            fresh = self._fresh(
                table.guild, table.channel, table.seats[seat_of(table, person)].person or person
            )
            return await self._add(fresh._replace(table=lobby.rematch(table, fresh.table, now)), table.id)

    async def forget(self, user: int, *, only_check: bool = False) -> None:
        """Removes a person everywhere, unless they have a seat in a match or a lobby of their own."""
        naming = [self.live.get(table) for table in await self.database.read(privacy.live_tables, user)]
        # A table that is not in memory belongs to another process.
        if any(live is None or live.table.counts_on(user) for live in naming):
            raise Refusal(_MID_MATCH)
        if only_check:
            return
        for live in filter(None, naming):
            await live.change(cover.forget, user)
        if not await self.database.write(privacy.forget, user):
            raise Refusal(_MID_MATCH)
        await self.database.read(privacy.flush)

    async def leave_server(self, guild: int) -> None:
        for live in self.in_server(guild):
            with suppress(Refusal):  # it ended meanwhile
                await live.change(endings.end, Ending.REMOVED)

    def _fresh(self, guild: int, channel: int, opener: Person) -> TableState:
        secret, now, rules = self._chance.randbytes(32).hex(), self.time.now(), PRESETS[DEFAULT_PRESET]
        # Random, so that processes need no counter and a button outliving its database finds no table.
        number = self._chance.randrange(10**11, 10**12)
        seats = (Seat(),) * rules.players
        return TableState(
            Table(number, guild, channel, opener, rules, seats, commitment(secret), now, now), secret
        )

    async def _add(self, state: TableState, rematch_of: int | None = None) -> LiveTable:
        table = state.table
        with self.seats.claiming(None, table):
            self._need_room(table)
            self._opening.append(table)
            try:
                await self.database.write(save, None, state, None, rematch_of)
            finally:
                self._opening.remove(table)
        live = self._file(LiveTable(self, state))
        if self._outages:
            live.stop_clock(self.time.now())
        live.arm()
        self.announce(live)
        return live

    def _need_room(self, table: Table) -> None:
        there = [
            other
            for other in (*(live.table for live in self.live.values()), *self._opening)
            if other.guild == table.guild
        ]
        if len(there) >= self._limits.per_server:
            raise Refusal(
                N_("This server has its limit of {n} open tables. Join one, or try later."), n=len(there)
            )
        if (theirs := sum(other.opener.id == table.opener.id for other in there)) >= self._limits.per_user:
            raise Refusal(
                N_("You have opened {n} tables, which is the limit. Close one with `/hokm end`."), n=theirs
            )

    def _file(self, live: LiveTable) -> LiveTable:
        if live.table.ending:
            self.live.pop(live.table.id, None)
            self._ended[live.table.id] = live
        else:
            self.live[live.table.id] = live
        return live


async def _trusting() -> None:
    pass


def _load_ended(connection: Connection, table: int) -> TableState | None:
    stored = tables.load(connection, table)
    if stored is None or stored.live:  # live but not in memory: unreadable, or another process's
        return None
    return TableState.read(stored)._replace(verdict=results.verdict(connection, table))
