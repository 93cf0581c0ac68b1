"""Grades a player's decisions after a match, each on the view that they had.

The search is imported only when it is called, so stored reviews and puzzles can be read without it.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.ai import conventions
from bot.ai.reading import Reading
from bot.ai.reasons import Reason, reason_for
from bot.ai.teaching import Hint
from bot.engine.cards import CARDS, Move
from bot.engine.terms import Phase

if TYPE_CHECKING:
    from bot.ai.search.trials import Results

_TO_FIND, _TO_CONFIRM, _TO_WEIGH = 300, 1200, 800  # playouts of each move
_CLEAR = 3  # standard errors; a match has some two hundred decisions in which to be fooled
_SLIGHT = 0.1  # in plain wins: about three points of chance, and more than a trick in a settled hand
_NO_MATTER = 0.03  # about one point of chance
_SAME_CHANCE = 0.02

# These say that two moves are alike, so they cannot explain a gap between them.
_NO_REASON = {
    Reason.JUDGEMENT,
    Reason.BOTH_SMALL,
    Reason.EQUAL,
    Reason.TOP_OF_TOUCHING,
    Reason.LOWEST_OF_TOUCHING,
}
# These rest on earlier tricks, or on an agreement, and a puzzle shows neither.
_CONVENTIONS = {Reason.RETURN_SUIT, Reason.ANSWER_SIGNAL, Reason.ASK_FOR_SUIT, Reason.ASK_FOR_NOTHING}


class Grade(NamedTuple):
    """How the move played compares with the others worth trying. The figures are in plain wins."""

    played: Move
    rival: Move | None = None  # the best of the others, if there is one
    lead: float = 0  # over the rival; negative if that did better
    stake: float = 0  # between the best move and the worst
    cost: float = 0  # of a clear mistake, measured again on fresh deals; else 0

    @property
    def stands_out(self) -> bool:
        return self.lead > _SLIGHT


class Decision(NamedTuple):
    """A position in which `best` is clearly better than `other`, with what each move there is worth.

    It is stored as JSON under these names, so a tap on it needs no search.
    """

    step: int
    best: Move
    other: Move  # the mistake that was made, or the next best move if `best` was played
    chances: dict[Move, int]  # of winning the hand, in percent
    right: list[Move]  # `best`, and the moves that do as well
    is_puzzle: bool  # `best` and its equivalents are clearly ahead of every other move, for a reason in words


def grade(seat: Reading, played: Move, seed: int) -> Grade | None:
    """None for a redeal, and where the search cannot explain the play so far."""
    from bot.ai.search import review

    if played == "redeal" or not (worth_trying := review.worth_trying(seat, seed)):
        return None
    moves = [played, *(move for move in worth_trying if move not in _equivalents(seat, played))]
    if len(moves) == 1:
        return Grade(played)
    if (first := _compare(seat, moves, _TO_FIND, seed)) is None:
        return None
    means = first.worth.mean(1)
    rival = moves[1 + int(means[1:].argmax())]
    found = Grade(played, rival, float(means[0] - means[1:].max()), float(means.max() - means.min()))
    if -found.lead < _SLIGHT / 2:
        return found
    # The best of several noisy figures is overrated, so it is measured again on fresh deals.
    check = _compare(seat, [rival, played], _TO_CONFIRM, ~seed)
    if check is None or not _clearly_worse(seat, check)[1]:
        return found
    return found._replace(cost=float((check.worth[0] - check.worth[1]).mean()))


def accuracy(grades: Iterable[Grade]) -> int | None:
    """In percent: 100 for always the best move, and 0 for always the worst. None if nothing was at stake.

    Each move is placed between the worst and the best that its position allowed, so good cards earn nothing.
    It weighs by the root of the stake, or two or three big decisions would set a whole match's figure.
    """
    scored = [(one.stake**0.5, max(-one.lead, 0) / one.stake) for one in grades if one.stake > 0]
    total = sum(weight for weight, _ in scored)
    return round(100 * (1 - sum(weight * missed for weight, missed in scored) / total)) if scored else None


def weigh(seat: Reading, found: Grade, seed: int) -> Decision | None:
    """Plays every legal move out on fresh deals, for a mistake or for a move that stands out.

    None unless those deals bear the grade out.
    """
    assert found.rival is not None
    view = seat.view
    best, other = (found.rival, found.played) if found.cost else (found.played, found.rival)
    best = conventions.spoken(seat, best) if found.cost else best
    standing_for: dict[Move, Move] = {}
    for move in (best, other, *view.legal):
        if move not in standing_for and move != "redeal":
            standing_for |= dict.fromkeys(_equivalents(seat, move), move)
    moves = list(dict.fromkeys(standing_for.values()))
    if (results := _compare(seat, moves, _TO_WEIGH, seed + 2**32)) is None:
        return None
    worse = dict(zip(moves, _clearly_worse(seat, results), strict=True))
    worth = dict(zip(moves, results.worth.mean(1).tolist(), strict=True))
    chance = dict(zip(moves, results.won.mean(1).tolist(), strict=True))
    if not worse.get(other) or max(worth.values()) - worth[best] > _SLIGHT:
        return None
    only_answer = all(worse[move] for move in moves[1:]) and "redeal" not in view.legal
    return Decision(
        view.step,
        best,
        other,
        {move: round(100 * chance[like]) for move, like in standing_for.items()},
        [move for move, like in standing_for.items() if worth[best] - worth[like] <= _NO_MATTER],
        only_answer and reason_for(seat, best, other) not in _NO_REASON | _CONVENTIONS,
    )


def lesson(seat: Reading, decision: Decision, tapped: Move | None = None) -> Hint:
    """Why the best move is better than the one tapped or, if no rule of thumb says, than the decision's other."""
    others = [tapped] if tapped and tapped not in decision.right else []
    for other in (*others, decision.other):
        if (reason := reason_for(seat, decision.best, other)) not in _NO_REASON:
            return Hint(decision.best, reason, other)
    return Hint(decision.best, Reason.JUDGEMENT, decision.other)


def _equivalents(seat: Reading, move: Move) -> list[Move]:
    """The legal moves that do the same job as this one, itself included."""
    if seat.view.phase is not Phase.PLAY or move not in CARDS:
        return [move]
    return [card for card in conventions.touching(seat, move) if card in seat.view.legal]


def _compare(seat: Reading, moves: Sequence[Move], deals: int, seed: int) -> "Results | None":
    from bot.ai.search import review

    try:
        return review.compare(seat, moves, deals, seed)
    except review.CannotJudge:
        return None


def _clearly_worse(seat: Reading, results: "Results") -> list[bool]:
    """For each move, whether it falls short of the first by enough to matter, and by more than noise."""
    worth, won = results.worth.mean(1).tolist(), results.won.mean(1).tolist()
    # Once two sides have tricks there is no kot, and a hand won by more tricks scores no more.
    least_chance = _SAME_CHANCE if sum(map(bool, seat.view.taken)) > 1 else 0
    return [
        worth[0] - its_worth > max(_CLEAR * noise, _SLIGHT) and won[0] - its_chance >= least_chance
        for its_worth, its_chance, noise in zip(worth, won, results.noise(0).tolist(), strict=True)
    ]
