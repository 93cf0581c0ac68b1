"""Measures whether a review's accuracy ranks the levels, and whether it follows the luck of the deal.

python -m benchmarks.players.accuracy --matches 30
"""

import argparse
import statistics
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from benchmarks.players.strength import Estimate, play_hand
from bot import ai
from bot.ai import grading
from bot.ai.grading import Grade
from bot.ai.reading import Reading
from bot.engine.cards import Move
from bot.engine.presets import make_rules
from bot.engine.shuffle import Shuffle
from bot.engine.view import SeatView

HANDS = 10  # to a match, which is about as many as a match to seven has
REPLAYS = 7
RULES = make_rules({})


class Hand(NamedTuple):
    """One seat's grades in a hand, with how good its side's cards were."""

    luck: float
    grades: list[Grade]


def luck_of(shuffle: Shuffle, seat: int) -> float:
    """How often the seat's side wins the deal when `easy`, which leads at random, plays every seat."""
    replays = (
        play_hand(RULES, shuffle, [partial(ai.choose, level=ai.Level.EASY, seed=seed)] * 4)
        for seed in range(100, 100 + REPLAYS)
    )
    return statistics.fmean(match.outcomes[0].winner == RULES.side(seat) for match in replays)


def graded(level: ai.Level, shuffle: Shuffle, seat: int) -> list[Grade]:
    """The level plays that seat, and `normal` the others."""
    grades = []

    def player(view: SeatView) -> Move:
        move = ai.choose(view, level if view.seat == seat else ai.Level.NORMAL, 10**6)
        if view.seat == seat and len(view.legal) > 1:
            grades.append(grading.grade(Reading(view), move, view.step))
        return move

    play_hand(RULES, shuffle, [player] * 4)
    return [grade for grade in grades if grade]


def accuracy(hands: Sequence[Hand]) -> int:
    return grading.accuracy(grade for hand in hands for grade in hand.grades) or 0


def in_matches(hands: Sequence[Hand]) -> list[Sequence[Hand]]:
    return [hands[start : start + HANDS] for start in range(0, len(hands) - HANDS + 1, HANDS)]


def over_matches(hands: Sequence[Hand]) -> str:
    mean, margin = Estimate.of([accuracy(match) for match in in_matches(hands)])
    return f"{mean:.1f} ± {margin:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Reviews each level's play of the same deals.")
    parser.add_argument("--matches", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    ai.warm_up()
    deals = [(Shuffle(f"{args.seed}:{deal}"), deal % 4) for deal in range(args.matches * HANDS)]
    lucks, weaker = [luck_of(*deal) for deal in deals], None
    for level in ai.Level:
        hands = [Hand(luck, graded(level, *deal)) for luck, deal in zip(lucks, deals, strict=True)]
        matches, by_luck = in_matches(hands), sorted(hands, key=lambda hand: hand.luck)
        figures, third = [accuracy(match) for match in matches], len(hands) // 3
        following = statistics.correlation(figures, [sum(hand.luck for hand in match) for match in matches])
        ahead = sum(one > other for one, other in zip(figures, weaker, strict=True)) if weaker else None
        print(
            f"{level}: accuracy {over_matches(hands)}, from {min(figures)} to {max(figures)};"
            f" on the worst third of deals {over_matches(by_luck[:third])},"
            f" on the best {over_matches(by_luck[-third:])}; correlation with luck {following:+.2f}"
            + (f"; above the level below in {ahead} of {len(matches)} matches" if weaker else ""),
            flush=True,
        )
        weaker = figures
    third = len(lucks) // 3
    worst, best = statistics.fmean(sorted(lucks)[:third]), statistics.fmean(sorted(lucks)[-third:])
    print(f"The worst third of deals is won {worst:.0%} of the time, and the best {best:.0%}.")


if __name__ == "__main__":
    main()
