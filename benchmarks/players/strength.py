"""Measures one player against another on duplicate deals: each deal is played once from every side.

python -m benchmarks.players.strength expert normal --deals 500 --rules '{"preset": "satat"}'
python -m benchmarks.players.strength expert expert@e078b3c
python -m benchmarks.players.strength expert bully --partner bully
"""

import argparse
import json
import runpy
import statistics
import time
from collections.abc import Sequence
from inspect import signature
from typing import NamedTuple

from benchmarks.players.opponents import OPPONENTS
from benchmarks.players.past import players_at
from benchmarks.players.styles import Player
from bot import ai
from bot.engine.cards import Move
from bot.engine.match import Match
from bot.engine.presets import make_rules
from bot.engine.rules import Rules
from bot.engine.shuffle import Shuffle
from bot.engine.view import SeatView

NAMES = f"{', '.join([*ai.Level, *OPPONENTS])}, LEVEL@COMMIT, or the path of a module"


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


def play_hand(rules: Rules, shuffle: Shuffle, by_seat: Sequence[Player]) -> Match:
    match = Match(rules, 0)
    while not match.outcomes:
        if match.turn is None:
            match = match.deal(shuffle.deal(len(match.hands) + 1, rules))
        else:
            match = match.play(by_seat[match.turn](match.view(match.turn)))
    return match


def play_deal(
    ours: Player, theirs: Player, rules: Rules, seed: int, deal: int, partner: Player | None = None
) -> list[Match]:
    """The deal with `ours` on each side in turn. Beside a partner, it changes seats from deal to deal."""
    team = [ours, partner or ours][:: -1 if deal % 2 else 1]
    return [
        play_hand(
            rules,
            Shuffle(f"{seed}:{deal}"),
            [team[seat // 2] if rules.side(seat) == side else theirs for seat in range(rules.players)],
        )
        for side in range(rules.sides)
    ]


def scores(by_side: Sequence[Match]) -> tuple[float, float]:
    """The percentage of a deal's hands that were won, and the lead in points a hand over each other side."""
    ends = [
        (match.outcomes[0].winner == side, match.outcomes[0].points) for side, match in enumerate(by_side)
    ]
    return (
        statistics.fmean(100 * won for won, _ in ends),
        statistics.fmean(points if won else -points / (len(ends) - 1) for won, points in ends),
    )


def duel(
    ours: Player, theirs: Player, rules: Rules, deals: int, seed: int, partner: Player | None = None
) -> tuple[Estimate, Estimate]:
    results = [scores(play_deal(ours, theirs, rules, seed, deal, partner)) for deal in range(deals)]
    return Estimate.of([won for won, _ in results]), Estimate.of([lead for _, lead in results])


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


def named(
    name: str, effort: float = 1.0, *, numba: bool = True, partner: str = "", rivals: str = ""
) -> Player:
    """As at a table, the player is told which other seats are `expert`'s, if their names are given."""
    level, _, commit = name.partition("@")
    if level not in tuple(ai.Level):
        return OPPONENTS[name] if name in OPPONENTS else from_file(name)
    players = players_at(commit) if commit else ai
    if level == ai.Level.EXPERT and numba and not players.warm_up():
        raise SystemExit("the full search needs numba; --no-numba measures the light one")
    if "experts" not in signature(players.choose).parameters:
        return lambda view: players.choose(view, players.Level(level), 1, effort)

    def move(view: SeatView) -> Move:
        side = view.rules.side
        names = [partner if side(seat) == side(view.seat) else rivals for seat in range(view.rules.players)]
        experts = [seat for seat, one in enumerate(names) if one.partition("@")[0] == ai.Level.EXPERT]
        return players.choose(view, players.Level(level), 1, effort, experts=experts)

    return move


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures one player against another on duplicate deals.")
    parser.add_argument("player", help=NAMES)
    parser.add_argument("opponents", nargs="+", help="likewise")
    parser.add_argument("--partner", help="likewise; by default, the player again")
    parser.add_argument("--deals", type=int, default=1700)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--no-numba", action="store_true", help="as on a host that has only numpy")
    parser.add_argument("--untold", action="store_true", help="nobody is told which seats are `expert`'s")
    parser.add_argument("--rules", type=json.loads, default={}, help="a record's rules object")
    args = parser.parse_args()
    rules = make_rules(args.rules)
    if args.partner and rules.sides == rules.players:
        parser.error("this game has no partners")
    for opponent in args.opponents:
        company = {} if args.untold else {"partner": args.partner or args.player, "rivals": opponent}
        ours = Timed(named(args.player, args.effort, numba=not args.no_numba, **company))
        theirs = named(opponent, partner="" if args.untold else opponent, rivals=company.get("partner", ""))
        won, lead = duel(ours, theirs, rules, args.deals, args.seed, args.partner and named(args.partner))
        print(
            f"{args.player} against {opponent}: {won.mean:.1f} ± {won.margin:.1f}% of hands,"
            f" {lead.mean:+.2f} ± {lead.margin:.2f} points a hand,"
            f" {1000 * statistics.fmean(ours.seconds):.1f} ms a move,"
            f" at most {1000 * max(ours.seconds):.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
