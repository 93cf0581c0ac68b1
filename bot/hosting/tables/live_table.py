"""A table in memory. Presses, clocks and computer moves pass its one lock, and commit before they show."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from typing import Concatenate, ParamSpec

from bot.engine.cards import Card, Move
from bot.hosting.computers import NotReady
from bot.hosting.services import Services
from bot.hosting.tables.agenda import Agenda
from bot.hosting.tables.seat_index import need_slow_seats
from bot.locales.voice import N_
from bot.storage.errors import StorageError
from bot.storage.matches import states, tables
from bot.table import acts, clocks, rights
from bot.table.clocks import Due
from bot.table.lobby import gathering, seating, strangers
from bot.table.model import Ending, Mover, Person, Presence, Respite, Table
from bot.table.play import cover, endings
from bot.table.play import moves as play
from bot.table.play.moves import Moved
from bot.table.refusal import CLOSED, Refusal, need_open
from bot.table.setup import Level
from bot.table.slow import pause
from bot.table.snapshot import Snapshot
from bot.table.state import TableState

log = logging.getLogger(__name__)

P = ParamSpec("P")

RETRY_SECONDS = 2
LATE_HAND = 1  # seconds. A hand that goes out later than this restarts its turn


class LiveTable:
    def __init__(self, services: Services, state: TableState, changed: Callable[["LiveTable"], None]) -> None:
        self._services, self.state, self._changed = services, state, changed
        self.vanished = False  # the database came back without it
        self.asleep = False
        self._now = services.time.now
        self._lock = asyncio.Lock()
        self._agenda = Agenda(services, state.table, self._ring)
        self._doubt = False  # the database may hold something else, as after a failed commit
        self._awaits_search = False

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def snapshot(self) -> Snapshot:
        shown = self.state.snapshot(self._agenda.shown, self._agenda.passed)
        return replace(shown, awaits_search=True) if self._awaits_search else shown

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        async with self._lock:
            if self.asleep:  # whoever holds it has done so for minutes, and finds it anew by trying again
                raise Refusal(N_("That took too long. Try again."))
            if self._doubt:
                await self._reload()
            yield

    async def change(
        self, act: Callable[Concatenate[Table, float, P], Table], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Applies one of the functions of `acts`, `lobby`, `cover` or `endings`."""
        async with self.locked():
            await self._change(act(self.table, self._now(), *args, **kwargs))

    async def amend(self, correct: Callable[[Table], Table]) -> None:
        """Commits a change that is no sign of life: it resets no clock, and puts off no expiry."""
        async with self.locked():
            if self.table.ending is None and (table := correct(self.table)) != self.table:
                await self._commit(self.state._replace(table=table), lively=False)

    async def look_in(self, person: Person) -> None:
        """Notes that they came to the table, if its clock is off and it has long been waiting for an opponent."""

        def noted(table: Table) -> Table:
            turn = self.snapshot.turn
            return cover.look_in(table, person, turn) if turn is not None and self._stalled else table

        if self._stalled and self.table.waited_for is None:
            await self.amend(noted)

    async def sit(self, person: Person, seat: int) -> None:
        if self.table.seat_of(person.id) is None:
            need_open(self.table)
            self._services.seats.need_free(self.table, person.id)  # also of one who only asks for a seat
        await self.change(acts.sit, person, seat)

    async def start(self, person: Person, language: str | None = None, speaks: str | None = None) -> None:
        async with self.locked():
            started = replace(
                seating.start(self.table, self._now(), person, self.state.secret, speaks), language=language
            )
            await self._commit(play.deal(self.state, started, self._now()))

    async def arrive(self, person: Person) -> None:
        """At an event's table, which starts once all its players have."""
        async with self.locked():
            table = gathering.arrive(self.table, self._now(), person)
            if table.in_lobby and gathering.gathered(table, self._now()):
                await self._begin(table)
            else:
                await self._change(table)

    async def begin(self) -> None:
        async with self.locked():
            if self.table.in_lobby:
                await self._begin(self.table)

    async def play(self, person: Person, step: int, move: Move) -> None:
        async with self.locked():
            if play.played_itself(self.state, person, step, move):
                return
            after, moved = play.press(self.state, self._now(), person, step, move)
            await self._commit(after, moved)

    async def claim(self, person: Person, step: int) -> None:
        async with self.locked():
            after, moves = play.claim_the_rest(self.state, self._now(), person, step)
            await self._commit(after, *moves)

    async def queue(self, person: Person, card: Card) -> None:
        """It changes nothing that the others can see, and no subscriber hears of it."""
        async with self.locked():
            after = play.queue(self.state, person, card)
            with self._doubting():
                await self._services.database.write(tables.save_queued, self.table.id, after.queued)
            self.state = after

    def reconsider(self) -> None:
        """After a player has changed whether their only card plays itself."""
        self._agenda.reconsider(self.state)

    async def admit(self, person: Person, asker: int) -> None:
        if self._services.seats.rival(self.table, asker):
            await self.change(cover.turn_away, person, asker)
            raise Refusal(cover.SAT_ELSEWHERE)
        await self.change(lambda table, now: cover.admit(table, now, person, asker, self.snapshot.step))

    async def vote(self, person: Person, ending: Ending | Respite, *, seconding: bool = False) -> None:
        async with self.locked():
            scored = bool(play.match_of(self.state).outcomes)
            await self._change(
                endings.vote(self.table, self._now(), person, ending, seconding=seconding, scored=scored)
            )

    async def take_win(self, person: Person) -> None:
        async with self.locked():
            side = self.table.rules.side(rights.need_win(self.snapshot, person))
            await self._change(endings.end(self.table, self._now(), Ending.FORFEITED, winner=side, by=person))

    async def cover_staller(self, person: Person) -> None:
        async with self.locked():
            seat = rights.staller(self.snapshot, person)
            await self._change(cover.step_away(self.table, self._now(), seat, Presence.COVERED))

    def start_clock(self) -> None:
        self.wind()
        self._changed(self)

    def hand_goes_out(self) -> None:
        """The mover's hand is about to be sent for the first time in this turn, which counts from now."""
        if not self.table.slow and self._agenda.thought_for > LATE_HAND:
            self.start_clock()

    def wind(self, slept_until: float = 0) -> None:
        self._agenda.start_turn(self.state, slept_until=slept_until)

    @property
    def in_use(self) -> bool:
        return self._lock.locked()

    @property
    def has_long_deadline(self) -> bool:
        """Whether it counts from a stored time, so that a long outage moves it."""
        return self.table.slow or Due.EXPIRY in self._agenda.due

    @property
    def next_due(self) -> float | None:
        """None unless its clock is running, and what it holds is certain."""
        return None if self._agenda.stopped or self._doubt else self._agenda.next_at

    def stop_clock(self, since: float) -> None:
        self._agenda.stop(since)

    def resume(self) -> None:
        if self._agenda.stopped and not self.vanished:
            self._agenda.resume(self.state)
            if self.table.in_lobby and self.table.open_since:
                self._services.tasks.spawn(self._wait_afresh())
            self._changed(self)

    def halt(self) -> None:
        self._agenda.close()

    def doubt(self) -> None:
        """Has the table read back from the database before anything else happens at it."""
        self._doubt = True

    @property
    def _stalled(self) -> bool:
        return Due.STALL in self._agenda.passed or (
            Due.STALL in self._agenda.due and self._agenda.idle_for >= clocks.STALL
        )

    @property
    def _all_skip_idle_taps(self) -> bool:
        """Only then does a computer claim: the others may like to see a hand out."""
        skip = all(map(self._services.auto_plays, self.table.occupants))
        return skip and not self.table.conditions.duplicate

    async def _begin(self, table: Table) -> None:
        await self._commit(
            play.deal(self.state, seating.begin(table, self._now(), self.state.secret), self._now())
        )

    async def _change(self, table: Table) -> None:
        if table != self.table:
            await self._commit(self.state._replace(table=replace(table, active_at=self._now())))

    async def _commit(self, new: TableState, *moves: Moved, lively: bool = True) -> None:
        database, old, now = self._services.database, self.state, self._now()
        new = play.with_strangers_settled(play.with_votes_counted(new, now), now)
        new = play.with_rating_settled(play.with_turn_stamped(old, self._unpaused(new), now))
        if new.table.slow:
            await need_slow_seats(database, old.table, new.table)
        with self._doubting():
            if len(moves) == 1 and new.table is old.table:
                await database.write_move(states.move_row(new.table.id, moves[0]))
            else:
                with self._services.seats.claiming(old.table, new.table):
                    new = new._replace(verdict=await database.write(states.save, old, new, moves))
        self.state, self._awaits_search = new, False
        if lively:
            self._agenda.follow(old, new)
        self._changed(self)

    def _unpaused(self, state: TableState) -> TableState:
        """It stays slow while one of its players has a live seat elsewhere."""
        table = pause.over(state.table, self._now())
        if table is None or any(self._services.seats.rival(table, user) for user in table.occupants):
            return state
        return state._replace(table=table)

    @contextmanager
    def _doubting(self) -> Iterator[None]:
        try:
            yield
        except StorageError:
            self.doubt()
            raise

    async def _reload(self) -> None:
        state = await self._services.database.read(states.load, self.table.id)
        if state is None:
            self.vanished = True
            self.halt()
            self._services.seats.free(self.table, self.table.occupants)
            self._changed(self)
            raise Refusal(CLOSED)
        with self._services.seats.claiming(self.table, state.table, force=True):
            self.state, self._doubt = state, False
        self.start_clock()  # nobody loses time to a database that was down

    async def _wait_afresh(self) -> None:
        with suppress(StorageError, Refusal):
            await self.change(strangers.after_outage)

    def _ring(self, due: Due, epoch: int) -> None:
        self._services.tasks.spawn(self._fall_due(due, epoch))

    async def _fall_due(self, due: Due, epoch: int) -> None:
        agenda = self._agenda
        try:
            if due in clocks.COSTLY and agenda.holds(due, epoch):
                await self._services.check_line()
            if self.table.slow:
                await self._services.uptime.check()
            move = await self._think(due) if agenda.holds(due, epoch) else None
            async with self.locked():
                if agenda.holds(due, epoch):
                    await self._happen(due, move)
        except Exception as error:
            if not (isinstance(error, StorageError | NotReady) or self.vanished or self.asleep):
                log.exception("Table %s could not move on", self.table.id)
            if isinstance(error, NotReady) and not self._awaits_search:
                self._awaits_search = True
                self._changed(self)
            agenda.wind(at_least=RETRY_SECONDS)

    async def _think(self, due: Due) -> tuple[Move, Mover] | None:
        if due not in (Due.COMPUTER_MOVE, Due.ONLY_MOVE, Due.TIMEOUT):
            return None
        match = play.match_of(self.state)
        if due is Due.ONLY_MOVE:
            return self._agenda.only_move.move(self.state)
        assert match.turn is not None
        covering = self.table.seats[match.turn].person is not None
        mover = Mover.CLOCK if due is Due.TIMEOUT else Mover.COVER if covering else Mover.COMPUTER
        level = Level.NORMAL if covering else self.table.level
        view, computers = match.view(match.turn), self._services.computers
        if self.table.conditions.duplicate:
            return await computers.choose_steadily(view, level, self.state.secret), mover
        return await computers.choose(view, level), mover

    async def _happen(self, due: Due, move: tuple[Move, Mover] | None) -> None:
        if due in clocks.OF_THE_TURN and not self.table.slow and self._services.hand_is_queued(self.table.id):
            self.start_clock()
        elif due is Due.COMPUTER_MOVE and self._all_skip_idle_taps and play.computer_may_claim(self.state):
            after, moves = play.play_out(self.state, self._now())
            await self._commit(after, *moves)
        elif move:
            await self._commit(*play.make(self.state, self._now(), *move))
        elif due is Due.EXPIRY:
            await self._change(endings.end(self.table, self._now(), Ending.EXPIRED))
        elif due is Due.PAUSE_ENDS:
            table, now = self.table, self._now()
            back = pause.anyone_back(table)
            await self._change(pause.run_out(table, now) if back else endings.end(table, now, Ending.LAPSED))
        elif due is Due.ONLY_MOVE:  # its player has just turned the option off
            self.reconsider()
        elif due is Due.WAIT_ENDS:
            await self._change(strangers.without_absent(self.table, max(self._now(), self._agenda.due[due])))
        elif due is Due.HOLDS_END:
            await self._change(seating.release_holds(self.table, self._now()))
        else:
            self._agenda.tick_off(due)
            self._changed(self)
