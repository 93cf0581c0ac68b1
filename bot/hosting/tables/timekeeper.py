"""What happens at a table when nobody presses: computers' moves, timeouts, reminders and expiry."""

import logging

from bot.engine.cards import Move
from bot.hosting.computers import NotReady
from bot.hosting.registry import RETRY_SECONDS
from bot.hosting.services import Services
from bot.hosting.tables.live_table import LiveTable
from bot.storage.errors import StorageError
from bot.table import clocks
from bot.table.clocks import Due
from bot.table.lobby import pickup, seating, strangers
from bot.table.model import Ending, Mover, Table
from bot.table.play import endings, moves
from bot.table.play.partners import COVER_LEVEL, experts_at, partner_at
from bot.table.slow import pause

log = logging.getLogger(__name__)


class Timekeeper:
    """Carries out what a table's `Agenda` says is due. A computer thinks before the lock is taken."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def ring(self, live: LiveTable, due: Due, epoch: int) -> None:
        self._services.tasks.spawn(self._fall_due(live, due, epoch))

    async def _fall_due(self, live: LiveTable, due: Due, epoch: int) -> None:
        agenda = live.agenda
        try:
            if due in clocks.COSTLY and agenda.holds(due, epoch):
                await self._services.check_connection()  # a silent outage is found only by asking
            if live.table.tempo.sleeps:
                await self._services.uptime.check()
            move = await self._think(live, due) if agenda.holds(due, epoch) else None
            async with live.locked():
                if agenda.holds(due, epoch):
                    await self._carry_out(live, due, move)
        except Exception as error:
            if not (isinstance(error, StorageError | NotReady) or live.vanished or live.asleep):
                log.exception("Table %s could not move on", live.table.id)
            if isinstance(error, NotReady):
                live.await_search()
            agenda.set_timer(at_least=RETRY_SECONDS)

    async def _think(self, live: LiveTable, due: Due) -> tuple[Move, Mover] | None:
        if due not in (Due.COMPUTER_MOVE, Due.ONLY_MOVE, Due.TIMEOUT):
            return None
        match = moves.match_of(live.state)
        if due is Due.ONLY_MOVE:
            return live.agenda.only_move.move(live.state)
        assert match.turn is not None
        covering = live.table.seats[match.turn].person is not None
        mover = Mover.CLOCK if due is Due.TIMEOUT else Mover.COVER if covering else Mover.COMPUTER
        level = COVER_LEVEL if covering else live.table.setup.level
        view, computers = match.view(match.turn), self._services.computers
        if live.table.kind.duplicate:
            return await computers.choose_steadily(view, level, live.state.secret), mover
        partner = partner_at(live.table, match.turn, match.step)
        return await computers.choose(view, level, partner, experts_at(live.table)), mover

    async def _carry_out(self, live: LiveTable, due: Due, move: tuple[Move, Mover] | None) -> None:
        table, now = live.table, self._services.time.now()
        if due in clocks.OF_THE_TURN and table.tempo.watched and self._services.hand_is_queued(table.id):
            live.start_clock()
        elif (
            due is Due.COMPUTER_MOVE
            and self._all_skip_idle_taps(table)
            and moves.computer_may_claim(live.state)
        ):
            after, made = moves.play_out(live.state, now)
            await live.commit(after, *made)
        elif move:
            await live.commit(*moves.make(live.state, now, *move))
        elif due is Due.EXPIRY:
            await live.commit_table(endings.end(table, now, Ending.EXPIRED))
        elif due is Due.PAUSE_ENDS:
            back = pause.anyone_back(table)
            await live.commit_table(
                pause.run_out(table, now) if back else endings.end(table, now, Ending.LAPSED)
            )
        elif due is Due.ONLY_MOVE:  # its player has just turned the option off
            live.reconsider()
        elif due is Due.WAIT_ENDS:
            await live.commit_table(strangers.without_absent(table, max(now, live.agenda.due[due])))
        elif due is Due.ANSWERS_END:
            await live.commit_table(pickup.without_silent(table, now))
        elif due is Due.HOLDS_END:
            await live.commit_table(seating.release_holds(table, now))
        else:
            live.tick_off(due)

    def _all_skip_idle_taps(self, table: Table) -> bool:
        """Only then does a computer claim the rest, since other players may like to play a hand out."""
        return all(map(self._services.auto_plays, table.occupants)) and not table.kind.duplicate
