"""Every table that this process owns."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from weakref import WeakValueDictionary

from bot.hosting.outages.uptime import IDLE_BEATS
from bot.hosting.services import Services
from bot.hosting.tables.live_table import LiveTable
from bot.hosting.tables.seat_index import need_slow_seats
from bot.hosting.tables.sleepers import Keeper, Sleepers
from bot.locales.voice import N_
from bot.storage.matches import directory, sleeping, states, tables
from bot.storage.stats import ratings
from bot.table.lobby import seating
from bot.table.model import Ending, Table
from bot.table.place import Place
from bot.table.play import endings
from bot.table.refusal import Refusal
from bot.table.results import fairness
from bot.table.snapshot import Snapshot
from bot.table.spec import TableSpec
from bot.table.state import TableState

log = logging.getLogger(__name__)

RESUMED_AT_ONCE, RESUME_GAP = 50, 0.01


class NumberTaken(ValueError):
    pass


class Outage(Enum):
    """Why a player cannot make a move that lasts. While there is any, no clock, wait or round runs."""

    START = "the bot is starting"
    DISCORD = "Discord is out of reach"
    DATABASE = "the database is out of reach"
    WRITES = "the database cannot keep a move"


@dataclass(frozen=True)
class Limits:
    """On live tables: in one realm, and opened there by one person."""

    per_realm: int = 1000
    per_user: int = 50


class Overseer:
    """What else has a stake in the host's tables, and must hear of more than their commits."""

    def resumed(self) -> None: ...

    def doubt(self) -> None: ...

    def voided(self, snapshot: Snapshot) -> None: ...

    async def leave_server(self, server: int) -> None: ...


class Host:
    def __init__(
        self, services: Services, limits: Limits | None = None, keeper: Keeper | None = None
    ) -> None:
        self._services, self._limits, self._owned = services, limits or Limits(), services.shards.own
        self.live: dict[int, LiveTable] = {}
        self._keeper, self._sleepers = keeper, Sleepers(services, self.live, self.find, self._lock_of, keeper)
        services.uptime.on_outage = self._move_deadlines
        self._database, self._seats, self._time = services.database, services.seats, services.time
        self._ended: WeakValueDictionary[int, LiveTable] = WeakValueDictionary()  # while anything uses them
        self._opening: list[Table] = []
        self._loading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._listeners: list[Callable[[Snapshot], None]] = []
        self._outages: dict[Outage, str] = {}
        self.halted = False
        self.overseer = Overseer()

    def subscribe(self, listener: Callable[[Snapshot], None]) -> None:
        """It hears of every commit, and of each clock that passes or starts afresh. It must not wait."""
        self._listeners.append(listener)

    async def create(self, number: int, spec: TableSpec) -> LiveTable:
        """Makes the table once, however often it is asked for, even at the same time or across a restart."""
        if not self._owned(spec.place.server):
            raise ValueError(f"Table {number} is another process's to make")
        async with self._lock_of(number):
            live = self._known(number)
            state = live.state if live else await self._database.read(states.load, number)
            if state is None:
                return await self._add(number, spec)
            if state.secret != spec.secret:
                raise NumberTaken(f"Table {number} is another table")
            return self._known(number) or await self._take_up(state)

    async def find(self, number: int) -> LiveTable | None:
        """Wakes it if it sleeps. None if there is none, or it is live and unreadable or another process's."""
        live = self._known(number) or await self._load(number)
        if live and live.table.slow:
            self._sleepers.stir(number)
        return live

    async def place_of(self, number: int) -> Place | None:
        """That of any process's table."""
        if live := self.live.get(number):
            return live.table.place
        return await self._database.read(states.place_of, number)

    @property
    def playable(self) -> bool:
        return not (self._outages or self.halted)

    @property
    def outage(self) -> str | None:
        """Why players cannot play, in words."""
        return "the bot is stopping" if self.halted else "; ".join(self._outages.values()) or None

    def in_realm(self, realm: int) -> list[LiveTable]:
        return [live for live in self.live.values() if live.table.realm == realm]

    def seated_at(self, realm: int, user: int) -> LiveTable | None:
        return self.live.get(self._seats.table_of(realm, user) or 0)

    async def void(self, realm: int, number: int, moderator: int) -> Snapshot:
        """Takes a result out of the statistics, and out of the tally of its rematches."""
        with suppress(states.Unreadable):
            stored = await self._database.read(states.load, number)
            if stored and stored.table.realm == realm and stored.table.ending:
                fairness.need_voidable(stored.snapshot({}), moderator)
        if await self._database.read(ratings.is_buried, number, realm):
            raise Refusal(
                N_("That result is too old to void: over {n} rated matches have followed it."),
                n=ratings.MOST_RERATED,
            )
        if (voided := await self._database.write(states.void, number, realm)) is None:
            raise Refusal(N_("No result here has that number, or it is void already."))
        state, rematch = voided
        if ended := self._ended.get(number):
            ended.state = state
        if rematch and (live := await self.find(rematch)):
            await live.amend(lambda table: seating.without_win(table, state.table))
        self.overseer.voided(snapshot := state.snapshot({}))
        return snapshot

    async def reveal(self, event: int) -> None:
        """Lets the deals of its ended tables be seen and checked."""
        await self._database.write(states.reveal, event)
        for ended in [live for live in self._ended.values() if live.table.event == event]:
            ended.state = ended.state._replace(table=endings.revealed(ended.table))

    async def read_ended_again(self, which: Callable[[Table], bool]) -> None:
        """Replaces what memory holds of those ended tables, after their rows were changed."""
        for ended in [live for live in self._ended.values() if which(live.table)]:
            if state := await self._database.read(states.load, ended.table.id):
                ended.state = state

    async def leave_server(self, server: int) -> None:
        """Tables that were played there by tokens never needed the bot to be a member."""
        await self.overseer.leave_server(server)
        asleep = [one.table for one in await self._database.read(directory.asleep_in, server)]
        for table in (*asleep, *(live.table for live in self.in_realm(server))):
            if (
                table.place.server == server
                and not table.place.tokens_only
                and (live := await self.find(table.id))
            ):
                with suppress(Refusal):  # it ended meanwhile
                    await live.change(endings.end, Ending.REMOVED)

    async def restore(self) -> list[LiveTable]:
        """Loads those of its tables that are not in memory. Their clocks wait for `resume`."""
        restored = []
        for stored in await self._database.read(tables.load_unsettled):
            try:
                if self._known(stored.id) or not self._owned((table := states.table_of(stored)).place.server):
                    continue
                state = states.read(stored, table)
            except states.Unreadable as error:
                log.error("%s, and is left as it is", error)
                continue
            if state.table.ending or state.table.slow:
                state = await self._database.read(states.completed, state)
            if self._known(stored.id):
                continue
            restored.append(live := self._admit(state))
            live.stop_clock(self._time.now())
        return restored

    def doubt(self) -> None:
        """The database was out of reach, and anything may have happened in it."""
        self._ended.clear()
        self.overseer.doubt()
        for live in self.live.values():
            live.doubt()

    async def read_back(self) -> None:
        """Settles every doubt now, rather than at each table's next press."""
        for live in list(self.live.values()):
            with suppress(Refusal, states.Unreadable):
                async with live.locked():
                    pass

    def hand_goes_out(self, number: int) -> None:
        if live := self.live.get(number):
            live.hand_goes_out()

    def stop_clocks(self, outage: Outage, since: float, why: str | None = None) -> None:
        if outage not in self._outages and outage is not Outage.START:
            log.warning("Players cannot play: %s. Clocks stand still.", why or outage.value)
        self._outages[outage] = why or outage.value
        self._services.uptime.stop(since)
        self._sleepers.stop()
        for live in self.live.values():
            live.stop_clock(since)

    def resume(self, after: Outage = Outage.START, then: Callable[[], None] = lambda: None) -> None:
        """Once no outage is left, starts the clocks and shows the tables, a few at a time so that presses stay prompt."""
        self._outages.pop(after, None)
        if self.playable:
            if after is not Outage.START:
                log.warning("Players can play again, and whoever is to move has a full turn.")
            self._services.uptime.start()
            self._sleepers.start()
            self.overseer.resumed()

        def wake(waiting: list[LiveTable]) -> None:
            if self.halted:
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
        self.halted = True
        self._sleepers.stop()
        for live in self.live.values():
            live.halt()

    def _known(self, number: int) -> LiveTable | None:
        return self.live.get(number) or self._ended.get(number)

    def _lock_of(self, number: int) -> asyncio.Lock:
        """Held while a table is made, loaded or put to sleep."""
        return self._loading.setdefault(number, asyncio.Lock())

    async def _load(self, number: int) -> LiveTable | None:
        async with self._lock_of(number):
            if known := self._known(number):
                return known
            try:
                state = await self._database.read(states.load, number)
            except states.Unreadable as error:
                log.error("%s, and is left as it is", error)
                return None
            if state is None or not (state.table.ending or self._owned(state.table.place.server)):
                return None
            return self._known(number) or await self._take_up(state)

    async def _take_up(self, state: TableState) -> LiveTable:
        """A table that has ended, or slept, or whose making was committed though it seemed to fail."""
        number = state.table.id
        if state.table.ending:
            return self._admit(state)
        take_up = await self._keeper.fetch(state.table) if self._keeper else None
        slept_until = await self._database.write(sleeping.rouse, number)
        if known := self._known(number):
            return known
        live = self._admit(state)
        live.wind(slept_until)
        if take_up:
            take_up(live.snapshot)
        since = state.table.paused_at or state.table.turn_from or state.table.active_at
        moved = self._services.uptime.lost_since(state.table.place.server, since)
        if moved or not slept_until:  # else it already shows all that there is
            self._announce(live)
        return live

    def _move_deadlines(self) -> None:
        for live in [live for live in self.live.values() if live.has_long_deadline]:
            live.start_clock()
        self.overseer.resumed()

    async def _add(self, number: int, spec: TableSpec) -> LiveTable:
        state = spec.make(number, self._time.now())
        await need_slow_seats(self._database, None, state.table)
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
        if table.event:  # it has limits of its own
            return
        self._services.need_time_to_spare()
        there = [live.table for live in self.in_realm(table.realm) if not live.table.event]
        there += [other for other in self._opening if other.realm == table.realm]
        opened = Counter(other.opener.id for other in there)  # woken tables may exceed one person's share
        if sum(min(n, self._limits.per_user) for n in opened.values()) >= self._limits.per_realm:
            raise Refusal(
                N_("There are {n} open tables here, which is the limit. Join one, or try later."),
                n=len(there),
            )
        if (theirs := opened[table.opener.id]) >= self._limits.per_user:
            raise Refusal(
                N_("You have opened {n} tables, which is the limit. Close one with `/hokm end`."), n=theirs
            )

    def _admit(self, state: TableState) -> LiveTable:
        live = LiveTable(self._services, state, self._announce)
        with self._seats.claiming(None, state.table, force=True):
            self._file(live)
        if self._outages:
            live.stop_clock(self._time.now())
        if self.halted:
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
            if live.table.slow:
                self._sleepers.stir(live.table.id)
            self._services.uptime.hurry(1 if live.table.slow else IDLE_BEATS)
