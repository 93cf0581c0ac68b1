"""Measures a change to `expert` against `expert` itself, on duplicate deals of Hokm.

python -m benchmarks.players.ideas exact --tricks 5    # solves the last tricks with every card in sight
python -m benchmarks.players.ideas deaf                # reads nothing into anybody's conventions

Over 600 deals `exact` wins 50.5 ± 0.6% of hands at several times the cost, so it is not used. `deaf` wins
49.6 ± 1.2%; the reading stays, so that a partner's signals are heeded. Dropping the conventions would gain 0.3.
"""

import argparse
from collections import Counter
from functools import lru_cache, partial
from unittest.mock import patch

import numpy as np
from numba import njit

from benchmarks.players.strength import duel, named
from benchmarks.players.styles import Player
from bot.ai import conventions
from bot.ai.reading import Reading
from bot.ai.search.bitboard import SUITED, TALLY_BASE
from bot.ai.search.kernels import Array
from bot.ai.search.stakes import DECIDED, stakes_of, tally_of
from bot.ai.search.trials import Trials
from bot.engine.cards import SUITS, Move
from bot.engine.presets import make_rules
from bot.engine.terms import Phase
from bot.engine.view import SeatView

IMAGINED, SOLVED = 2560, 256  # deals
BEYOND = 99.0  # any worth


@njit
def _solve(
    held: Array,
    trick: Array,
    placed: int,
    turn: int,
    allowed: int,
    trump: int,
    tally: int,
    ends: Array,
    worth: Array,
    floor: float,
    ceiling: float,
) -> float:
    """What the hand is worth to side 0 if all play perfectly, with the seat to move held to `allowed`."""
    if placed == 4:
        best = 0
        for place in range(1, 4):
            same = trick[place] >> 4 == trick[best] >> 4
            if trick[place] > trick[best] if same else trick[place] >> 4 == trump:
                best = place
        turn, trick, placed = (turn + best) % 4, np.empty(4, np.int64), 0
        tally += TALLY_BASE ** (turn % 2)
        if ends[tally]:
            return worth[tally]
    following = held[turn] & SUITED << (trick[0] & ~15) if placed else 0
    cards = (following or held[turn]) & allowed
    for card in range(64):
        if cards >> card & 1 and floor < ceiling:
            held[turn] ^= 1 << card
            trick[placed] = card
            after = _solve(
                held,
                trick,
                placed + 1,
                (turn + 1) % 4,
                np.int64(-1),
                trump,
                tally,
                ends,
                worth,
                floor,
                ceiling,
            )
            held[turn] ^= 1 << card
            floor, ceiling = (floor, min(ceiling, after)) if turn % 2 else (max(floor, after), ceiling)
    return ceiling if turn % 2 else floor


def solved(view: SeatView, held: Array, bits: dict[Move, int], move: Move) -> float:
    """What a move is worth to its player, with the cards lying so."""
    stakes = stakes_of(view.rules, view.hakem, view.needs, view.runs, view.going_on)
    trick = np.array([bits[play.card] for play in view.trick] + [0] * (4 - len(view.trick)))
    now = len(view.trick), view.seat, 1 << bits[move], SUITS.index(view.trump), tally_of(view.taken)
    worth = _solve(held, trick, *now, stakes.ends[DECIDED], stakes.worth[0].astype(float), -BEYOND, BEYOND)
    return -worth if view.seat % 2 else worth


def exact(expert: Player, tricks: int, view: SeatView) -> Move:
    """Of the cards that do best when each imagined deal is solved, `expert`'s own if it is one."""
    usual = expert(view)
    if view.phase is not Phase.PLAY or len(view.hand) > tricks or len(view.legal) == 1:
        return usual
    seat = Reading(view)
    trials = Trials(seat, 1)
    trials.imagine(IMAGINED)
    deals = Counter(map(tuple, trials._draw(SOLVED)["held"]))

    def worth(move: Move) -> float:
        each = (times * solved(view, np.array(held), trials.bits, move) for held, times in deals.items())
        return round(sum(each), 3)

    return conventions.spoken(seat, max(dict.fromkeys([usual, *view.legal]), key=worth))


def deaf(expert: Player, view: SeatView) -> Move:
    with patch.object(conventions, "trust", lambda *_: 0.0):
        return expert(view)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("idea", choices=("exact", "deaf"))
    parser.add_argument("--tricks", type=int, default=5)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=26)
    given = parser.parse_args()
    expert = lru_cache(maxsize=200)(named("expert"))  # a deal goes the same way twice, up to the change
    changed = {"exact": partial(exact, expert, given.tricks), "deaf": partial(deaf, named("expert"))}
    won, lead = duel(changed[given.idea], expert, make_rules({}), given.deals, given.seed)
    print(f"{won.mean:.1f} ± {won.margin:.1f}% of hands, {lead.mean:+.3f} ± {lead.margin:.3f} points a hand")


if __name__ == "__main__":
    main()
