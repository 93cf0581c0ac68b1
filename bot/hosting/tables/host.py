"""The registry of the tables that this process owns."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.hosting.outages.table_clocks import TableClocks
from bot.hosting.outages.uptime import IDLE_BEATS
from bot.hosting.registry import Registry
from bot.hosting.services import Services
from bot.hosting.tables import starting, voiding
from bot.hosting.tables.limits import Limits
from bot.hosting.tables.live_table import LiveTable
from bot.hosting.tables.seat_index import need_slow_seats
from bot.hosting.tables.sleepers import MessageKeeper, Sleepers
from bot.hosting.tables.timekeeper import Timekeeper
from bot.storage.matches import directory, sleeping, states
from bot.table.lobby import seating
from bot.table.model import Ending, Table
from bot.table.place import Place
from bot.table.play import endings
from bot.table.refusal import Refusal
from bot.table.snapshot import Snapshot
from bot.table.spec import TableSpec
from bot.table.state import TableState

log = logging.getLogger(__name__)


class NumberTaken(ValueError):
    """Another table has that number."""


class Host(Registry[LiveTable, Snapshot]):
    """Creates, finds and loads tables, and hands a snapshot to each listener when one changes."""

    def __init__(
        self, services: Services, limits: Limits | None = None, keeper: MessageKeeper | None = None
    ) -> None:
        super().__init__(services)
        self._limits, self._keeper = limits or Limits(), keeper
        self._seats, self._time, self.admission = services.seats, services.time, services.admission
        self._timekeeper, self._clocks = Timekeeper(services), TableClocks(services, self.live)
        self._sleepers = Sleepers(services, self.live, self.find, self._lock_of, keeper)
        self._opening: list[Table] = []  # they count towards the limits while they are committed
        self.on_voided: list[Callable[[Snapshot], None]] = []
        self.before_leaving: list[Callable[[int], Awaitable[None]]] = []  # awaited with a server's id

    async def create(self, number: int, spec: TableSpec) -> LiveTable:
        """Makes the table once, however often it is asked for, even at the same time or across a restart."""
        if not self._owned(spec.place):
            raise ValueError(f"Table {number} is another process's to make")
        async with self._lock_of(number):
            live = self._known(number)
            state = live.state if live else await self._database.read(states.load, number)
            if state is None:
                return await self._add(number, spec)
            if state.secret != spec.secret:
                raise NumberTaken(f"Table {number} is another table")
            return self._known(number) or await self._admit_stored(state)

    async def find(self, number: int) -> LiveTable | None:
        """Wakes a sleeping table. None if it is missing or unreadable, or still open in another process."""
        live = self._known(number) or await self._load(number)
        if live and live.table.tempo.sleeps:
            self._sleepers.stir(number)
        return live

    async def place_of(self, number: int) -> Place | None:
        """Works for any process's table."""
        if live := self.live.get(number):
            return live.table.place
        return await self._database.read(states.place_of, number)

    def in_realm(self, realm: int) -> list[LiveTable]:
        return [live for live in self.live.values() if live.table.realm == realm]

    def seated_at(self, realm: int, user: int) -> LiveTable | None:
        return self.live.get(self._seats.table_of(realm, user) or 0)

    async def void(self, realm: int, number: int, moderator: int) -> Snapshot:
        """Takes a result out of the statistics, and out of the tally of its rematches."""
        state, rematch = await voiding.void(self._database, realm, number, moderator)
        if ended := self._ended.get(number):
            ended.state = state
        if rematch and (live := await self.find(rematch)):
            await live.amend(lambda table: seating.without_win(table, state.table))
        snapshot = state.snapshot({})
        for listener in self.on_voided:
            listener(snapshot)
        return snapshot

    async def reveal(self, event: int) -> None:
        """Lets players see and check the deals of that event's ended tables."""
        await self._database.write(states.reveal, event)
        for ended in [live for live in self._ended.values() if live.table.event == event]:
            ended.state = ended.state._replace(table=endings.revealed(ended.table))

    async def read_ended_again(self, which: Callable[[Table], bool]) -> None:
        """Reloads the chosen ended tables, after their rows were changed."""
        for ended in [live for live in self._ended.values() if which(live.table)]:
            if state := await self._database.read(states.load, ended.table.id):
                ended.state = state

    async def leave_server(self, server: int) -> None:
        """Ends the server's tables, except those played through tokens, which do not need the bot as a member."""
        for listener in self.before_leaving:
            await listener(server)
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
        """Loads this process's tables that are not in memory. Their clocks wait for the outage to end."""
        restored = []
        for stored in await self._database.read(states.unsettled):
            try:
                if self._known(stored.id) or not self._owned((table := states.table_of(stored)).place):
                    continue
                state = states.read(stored, table)
            except states.Unreadable as error:
                log.error("%s, and is left as it is", error)
                continue
            if state.table.ending or state.table.tempo.sleeps:
                state = await self._database.read(states.completed, state)
            if self._known(stored.id):
                continue
            restored.append(live := self._admit(state))
            live.agenda.stop(self._time.now())
        return restored

    def doubt(self) -> None:
        super().doubt()
        self._ended.clear()

    def hand_goes_out(self, number: int) -> None:
        if live := self.live.get(number):
            live.hand_goes_out()

    async def _load(self, number: int) -> LiveTable | None:
        async with self._lock_of(number):
            if known := self._known(number):
                return known
            try:
                state = await self._database.read(states.load, number)
            except states.Unreadable as error:
                log.error("%s, and is left as it is", error)
                return None
            if state is None or not (state.table.ending or self._owned(state.table.place)):
                return None
            return self._known(number) or await self._admit_stored(state)

    async def _admit_stored(self, state: TableState) -> LiveTable:
        """Admits a stored table: one that has ended or slept, or whose creation only seemed to fail."""
        number = state.table.id
        if state.table.ending:
            return self._admit(state)
        attach = await self._keeper.fetch(state.table) if self._keeper else None
        slept_until = await self._database.write(sleeping.rouse, number)
        if known := self._known(number):
            return known
        live = self._admit(state)
        live.agenda.start_turn(state, slept_until=slept_until)
        if attach:
            attach(live.snapshot)
        since = state.table.paused_at or state.table.turn_from or state.table.active_at
        moved = self._services.uptime.lost_since(state.table.place.server, since)
        if moved or not slept_until:  # otherwise its messages are up to date
            self._announce(live)
        return live

    async def _add(self, number: int, spec: TableSpec) -> LiveTable:
        spec = await starting.under_server_rules(self._database, spec)
        state = spec.make(number, self._time.now())
        state = state._replace(table=await self.admission.for_new_table(state.table))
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
        if table.kind.counts_to_limits:
            self._services.need_time_to_spare()
            tables = (*(live.table for live in self.live.values()), *self._opening)
            self._limits.need_room(table, [other for other in tables if other.realm == table.realm])

    def _admit(self, state: TableState) -> LiveTable:
        live = LiveTable(self._services, state, self._announce, self._timekeeper.ring)
        with self._seats.claiming(None, state.table, force=True):
            self._register(live)
        self._clocks.admit(live)
        return live

    def _announce(self, live: LiveTable) -> None:
        if live.vanished:
            self.live.pop(live.table.id, None)
            return
        self._register(live)
        self._tell_listeners(live.table.id, live.snapshot)

    def _register(self, live: LiveTable) -> None:
        if live.table.ending:
            self.live.pop(live.table.id, None)
            self._ended[live.table.id] = live
        else:
            self.live[live.table.id] = live
            if live.table.tempo.sleeps:
                self._sleepers.stir(live.table.id)
            self._services.uptime.hurry(1 if live.table.tempo.sleeps else IDLE_BEATS)
