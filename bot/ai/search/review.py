"""Looks for a move that was clearly better than the one played."""

from collections.abc import Sequence

from bot.ai.reading import Reading
from bot.ai.search.prospects import candidates, prospects
from bot.ai.search.trials import Results, Trials
from bot.engine.cards import Move
from bot.engine.terms import Phase

_TO_FIND, _TO_CONFIRM = 300, 1200  # playouts of each move
_CLEAR = 3  # standard errors; a match has some two hundred decisions in which to be fooled
_SLIGHT = 0.1  # in plain wins: about three points of chance, and more than a trick in a settled hand


def improvement(seat: Reading, played: Move, seed: int) -> tuple[Move, float, float, float] | None:
    """The better move, the chances with `played` and with it, and the gain in plain wins."""
    if played == "redeal":
        return None
    moves = [played, *(move for move in _candidates(seat, seed) if move != played)]
    if len(moves) == 1 or not (found := _compare(seat, moves, _TO_FIND, seed)):
        return None
    means = found.worth.mean(1)
    better = moves[means.argmax()]
    # The best of several noisy figures flatters itself, so it is measured again on fresh deals.
    if means.max() - means[0] < _SLIGHT / 2 or not (
        check := _compare(seat, [played, better], _TO_CONFIRM, ~seed)
    ):
        return None
    gain, (before, after) = float((check.worth[1] - check.worth[0]).mean()), check.won.mean(1).tolist()
    clear = gain > max(_CLEAR * check.noise(0)[1], _SLIGHT) and after >= before
    return (better, before, after, gain) if clear else None


def _candidates(seat: Reading, seed: int) -> list[Move]:
    if seat.view.phase is not Phase.PLAY:
        return candidates(seat)
    trials = Trials(seat, seed)
    return list(trials.doubts()) if trials.possible else []


def _compare(seat: Reading, moves: Sequence[Move], deals: int, seed: int) -> Results | None:
    if seat.view.phase is not Phase.PLAY:
        return prospects(seat, moves, deals, seed)
    trials = Trials(seat, seed)
    trials.imagine(4 * deals)
    return trials.run(moves, deals) if trials.possible else None
