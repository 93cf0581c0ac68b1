"""Every table that this process owns."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from weakref import WeakValueDictionary

from bot.hosting.live import LiveTable
from bot.hosting.services import Services
from bot.locales.voice import N_
from bot.storage import privacy, ratings, results, states, tables
from bot.table import cover, endings, lobby
from bot.table.model import Ending, Table
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.table.snapshot import Snapshot
from bot.table.spec import TableSpec
from bot.table.state import TableState

log = logging.getLogger(__name__)

RESUMED_AT_ONCE, RESUME_GAP = 4, 0.125
_MID_MATCH = N_(
    "You are still part of an open table, here or in another server. Finish it, or use `/hokm end`, first."
)


class Outage(Enum):
    """Why players cannot play."""

    START = auto()
    DISCORD = auto()
    DATABASE = auto()


@dataclass(frozen=True)
class Limits:
    """On live tables: in one realm, and opened there by one person."""

    per_realm: int = 1000
    per_user: int = 50


class Host:
    def __init__(
        self,
        services: Services,
        limits: Limits | None = None,
        owned: Callable[[int | None], bool] = lambda _: True,
    ) -> None:
        """`owned` says whether the tables of a server, or of none, are this process's."""
        self._services, self._limits, self._owned = services, limits or Limits(), owned
        self._database, self._seats, self._time = services.database, services.seats, services.time
        self.live: dict[int, LiveTable] = {}
        self._ended: WeakValueDictionary[int, LiveTable] = WeakValueDictionary()  # while anything uses them
        self._opening: list[Table] = []
        self._creating: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._listeners: list[Callable[[Snapshot], None]] = []
        self._outages: set[Outage] = set()
        self._halted = False

    def subscribe(self, listener: Callable[[Snapshot], None]) -> None:
        """It hears of every commit, and of each clock that passes or starts afresh. It must not wait."""
        self._listeners.append(listener)

    async def create(self, number: int, spec: TableSpec) -> LiveTable:
        """Makes the table once, however often it is asked for, even at the same time or across a restart."""
        if not self._owned(spec.place.server):
            raise ValueError(f"Table {number} is another process's to make")
        async with self._creating.setdefault(number, asyncio.Lock()):
            live = self._known(number)
            state = live.state if live else await self._database.read(states.load, number)
            if state is None:
                return await self._add(number, spec)
            if state.secret != spec.secret:
                raise ValueError(f"Table {number} is another table")
            return self._known(number) or self._take_up(state)

    async def find(self, number: int) -> LiveTable | None:
        """A live table, or an ended one from the database. A live one there is unreadable, or another process's."""
        if known := self._known(number):
            return known
        state = await self._database.read(states.load, number, ended_only=True)
        return state and self._ended.setdefault(number, LiveTable(self._services, state, self._announce))

    async def place_of(self, number: int) -> Place | None:
        """That of any process's table."""
        if live := self.live.get(number):
            return live.table.place
        return await self._database.read(states.place_of, number)

    def in_realm(self, realm: int) -> list[LiveTable]:
        return [live for live in self.live.values() if live.table.realm == realm]

    def seated_at(self, realm: int, user: int) -> LiveTable | None:
        return self.live.get(self._seats.table_of(realm, user) or 0)

    async def void(self, realm: int, number: int, moderator: int) -> Snapshot:
        """Takes a result out of the statistics, and out of the tally of its rematches."""
        if await self._database.read(results.has_lost, number, realm, moderator):
            raise Refusal(N_("That is your own loss, so another moderator must void it."))
        if await self._database.read(ratings.is_buried, number, realm):
            raise Refusal(
                N_("That result is too old to void: over {n} rated matches have followed it."),
                n=ratings.MOST_RERATED,
            )
        if (voided := await self._database.write(states.void, number, realm)) is None:
            raise Refusal(N_("No result in this server has that number, or it is void already."))
        state, rematch = voided
        if ended := self._ended.get(number):
            ended.state = state
        if live := self.live.get(rematch or 0):
            await live.amend(lambda table: lobby.without_win(table, state.table))
        return state.snapshot({})

    async def forget(self, user: int, *, only_check: bool = False) -> None:
        """Removes a person everywhere, unless they have had a seat in a match that goes on, or run a lobby."""
        naming = [self.live.get(table) for table in await self._database.read(privacy.live_tables, user)]
        # A table that is not in memory belongs to another process.
        if any(live is None or live.table.counts_on(user) for live in naming):
            raise Refusal(_MID_MATCH)
        # Forgotten, they could take a second seat knowing another's cards, and would escape their loss.
        if any(live and live.table.has_played(user) for live in naming):
            raise Refusal(
                N_("A match in which you had a seat is still being played. Try again when it has ended.")
            )
        if only_check:
            return
        for live in filter(None, naming):
            await live.change(cover.forget, user, privacy.new_alias())
        if not await self._database.write(privacy.forget, user):
            raise Refusal(_MID_MATCH)
        await self._database.read(privacy.flush)

    async def leave_server(self, server: int) -> None:
        for live in [live for live in self.live.values() if live.table.place.server == server]:
            with suppress(Refusal):  # it ended meanwhile
                await live.change(endings.end, Ending.REMOVED)

    async def restore(self) -> list[LiveTable]:
        """Loads those of its tables that are not in memory. Their clocks wait for `resume`."""
        restored = []
        for stored in await self._database.read(tables.load_unsettled):
            try:
                if self._known(stored.id) or not self._owned(states.table_of(stored).place.server):
                    continue
                state = states.read(stored)
            except states.Unreadable as error:
                log.error("%s, and is left as it is", error)
                continue
            if state.table.ending:
                state = state._replace(verdict=await self._database.read(results.verdict, stored.id))
            restored.append(live := self._admit(state))
            live.stop_clock(self._time.now())
        return restored

    def doubt(self) -> None:
        """The database was out of reach, and anything may have happened in it."""
        for live in self.live.values():
            live.doubt()

    async def read_back(self) -> None:
        """Settles every doubt now, rather than at each table's next press."""
        for live in list(self.live.values()):
            with suppress(Refusal, states.Unreadable):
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
            if self._halted:
                return
            for live in () if self._outages else waiting[:RESUMED_AT_ONCE]:
                live.resume()
            if rest := waiting[RESUMED_AT_ONCE:]:
                self._time.call_later(RESUME_GAP, lambda: wake(rest))
            else:
                then()

        wake(sorted(self.live.values(), key=lambda live: -live.table.active_at))

    def halt(self) -> None:
        """Stops every clock and computer for good."""
        self._halted = True
        for live in self.live.values():
            live.halt()

    def _known(self, number: int) -> LiveTable | None:
        return self.live.get(number) or self._ended.get(number)

    def _take_up(self, state: TableState) -> LiveTable:
        """A table that has ended, or whose making was committed though it seemed to fail."""
        live = self._admit(state)
        if state.table.ending is None:
            live.start_clock()
        return live

    async def _add(self, number: int, spec: TableSpec) -> LiveTable:
        state = spec.make(number, self._time.now())
        with self._seats.claiming(None, state.table):
            self._need_room(state.table)
            self._opening.append(state.table)
            try:
                await self._database.write(
                    states.create, state, spec.rematch_of.id if spec.rematch_of else None
                )
            finally:
                self._opening.remove(state.table)
        live = self._admit(state)
        live.start_clock()
        return live

    def _need_room(self, table: Table) -> None:
        there = [live.table for live in self.in_realm(table.realm)]
        there += [other for other in self._opening if other.realm == table.realm]
        if len(there) >= self._limits.per_realm:
            raise Refusal(
                N_("This server has its limit of {n} open tables. Join one, or try later."), n=len(there)
            )
        if (theirs := sum(other.opener.id == table.opener.id for other in there)) >= self._limits.per_user:
            raise Refusal(
                N_("You have opened {n} tables, which is the limit. Close one with `/hokm end`."), n=theirs
            )

    def _admit(self, state: TableState) -> LiveTable:
        live = LiveTable(self._services, state, self._announce)
        with self._seats.claiming(None, state.table, force=True):
            self._file(live)
        if self._outages:
            live.stop_clock(self._time.now())
        if self._halted:
            live.halt()
        return live

    def _announce(self, live: LiveTable) -> None:
        if live.vanished:
            self.live.pop(live.table.id, None)
            return
        self._file(live)
        snapshot = live.snapshot
        for listener in self._listeners:
            try:
                listener(snapshot)
            except Exception:  # the move is committed, and the other listeners must hear of it
                log.exception("A listener failed at table %s", live.table.id)

    def _file(self, live: LiveTable) -> None:
        if live.table.ending:
            self.live.pop(live.table.id, None)
            self._ended[live.table.id] = live
        else:
            self.live[live.table.id] = live
