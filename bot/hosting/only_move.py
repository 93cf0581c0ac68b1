"""Plays a person's only legal card, or their queued card, after as long as they take over a real choice.

Any other delay would show the opponents that there was no choice.
"""

from contextlib import suppress
from random import Random

from bot.engine.cards import Move, card_of
from bot.hosting.services import Services
from bot.storage import move_times
from bot.storage.errors import StorageError
from bot.table import clocks, thinking
from bot.table.model import Mover
from bot.table.state import TableState

SPARE = 1  # seconds before a deadline, by which the card is played


class OnlyMove:
    """It remembers nothing: a player's times come from the stored moves, so a restart or a sleep changes none."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def note(self, seat: int, seconds: float) -> None:
        """Not needed, as the stored moves have their times."""

    def move(self, state: TableState) -> tuple[Move, Mover] | None:
        """None if the move is theirs to press."""
        match, user = state.match, state.mover
        if match is None or match.turn is None or user is None:
            return None
        if (card := state.queued_by(match.turn)) and card in match.legal:
            return card, Mover.PERSON
        last = _is_last_trick(state)
        if not (last or self._services.auto_plays(user)) or len(legal := match.legal) > 1:
            return None
        return (legal[0], Mover.AUTO) if last or card_of(legal[0]) else None

    def delay(self, state: TableState) -> float | None:
        """A brief pause, for a move that has nothing to hide or nobody to hide it from. None for any other."""
        table, pace = state.table, self._services.pace
        if self.move(state) is None or not (_is_last_trick(state) or table.solo or pace == 0):
            return None
        return (
            clocks.COMPUTER_PAUSE * clocks.pace_of(table) * self._services.chance.uniform(0.75, 1.25) * pace
        )

    async def disguised(self, state: TableState, began: float, latest: float) -> float:
        """The moment for any other, in a turn that `began` then. No pace scales it, as none scales people."""
        assert state.match is not None
        made_at: dict[int, float] = {}
        with suppress(StorageError):  # then it guesses, as for a newcomer
            made_at = await self._services.database.read(
                move_times.since, state.table.id, thinking.first_step(state.match) - 1
            )
        # Seeded, so that a table which wakes or restarts draws the same time again.
        chance = Random(f"{state.secret} thinks at step {state.match.step}")
        seconds = thinking.draw(thinking.taken(state, made_at), latest - began, chance, slow=state.table.slow)
        # Opponents count from the last move, unless something has held the turn up for longer than that.
        at = made_at.get(state.match.step - 1, began) + seconds
        return at if at > began else began + seconds


def _is_last_trick(state: TableState) -> bool:
    return state.match is not None and len(state.match.hands[-1].tricks) == state.table.rules.tricks - 1
