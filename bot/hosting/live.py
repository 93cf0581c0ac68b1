"""A table in memory. Presses, clocks and computer moves pass its one lock, and commit before they show."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from bot.ai import Level
from bot.engine.cards import Move
from bot.engine.match import Illegal, Match
from bot.engine.record import write_deal
from bot.engine.shuffle import Shuffle
from bot.locales.voice import N_
from bot.storage import tables
from bot.storage.database import StorageError
from bot.table import clocks, cover, endings, lobby
from bot.table.clocks import Due
from bot.table.model import Ending, Mover, Person, Presence, Table
from bot.table.refusal import IllegalMove, Refusal, need_play, seat_of
from bot.table.state import Snapshot, TableState, save

if TYPE_CHECKING:
    from bot.hosting.host import Host

log = logging.getLogger(__name__)

P = ParamSpec("P")

RETRY_SECONDS = 2


class LiveTable:
    def __init__(self, host: "Host", state: TableState) -> None:
        self._host, self.state = host, state
        self._lock = asyncio.Lock()
        self._active_at = clocks.idle_since(state.table, host.time.now())
        self._stopped_at: float | None = None  # since when its players could not reach the bot
        self._due: dict[Due, float] = {}
        self._passed: frozenset[Due] = frozenset()
        self._timer: clocks.Timer | None = None
        self._epoch = 0  # whatever was scheduled under an earlier one is stale
        self._doubt = False  # a commit failed, and may have reached the database all the same

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.state, self._due, self._passed)

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        async with self._lock:
            if self._doubt:
                await self._reload()
            yield

    async def change(
        self, action: Callable[Concatenate[Table, float, P], Table], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Applies one of the functions of `lobby`, `seating` or `endings`."""
        async with self.locked():
            await self._change(action(self.table, self._host.time.now(), *args, **kwargs))

    async def start(self, person: Person) -> None:
        async with self.locked():
            now = self._host.time.now()
            table = replace(lobby.start(self.table, now, person, self.state.secret), active_at=now)
            shuffle = Shuffle(self.state.secret, table.cuts)
            match = Match(table.rules, shuffle.first_hakem(table.rules)).deal(shuffle.deal(1, table.rules))
            await self._commit(self.state._replace(table=table, match=match))

    async def play(self, person: Person, step: int, move: Move) -> None:
        async with self.locked():
            need_play(self.table)
            seat, match = seat_of(self.table, person), self._match
            if step != match.step:
                raise Refusal(N_("That button was from an earlier turn. Your hand is up to date now."))
            if seat != match.turn:
                raise IllegalMove(match.view(seat), move)
            try:
                await self._move(move, Mover.PERSON)
            except Illegal:
                raise IllegalMove(match.view(seat), move) from None

    async def admit(self, person: Person, asker: int) -> None:
        await self.change(lambda table, now: cover.admit(table, now, person, asker, self.snapshot.step))

    async def vote(self, person: Person, ending: Ending, *, seconding: bool = False) -> None:
        await self.change(endings.vote, person, ending, seconding=seconding)

    async def cover_staller(self, person: Person) -> None:
        async with self.locked():
            seat, turn = seat_of(self.table, person), self._match.turn
            if Due.STALL not in self._passed or turn is None or turn == seat:
                raise Refusal(N_("A seat can go to a computer only after its player is idle for 5 minutes."))
            await self._change(cover.step_away(self.table, turn, Presence.COVERED))

    def arm(self, pause: float = 0) -> None:
        """Starts the clock of the present turn afresh."""
        host = self._host
        start = host.time.now() + pause * host.pace
        self._due = clocks.agenda(self.table, self.state.match, start, host.pace, self._active_at)
        self._passed = frozenset(
            due for due in self._due if due is Due.ANYONE_STARTS and self._due[due] <= start
        )
        self._epoch += 1
        self._schedule()

    def stop_clock(self, since: float) -> None:
        """Nothing falls due until `resume`, but a computer's move: some presses may still be coming in."""
        if self._stopped_at is None:
            self._stopped_at = since

    def resume(self) -> None:
        """Gives back the time that was lost, and the mover a full turn."""
        if self._stopped_at is None or self.table.id not in self._host.live:
            return
        now = self._host.time.now()
        lost, self._stopped_at = now - self._stopped_at, None
        self._active_at = min(now, self._active_at + lost)
        if self.table.awaited:
            self._host.tasks.spawn(self._extend_holds(lost))
        self.arm()
        self._host.announce(self)

    def doubt(self) -> None:
        """Has the table read back from the database before anything else happens at it."""
        self._doubt = True

    def halt(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    @property
    def _match(self) -> Match:
        need_play(self.table)
        assert self.state.match is not None
        return self.state.match

    async def _change(self, table: Table) -> None:
        if table != self.table:
            await self._commit(self.state._replace(table=replace(table, active_at=self._host.time.now())))

    async def _extend_holds(self, seconds: float) -> None:
        with suppress(StorageError, Refusal):
            await self.change(lobby.extend_holds, seconds)

    async def _move(self, move: Move, mover: Mover) -> None:
        before, now = self._match, self._host.time.now()
        assert before.turn is not None
        match, deal = before.play(move), None
        table = cover.after_move(self.table, before.turn, move, mover)
        if match.needs_deal:
            deal = Shuffle(self.state.secret, table.cuts).deal(len(match.hands) + 1, table.rules)
            match = match.deal(deal)
            table = replace(table, votes=()) if table.votes else table
        elif match.turn is None:
            table = endings.end(table, now, Ending.PLAYED, winner=match.winner)
        row = tables.move_row(
            table.id, before.step, move, mover.value, now, write_deal(deal) if deal else None
        )
        await self._commit(
            self.state._replace(table=table, match=match, movers=self.state.movers + mover), row
        )

    async def _commit(self, new: TableState, move: Mapping[str, Any] | None = None) -> None:
        host, old = self._host, self.state
        if new.table.votes and new.match:
            new = new._replace(table=endings.decided(new.table, host.time.now(), new.match.score))
        try:
            if move and new.table is old.table:
                await host.database.write_move(move)
            else:
                with host.seats.claiming(old.table, new.table):
                    new = new._replace(verdict=await host.database.write(save, old, new, move))
        except StorageError:
            self._doubt = True
            raise
        self._adopt(new)

    def _adopt(self, new: TableState) -> None:
        old, self.state = self.state, new
        self._active_at = self._host.time.now()
        if clocks.situation(old.table, old.match) != clocks.situation(new.table, new.match):
            self.arm(clocks.pause(new.match) if new.match and new.match is not old.match else 0)
        elif Due.EXPIRY in self._due and new.table.in_play and not new.table.paused:
            self._due = self._due | {
                Due.EXPIRY: max(self._due[Due.EXPIRY], self._active_at + clocks.TABLE_LIFE)
            }
            self._schedule()
        self._host.announce(self)

    async def _reload(self) -> None:
        stored = await self._host.database.read(tables.load, self.table.id)
        if stored is None:  # the server came back with an older copy of the database
            self._host.drop(self)
            raise Refusal(N_("This table has closed. Open a new one with `/hokm new`."))
        state, self._doubt = TableState.read(stored), False
        with self._host.seats.claiming(self.table, state.table, force=True):
            self.state = state
        self.arm()  # nobody loses time to a database that was down
        self._host.announce(self)

    def _schedule(self, wait: float = 0) -> None:
        self.halt()
        pending = [due for due in self._due if due not in self._passed]
        if pending and not self._host.closing:
            due, epoch = min(pending, key=self._due.__getitem__), self._epoch
            delay = max(wait, self._due[due] - self._host.time.now())
            self._timer = self._host.time.call_later(
                delay, lambda: self._host.tasks.spawn(self._fire(due, epoch))
            )

    async def _fire(self, due: Due, epoch: int) -> None:
        try:
            if due in clocks.COSTLY and self._stopped_at is None:
                await self._host.check_line()
            move = await self._think(due) if epoch == self._epoch else None
            async with self.locked():
                if epoch == self._epoch and (self._stopped_at is None or due is Due.COMPUTER_MOVE):
                    await self._happen(due, move)
        except Exception as error:
            if isinstance(error, Refusal) and self.table.id not in self._host.live:
                return
            if not isinstance(error, StorageError):
                log.exception("Table %s could not move on", self.table.id)
            self._schedule(RETRY_SECONDS)

    async def _think(self, due: Due) -> tuple[Move, Mover] | None:
        if due not in (Due.COMPUTER_MOVE, Due.TIMEOUT):
            return None
        match = self._match
        assert match.turn is not None
        covering = self.table.seats[match.turn].person is not None
        mover = Mover.CLOCK if due is Due.TIMEOUT else Mover.COVER if covering else Mover.COMPUTER
        level = Level.NORMAL if covering else self.table.level
        return await self._host.computers.choose(match.view(match.turn), level), mover

    async def _happen(self, due: Due, move: tuple[Move, Mover] | None) -> None:
        now = self._host.time.now()
        if move:
            await self._move(*move)
        elif due is Due.EXPIRY:
            await self._change(endings.end(self.table, now, Ending.EXPIRED))
        elif due is Due.HOLDS_END:
            await self._change(lobby.release_holds(self.table, now))
        else:
            self._passed |= {due}
            self._schedule()
            self._host.announce(self)
