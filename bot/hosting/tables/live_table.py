"""One table in memory."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec

from bot.engine.cards import Card, Move
from bot.hosting.erasing import erase_pasts
from bot.hosting.registry import Live
from bot.hosting.services import Services
from bot.hosting.tables import starting
from bot.hosting.tables.agenda import Agenda
from bot.hosting.tables.seat_index import need_slow_seats
from bot.locales.voice import N_
from bot.storage.errors import StorageError
from bot.storage.matches import states, tables
from bot.table import acts, clocks, rights, talk
from bot.table.clocks import Due
from bot.table.lobby import gathering, seating, strangers
from bot.table.model import Ending, Person, Presence, Respite, Table
from bot.table.phrases import Phrase
from bot.table.play import cover, endings, moves
from bot.table.play.moves import Moved
from bot.table.refusal import CLOSED, Refusal, need_open
from bot.table.slow import pause
from bot.table.snapshot import Snapshot
from bot.table.state import TableState

P = ParamSpec("P")

LATE_HAND = 1  # seconds into the turn


class LiveTable(Live):
    """Applies players' actions to one table, and commits each before anyone hears of it."""

    def __init__(
        self,
        services: Services,
        state: TableState,
        changed: Callable[["LiveTable"], None],
        ring: Callable[["LiveTable", Due, int], None],
    ) -> None:
        super().__init__()
        self._services, self.state, self._changed = services, state, changed
        self._now = services.time.now
        self.agenda = Agenda(services, state.table, partial(ring, self))
        self.asleep = self._awaits_search = False

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def snapshot(self) -> Snapshot:
        shown = self.state.snapshot(self.agenda.shown, self.agenda.passed)
        if self.table.ending:
            return replace(shown, dispersed=self._now() >= talk.disperses_at(self.table))
        return replace(shown, awaits_search=True) if self._awaits_search else shown

    async def change(
        self, act: Callable[Concatenate[Table, float, P], Table], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Applies a pure function of `bot.table`, which may refuse."""
        async with self.locked():
            await self.commit_table(act(self.table, self._now(), *args, **kwargs))

    async def amend(self, correct: Callable[[Table], Table]) -> None:
        """Commits a change that is no sign of life: it resets no clock, and puts off no expiry."""
        async with self.locked():
            if self.table.ending is None and (table := correct(self.table)) != self.table:
                await self.commit(self.state._replace(table=table), lively=False)

    async def note_visit(self, person: Person) -> None:
        """Notes that the person came back to a table without a clock, where an opponent has long been stalling."""

        def noted(table: Table) -> Table:
            turn = self.snapshot.turn
            return cover.note_visit(table, person, turn) if turn is not None and self._stalled else table

        if self._stalled and self.table.waited_for is None:
            await self.amend(noted)

    async def sit(self, person: Person, seat: int) -> None:
        if self.table.seat_of(person.id) is None:
            need_open(self.table)
            self._services.seats.need_free(self.table, person.id)  # even if they only ask for a seat
        await self.change(acts.sit, person, seat)

    async def start(self, person: Person, language: str | None = None, speaks: str | None = None) -> None:
        async with self.locked():
            started = replace(
                seating.start(self.table, self._now(), person, self.state.secret, speaks), language=language
            )
            await self.commit(moves.deal(self.state, started, self._now()))

    async def arrive(self, person: Person) -> None:
        """Marks a player as present at an event's table, which starts once all of them are."""
        async with self.locked():
            table = gathering.arrive(self.table, self._now(), person)
            if table.in_lobby and gathering.gathered(table, self._now()):
                await self._begin(table)
            else:
                await self.commit_table(table)

    async def begin(self) -> None:
        async with self.locked():
            if self.table.in_lobby:
                await self._begin(self.table)

    async def play(self, person: Person, step: int, move: Move) -> None:
        async with self.locked():
            if moves.played_itself(self.state, person, step, move):
                return
            after, moved = moves.press(self.state, self._now(), person, step, move)
            await self.commit(after, moved)

    async def claim(self, person: Person, step: int) -> None:
        async with self.locked():
            after, made = moves.claim_the_rest(self.state, self._now(), person, step)
            await self.commit(after, *made)

    async def queue(self, person: Person, card: Card) -> None:
        """Stores a card chosen before its turn. No listener is told, since opponents must not notice."""
        async with self.locked():
            after = moves.queue(self.state, person, card)
            with self._committing():
                await self._services.database.write(tables.save_queued, self.table.id, after.queued)
            self.state = after

    async def say(self, person: Person, phrase: Phrase) -> None:
        """A phrase is no sign of life. After the end it is not stored, and the caller must have it shown."""
        async with self.locked():
            after = talk.say(self.state, self._now(), person, phrase)
            if self.table.ending:
                self.state = after
                # An ended table stays in memory only while something holds it, as this timer does.
                self._services.time.call_later(talk.FAREWELL, lambda: self.agenda.close())
            elif after is not self.state:
                await self.commit(after, lively=False)

    def reconsider(self) -> None:
        """Resets the timer after a player has turned the automatic play of an only card on or off."""
        self.agenda.reconsider(self.state)

    async def admit(self, person: Person, asker: int) -> None:
        if self._services.seats.rival(self.table, asker):
            await self.change(cover.turn_away, person, asker)
            raise Refusal(cover.SAT_ELSEWHERE)
        await self.change(lambda table, now: cover.admit(table, now, person, asker, self.snapshot.step))

    async def vote(self, person: Person, ending: Ending | Respite, *, seconding: bool = False) -> None:
        async with self.locked():
            scored = bool(moves.match_of(self.state).outcomes)
            await self.commit_table(
                endings.vote(self.table, self._now(), person, ending, seconding=seconding, scored=scored)
            )

    async def take_win(self, person: Person) -> None:
        async with self.locked():
            side = self.table.rules.side(rights.need_win(self.snapshot, person))
            await self.commit_table(
                endings.end(self.table, self._now(), Ending.FORFEITED, winner=side, by=person)
            )

    async def cover_staller(self, person: Person) -> None:
        async with self.locked():
            seat = rights.staller(self.snapshot, person)
            await self.commit_table(cover.step_away(self.table, self._now(), seat, Presence.COVERED))

    async def commit(self, new: TableState, *made: Moved, lively: bool = True) -> None:
        """The caller holds the lock. Unless `lively`, the change restarts no clock."""
        database, old, now = self._services.database, self.state, self._now()
        await self._services.admission.check_table(old.table, new.table)
        new = moves.with_strangers_settled(moves.with_votes_counted(new, now), now)
        new = await starting.settled(database, old, new, now)
        new = moves.with_rating_settled(moves.with_turn_stamped(old, self._unpaused(new), now))
        new = talk.moved_on(old, new, now)
        if new.table.kept_out and new.table.ending:  # however it ended, no mark is kept
            new = new._replace(table=replace(new.table, kept_out=()))
        if not new.table.tempo.takes_live_seat:
            await need_slow_seats(database, old.table, new.table)
        if new.match and new.table.ending:  # or `save` would do it in one transaction, and stall every table
            await erase_pasts(database, new.table.named)
        if len(made) == 1 and new.table is old.table:
            with self._committing():
                await database.write_move(states.move_row(new.table.id, made[0]))
        else:
            with self._services.seats.claiming(old.table, new.table), self._committing():
                new = new._replace(verdict=await database.write(states.save, old, new, made))
        self.state, self._awaits_search = new, False
        if lively:
            self.agenda.follow(old, new)
        self._changed(self)

    async def commit_table(self, table: Table) -> None:
        """The same for a change of the table alone."""
        if table != self.table:
            await self.commit(self.state._replace(table=replace(table, active_at=self._now())))

    def start_clock(self) -> None:
        self.agenda.start_turn(self.state)
        self._changed(self)

    def hand_goes_out(self) -> None:
        """Restarts the turn if the mover's hand, about to be sent for the first time in it, is late."""
        if self.table.tempo.watched and self.agenda.thought_for > LATE_HAND:
            self.start_clock()

    def tick_off(self, due: Due) -> None:
        """Shows that a moment has passed which changes nothing stored, such as a reminder's."""
        self.agenda.tick_off(due)
        self._changed(self)

    def await_search(self) -> None:
        """Shows, until the next commit, that a computer cannot move, as this host has lost the search that its board began with."""
        if not self._awaits_search:
            self._awaits_search = True
            self._changed(self)

    @property
    def next_due(self) -> float | None:
        """None while the table is busy or in doubt, or its clock is stopped."""
        return None if self._lock.locked() or self.in_doubt or self.agenda.stopped else self.agenda.next_at

    def resume(self) -> None:
        if self.agenda.stopped and not self.vanished:
            self.agenda.resume(self.state)
            if self.table.in_lobby and self.table.lobby.open_since:
                self._services.tasks.spawn(self._wait_afresh())
            self._changed(self)

    @property
    def _stalled(self) -> bool:
        return Due.STALL in self.agenda.passed or (
            Due.STALL in self.agenda.due and self.agenda.idle_for >= clocks.STALL
        )

    async def _begin(self, table: Table) -> None:
        await self.commit(
            moves.deal(self.state, seating.begin(table, self._now(), self.state.secret), self._now())
        )

    def _unpaused(self, state: TableState) -> TableState:
        """Ends a pause that is over, unless one of the players has a live seat elsewhere."""
        table = pause.over(state.table, self._now())
        if table is None or any(self._services.seats.rival(table, user) for user in table.occupants):
            return state
        return state._replace(table=table)

    @property
    def _may_be_stale(self) -> bool:
        return self.in_doubt or self.asleep

    async def _reload(self) -> None:
        if self.asleep:  # the caller has held this object for minutes, and another try finds the table anew
            raise Refusal(N_("That took too long. Try again."))
        state = await self._services.database.read(states.load, self.table.id)
        if state is None:
            self.vanished = True
            self.agenda.close()
            self._services.seats.free(self.table, self.table.occupants)
            self._changed(self)
            raise Refusal(CLOSED)
        with self._services.seats.claiming(self.table, state.table, force=True):
            self.state, self.in_doubt = state, False
        self.start_clock()  # nobody loses time to a database that was down

    async def _wait_afresh(self) -> None:
        with suppress(StorageError, Refusal):
            await self.change(strangers.after_outage)
