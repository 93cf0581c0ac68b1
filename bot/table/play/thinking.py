"""Times an automatic move like its player's real choices, so that the delay does not reveal a forced card."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

from bot.engine.cards import CARDS
from bot.engine.match import Match
from bot.table.kinds import Tempo
from bot.table.model import Mover
from bot.table.state import TableState

HANDS = 4  # how many recent hands are measured, the one in play included
SPREAD = 0.3  # of the logarithm, around a single known time


def first_step(match: Match) -> int:
    """The earliest move that `taken` looks at."""
    return match.step - sum(len(hand.moves) for hand in match.hands[-HANDS:])


def taken(state: TableState, made_at: Mapping[int, float]) -> list[float]:
    """The seconds that the mover has lately taken over real choices, as the others saw them.

    Leads are compared with leads, and following cards with following cards. If there are none, every card
    that the mover tapped counts.
    """
    match = state.match
    assert match is not None
    seat, leading = match.turn, not match.hands[-1].trick
    seated = max(tenure.step for tenure in state.table.tenures if tenure.seat == seat)
    alike: list[float] = []
    others: list[float] = []
    for before in _before_each_card(match):
        step = before.step
        theirs = before.turn == seat and step >= seated and state.movers[step] == Mover.PERSON
        if theirs and step in made_at and step - 1 in made_at:
            is_alike = len(before.legal) > 1 and (not before.hands[-1].trick) == leading
            (alike if is_alike else others).append(made_at[step] - made_at[step - 1])
    return alike or others


def draw(times: Sequence[float], longest: float, chance: Callable[[], float], tempo: Tempo) -> float:
    """A random delay like `times`: equally likely to fall in each gap between them, or just beyond either end."""
    known = sorted(
        math.log(one) for one in [one for one in times if 0 < one < longest] or tempo.usual_thinking
    )
    gap = (known[-1] - known[0]) / (len(known) - 1) if len(known) > 1 else SPREAD
    edges = [known[0] - gap, *known, min(known[-1] + gap, math.log(max(longest, 1)))]
    chosen = int(chance() * (len(known) + 1))
    return min(math.exp(edges[chosen] + chance() * (edges[chosen + 1] - edges[chosen])), longest)


def _before_each_card(match: Match) -> Iterator[Match]:
    """Replays the last few hands."""
    earlier = match.hands[:-HANDS]
    outcomes = tuple(hand.outcome for hand in earlier if hand.outcome)
    replay = match._replace(hands=earlier, outcomes=outcomes, step=first_step(match))
    for hand in match.hands[-HANDS:]:
        replay = replay.deal(hand.deal)
        for move in hand.moves:
            if move in CARDS:
                yield replay
            replay = replay.play(move)
