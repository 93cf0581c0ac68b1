"""Compares moves on imagined deals, for a review, or to find a simple one as good as the best."""

from collections.abc import Sequence

from bot.ai.reading import Reading
from bot.ai.search.prospects import candidates, prospects
from bot.ai.search.trials import Results, Trials
from bot.engine.cards import Move
from bot.engine.terms import Phase

_TO_EXCUSE = 600  # playouts of each move
_NO_MATTER = 0.03  # about one point of chance


class CannotJudge(Exception):
    """The search does not simulate a redeal, or cannot explain the play before it."""


def as_good(seat: Reading, best: Move, others: Sequence[Move], seed: int, effort: float) -> Move | None:
    """The one of `others` that does best, if that is not really worse than `best`."""
    moves = [best, *(move for move in others if move != "redeal")]
    if len(moves) == 1 or not worth_trying(seat, seed):
        return None
    try:
        results = compare(seat, moves, round(_TO_EXCUSE * max(effort, 0.5)), ~seed)
    except CannotJudge:
        return None
    means = results.worth.mean(1)
    second = 1 + int(means[1:].argmax())
    return moves[second] if means[0] - means[second] <= _NO_MATTER else None


def worth_trying(seat: Reading, seed: int) -> list[Move]:
    """One move for each distinct choice; none if the search cannot explain the play so far."""
    if seat.view.phase is not Phase.PLAY:
        return candidates(seat)
    trials = Trials(seat, seed)
    return list(trials.doubts()) if trials.possible else []


def compare(seat: Reading, moves: Sequence[Move], deals: int, seed: int) -> Results:
    """Plays each move out on the same `deals` imagined deals. Raises `CannotJudge`."""
    if seat.view.phase is Phase.PLAY:
        trials = Trials(seat, seed)
        trials.be_thorough(deals)
        trials.imagine(3 * deals, learns=False)
        results = trials.run(moves, deals) if trials.possible else None
    else:
        results = prospects(seat, moves, deals, seed)
    if results is None:
        raise CannotJudge
    return results
