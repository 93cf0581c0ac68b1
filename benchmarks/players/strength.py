"""Measures one player against another on duplicate deals: each deal is played once from every side.

python -m benchmarks.players.strength expert normal --deals 500 --rules '{"preset": "satat"}'
"""

import argparse
import json
import runpy
import statistics
import time
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.players.opponents import OPPONENTS
from benchmarks.players.styles import Player
from bot.ai import Level, choose, warm_up
from bot.engine.cards import Move
from bot.engine.match import Match
from bot.engine.presets import make_rules
from bot.engine.rules import Rules
from bot.engine.shuffle import Shuffle
from bot.engine.terms import Outcome
from bot.engine.view import SeatView


class Estimate(NamedTuple):
    mean: float
    margin: float  # half the 95% interval

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        return cls(statistics.fmean(samples), 1.96 * statistics.stdev(samples) / len(samples) ** 0.5)


class Timed:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.seconds: list[float] = []

    def __call__(self, view: SeatView) -> Move:
        start = time.thread_time()
        move = self.player(view)
        self.seconds.append(time.thread_time() - start)
        return move


def play_hand(rules: Rules, shuffle: Shuffle, by_side: Sequence[Player]) -> Outcome:
    match = Match(rules, 0)
    while not match.outcomes:
        if match.turn is None:
            match = match.deal(shuffle.deal(len(match.hands) + 1, rules))
        else:
            match = match.play(by_side[rules.side(match.turn)](match.view(match.turn)))
    return match.outcomes[0]


def duel(ours: Player, theirs: Player, rules: Rules, deals: int, seed: int) -> tuple[Estimate, Estimate]:
    """The percentage of hands that `ours` wins, and its lead in points a hand over each other side."""
    sides, shares, leads = range(rules.sides), [], []
    for deal in range(deals):
        share = lead = 0.0
        for side in sides:
            outcome = play_hand(
                rules, Shuffle(f"{seed}:{deal}"), [ours if s == side else theirs for s in sides]
            )
            share += 100 * (outcome.winner == side)
            lead += outcome.points * (1 if outcome.winner == side else -1 / (rules.sides - 1))
        shares.append(share / rules.sides)
        leads.append(lead / rules.sides)
    return Estimate.of(shares), Estimate.of(leads)


def from_file(path: str) -> Player:
    """A Hokm player from a module with `call_trump(five)` and `play(seat, hand, trump, plays)`."""
    module = runpy.run_path(path)

    def move(view: SeatView) -> Move:
        if view.trump is None:
            return f"trump:{module['call_trump'](view.hand)}"
        plays = [
            play[:2] for plays in (*(trick.plays for trick in view.tricks), view.trick) for play in plays
        ]
        return str(module["play"](view.seat, view.hand, view.trump, plays))

    return move


def named(name: str, effort: float = 1.0) -> Player:
    if name == Level.EXPERT and not warm_up():
        raise SystemExit("expert needs numba")
    if name in tuple(Level):
        return lambda view: choose(view, Level(name), 1, effort)
    return OPPONENTS[name] if name in OPPONENTS else from_file(name)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures one player against another on duplicate deals.")
    parser.add_argument("player", help=f"{', '.join([*Level, *OPPONENTS])}, or the path of a module")
    parser.add_argument("opponents", nargs="+", help="likewise")
    parser.add_argument("--deals", type=int, default=1700)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--rules", type=json.loads, default={}, help="a record's rules object")
    args = parser.parse_args()
    for opponent in args.opponents:
        ours = Timed(named(args.player, args.effort))
        won, lead = duel(ours, named(opponent), make_rules(args.rules), args.deals, args.seed)
        print(
            f"{args.player} against {opponent}: {won.mean:.1f} ± {won.margin:.1f}% of hands,"
            f" {lead.mean:+.2f} ± {lead.margin:.2f} points a hand,"
            f" {1000 * statistics.fmean(ours.seconds):.1f} ms a move,"
            f" at most {1000 * max(ours.seconds):.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
