"""Times the moves that need no tap.

An only card takes as long as its player does over a real choice, since any other delay would show the opponents
that there was none. A queued card was a real choice, and is queued to save time, so it goes soon.
"""

from contextlib import suppress
from random import Random

from bot.engine.cards import Move
from bot.hosting.services import Services
from bot.storage.errors import StorageError
from bot.storage.matches import move_times
from bot.table import clocks
from bot.table.model import Mover
from bot.table.play import automatic, thinking
from bot.table.state import TableState

QUEUED_AFTER = 15, 90  # seconds, like someone who answered their phone
SPARE = 1  # seconds before a deadline, by which the card is played


class OnlyMove:
    """Picks an automatic move and its moment. Times come from the stored moves, so a restart changes none."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def move(self, state: TableState) -> tuple[Move, Mover] | None:
        """None if the player must press the move themselves."""
        match, user = state.match, state.mover
        if match is None or match.turn is None or user is None:
            return None
        queued = state.queued_by(match.turn)
        if not queued and len(match.legal) > 1:  # the usual case, which needs no view
            return None
        view = match.view(match.turn)
        return automatic.move(state.table, view, queued, auto_play=self._services.auto_plays(user))

    def delay(self, state: TableState) -> float | None:
        """A brief pause, for a move that has nothing to hide or nobody to hide it from. None for any other."""
        table, pace, chance = state.table, self._services.pace, self._services.chance
        if (found := self.move(state)) is None:
            return None
        if _is_last_trick(state) or table.solo or pace == 0:
            return clocks.COMPUTER_PAUSE * clocks.pace_of(table) * chance.uniform(0.75, 1.25) * pace
        return chance.uniform(*QUEUED_AFTER) * pace if found[1] is Mover.PERSON else None

    async def disguised(self, state: TableState, began: float, latest: float) -> float:
        """When to play a move that has no `delay`. It imitates a person, so `HOKM_PACE` does not scale it."""
        assert state.match is not None
        made_at: dict[int, float] = {}
        with suppress(StorageError):  # then the time is guessed, as for a newcomer
            made_at = await self._services.database.read(
                move_times.since, state.table.id, thinking.first_step(state.match) - 1
            )
        # Seeded, so that a table which wakes or restarts draws the same time again.
        chance = Random(f"{state.secret} thinks at step {state.match.step}").random
        seconds = thinking.draw(thinking.taken(state, made_at), latest - began, chance, state.table.tempo)
        # Opponents count from the last move, unless something has held the turn up for longer than that.
        at = made_at.get(state.match.step - 1, began) + seconds
        return at if at > began else began + seconds


def _is_last_trick(state: TableState) -> bool:
    return state.match is not None and len(state.match.hands[-1].tricks) == state.table.rules.tricks - 1
