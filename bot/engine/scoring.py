"""When a hand ends, what it scores, and who wears the crown next."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.rules import GoOn, Kot, Rules
from bot.engine.terms import Debt, Outcome

SWEEP = 7
RUN_FOR_A_KOT = 7


class Award(NamedTuple):
    winner: int
    points: int
    kot: bool


def sweeper(taken: Sequence[int], rules: Rules) -> int | None:
    """The side that has just taken the first seven tricks, where that is a kot."""
    if rules.kot is Kot.FIRST_SEVEN and max(taken) == sum(taken) == SWEEP:
        return taken.index(SWEEP)
    return None


def kot_points(side: int, hakem: int, rules: Rules) -> int:
    return rules.points.kot[side != rules.side(hakem)]


def award(
    rules: Rules, hakem: int, taken: Sequence[int], needs: Sequence[int], runs: Sequence[int], going_on: bool
) -> Award | None:
    """What the hand scores with these tricks collected, or None while it goes on."""
    most, left = max(taken), rules.tricks - sum(taken)
    side, unbeaten = taken.index(most), most == sum(taken)
    against = side != rules.side(hakem)
    if unbeaten and not left:
        points = (rules.points.thirteen or rules.points.kot)[against]
        return Award(side, max(points, needs[side]) if rules.go_on is GoOn.MATCH else points, True)
    if unbeaten and (going_on or rules.kot is Kot.ALL_THIRTEEN):
        return None
    if going_on and rules.go_on is GoOn.DOUBLE_OR_NOTHING:
        return Award(1 - side, rules.points.failed_sweep, False)
    if going_on or sweeper(taken, rules) is not None:
        return Award(side, kot_points(side, hakem, rules), True)
    if most <= sorted(taken)[-2] + left:
        if left:
            return None
        side = taken.index(min(taken))  # two of three tie for the most
    if rules.seven_hands and runs[side] + 1 == RUN_FOR_A_KOT:
        return Award(side, kot_points(side, hakem, rules), True)
    return Award(side, rules.points.win[side != rules.side(hakem)], False)


def runs_after(runs: Sequence[int], outcome: Outcome) -> tuple[int, ...]:
    return tuple(
        run + 1 if side == outcome.winner and not outcome.kot else 0 for side, run in enumerate(runs)
    )


def hakem_after(outcome: Outcome, rules: Rules) -> int:
    if outcome.winner != rules.side(outcome.hakem):
        return rules.after(outcome.hakem)
    return rules.after(outcome.hakem, 2) if outcome.kot and rules.crown_to_partner else outcome.hakem


def debt_after(outcome: Outcome, rules: Rules) -> Debt | None:
    if not (rules.exchange and outcome.kot):
        return None
    return Debt(outcome.winner, 2 if max(outcome.tricks) == rules.tricks else 1)


def streaks(outcomes: Sequence[Outcome], rules: Rules) -> list[int]:
    """After each hand, how many in a row its hakem has won as hakem."""
    counts: list[int] = []
    for number, outcome in enumerate(outcomes):
        before = counts[-1] if number and outcomes[number - 1].hakem == outcome.hakem else 0
        counts.append(before + 1 if outcome.winner == rules.side(outcome.hakem) else 0)
    return counts
