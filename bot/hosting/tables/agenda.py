"""One table's timer, set for the next thing that is due."""

from collections.abc import Callable
from functools import partial

from bot.hosting.services import Services
from bot.hosting.tables.only_move import SPARE, OnlyMove
from bot.runtime.time import Timer
from bot.table import clocks
from bot.table.clocks import Due
from bot.table.model import Table
from bot.table.play import absence
from bot.table.state import TableState


class Agenda:
    """Calls `ring` with what is due and the `epoch`, which each new turn raises so that late rings do nothing.

    A slow table's times come from stored times alone, so it can leave memory between them.
    """

    def __init__(self, services: Services, table: Table, ring: Callable[[Due, int], None]) -> None:
        time = self._time = services.time
        self._pace, self._ring, self.only_move = services.pace, ring, OnlyMove(services)
        self._turn_from, self._uptime, self._tasks = time.now(), services.uptime, services.tasks
        self.due: dict[Due, float] = {}
        self.passed: frozenset[Due] = frozenset()
        self.epoch = 0
        self._active_at = clocks.idle_since(table, time.now())
        self._heard_since = time.now()
        self._stopped_at: float | None = None
        self._timer: Timer | None = None
        self._closed = False

    @property
    def stopped(self) -> bool:
        return self._stopped_at is not None

    @property
    def shown(self) -> dict[Due, float]:
        """The times that screens may show. An automatic move's would reveal a forced card."""
        due = self.due
        return (
            {one: at for one, at in due.items() if one is not Due.ONLY_MOVE} if Due.ONLY_MOVE in due else due
        )

    @property
    def thought_for(self) -> float:
        return self._time.now() - self._turn_from

    @property
    def idle_for(self) -> float:
        return self._time.now() - self._active_at

    def holds(self, due: Due, epoch: int) -> bool:
        """Whether what rang should still happen. Computers play on in an outage, as some presses may get in."""
        stands = epoch == self.epoch and due in self.due and not self._closed
        return stands and (not self.stopped or due is Due.COMPUTER_MOVE)

    @property
    def next_at(self) -> float | None:
        return min((at for due, at in self.due.items() if due not in self.passed), default=None)

    def start_turn(self, state: TableState, pause: float = 0, slept_until: float = 0) -> None:
        pace = self._pace * clocks.pace_of(state.table)
        start = self._turn_from = self._time.now() + pause * pace
        lost_since = partial(self._uptime.lost_since, state.table.place.server)
        if state.table.tempo.sleeps:
            due, grace = (
                clocks.slow_agenda(state.table, state.match, start, pace, lost_since),
                self._uptime.grace_ends,
            )
            self.due = {one: max(at, grace) if one in clocks.COSTLY else at for one, at in due.items()}
        else:
            active_at = max(self._active_at, state.table.active_at + lost_since(state.table.active_at))
            self.due = clocks.agenda(state.table, state.match, start, pace, active_at, self._heard_since)
        # The notice that a table has woken for must still ring, so that it is shown.
        given = min(self._time.now(), slept_until - 1) if slept_until else self._time.now()
        self.passed = frozenset(due for due in self.due.keys() & clocks.NOTICES if self.due[due] <= given)
        self.epoch += 1
        self._note_absences(state.table)
        self.reconsider(state)

    def reconsider(self, state: TableState) -> None:
        """Sets or clears the timer of an automatic move."""
        self.due = self.shown
        if (delay := self.only_move.delay(state)) is not None:
            self.due = self.due | {Due.ONLY_MOVE: max(self._turn_from, self._time.now()) + delay}
        elif self.only_move.move(state):
            # Until its time has been worked out, it is set for the last moment that costs its player nothing.
            latest = min(at for due, at in self.due.items() if due in clocks.COSTLY) - SPARE
            self.due, epoch = self.due | {Due.ONLY_MOVE: latest}, self.epoch
            self._time.call_later(0, lambda: self._tasks.spawn(self._time_only_move(state, epoch)))
        self.set_timer()

    def follow(self, old: TableState, new: TableState) -> None:
        """Follows a commit. One that leaves the turn unchanged resets no clock, but puts off the expiry."""
        self._active_at = self._time.now()
        if clocks.situation(old.table, old.match) != clocks.situation(new.table, new.match):
            self.start_turn(new, clocks.pause(new.match) if new.match and new.match is not old.match else 0)
            return
        if Due.EXPIRY in self.due and new.table.in_play and not new.table.paused:
            self.due = self.due | {
                Due.EXPIRY: max(self.due[Due.EXPIRY], self._active_at + clocks.idle_life(new.table))
            }
        self._note_absences(new.table)
        self.set_timer()

    def tick_off(self, due: Due) -> None:
        self.passed |= {due}
        self.set_timer()

    def stop(self, since: float) -> None:
        if self._stopped_at is None:
            self._stopped_at = since

    def resume(self, state: TableState) -> None:
        """Gives the mover a full turn, and the table the time that it lost."""
        assert self._stopped_at is not None
        now = self._time.now()
        lost, self._stopped_at = now - self._stopped_at, None
        self._active_at, self._heard_since = min(now, self._active_at + lost), now
        self.start_turn(state)

    def close(self) -> None:
        self._closed = True
        self.set_timer()

    def set_timer(self, at_least: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        pending = [due for due in self.due if due not in self.passed]
        if pending and not self._closed:
            due, epoch = min(pending, key=self.due.__getitem__), self.epoch
            delay = max(at_least, self.due[due] - self._time.now())
            self._timer = self._time.call_later(delay, lambda: self._ring(due, epoch))

    async def _time_only_move(self, state: TableState, epoch: int) -> None:
        if not self.holds(Due.ONLY_MOVE, epoch):
            return
        table, began = state.table, self._turn_from
        if table.tempo.sleeps:
            began = table.turn_from or table.active_at
            began += self._uptime.lost_since(table.place.server, began)
        at = await self.only_move.disguised(state, began, self.due[Due.ONLY_MOVE])
        if self.holds(Due.ONLY_MOVE, epoch):
            self.due = self.due | {Due.ONLY_MOVE: min(at, self.due[Due.ONLY_MOVE])}
            self.set_timer()

    def _note_absences(self, table: Table) -> None:
        opens = absence.win_opens_at(table, self._heard_since)
        if opens is not None or Due.WIN_OPENS in self.due:
            self.due = {due: at for due, at in self.due.items() if due is not Due.WIN_OPENS}
            self.passed -= {Due.WIN_OPENS}
        if opens is not None:
            self.due[Due.WIN_OPENS] = opens
            self.passed |= {Due.WIN_OPENS} if opens <= self._time.now() else set()
