"""Hints, and the judgement of a move after the match."""

from typing import NamedTuple

from bot.ai.players import choose
from bot.ai.reading import Reading
from bot.ai.reasons import Reason, reason_for
from bot.ai.warming import ready
from bot.engine.cards import Move
from bot.engine.view import SeatView
from bot.table.setup import Level


class Hint(NamedTuple):
    move: Move
    reason: Reason


class Mistake(NamedTuple):
    played: Move
    better: Move
    chance_played: float  # of winning the hand, from 0 to 1
    chance_better: float
    cost: float  # the points lost on average, counted in plain wins; it orders mistakes


def advise(view: SeatView, seed: int, effort: float = 1.0) -> Hint:
    move = choose(view, Level.EXPERT, seed, effort)
    return Hint(move, reason_for(Reading(view), move))


def judge(view: SeatView, played: Move, seed: int) -> Mistake | None:
    """How much worse `played` was than the best move on this view. None unless the gap is clear."""
    if len(view.legal) < 2 or not ready():
        return None
    from bot.ai.search import review

    found = review.improvement(Reading(view), played, seed)
    return Mistake(played, *found) if found else None
