"""What each way of ending a hand is worth. The engine's own scoring fills in the tables."""

from functools import lru_cache
from itertools import product
from math import tanh
from typing import NamedTuple

import numpy as np

from bot.ai.search.bitboard import TALLY_BASE
from bot.ai.search.kernels import Array
from bot.engine.rules import Rules
from bot.engine.scoring import award

# In plain wins. The crown is worth having even where a plain win scores nothing, and so is a sweep;
# a trick counts only to tell apart lines that end alike.
_CROWN, _SWEEP, _TRICK = 0.6, 0.15, 0.04


DECIDED, ALL_PLAYED = range(2)  # the stages of a playout


class Stakes(NamedTuple):
    """The worth of each outcome. Each array is indexed by a tally, after the side or stage if it has one."""

    ends: Array  # by stage, whether the tally ends it
    winner: Array
    worth: Array  # once the hand is decided
    promise: Array  # once all the cards are played: a smooth stand-in for the worth, and so a less noisy one


def tally_of(taken: tuple[int, ...]) -> int:
    return sum(tricks * TALLY_BASE**side for side, tricks in enumerate(taken))


@lru_cache(maxsize=128)
def stakes_of(
    rules: Rules, hakem: int, needs: tuple[int, ...], runs: tuple[int, ...], going_on: bool
) -> Stakes:
    size, plain_win = TALLY_BASE**rules.sides, max(min(rules.points.win), 1)
    stakes = Stakes(
        np.zeros((2, size), bool), np.zeros(size, np.int8), *np.zeros((2, rules.sides, size), np.float32)
    )
    for taken in product(range(rules.tricks + 1), repeat=rules.sides):
        if sum(taken) > rules.tricks or not (won := award(rules, hakem, taken, needs, runs, going_on)):
            continue
        leads = [tricks - (sum(taken) - tricks) / (rules.sides - 1) for tricks in taken]
        sweeps = won.kot + (max(taken) == rules.tricks)
        worth = (
            min(won.points, needs[won.winner]) / plain_win
            + _CROWN
            + _SWEEP * sweeps
            + _TRICK * leads[won.winner]
        )
        tally = tally_of(taken)
        stakes.ends[:, tally], stakes.winner[tally] = (True, sum(taken) == rules.tricks), won.winner
        stakes.promise[:, tally] = [2 * tanh(lead / 6) for lead in leads]
        stakes.worth[:, tally] = -worth / (rules.sides - 1)
        stakes.worth[won.winner, tally] = worth
    return stakes
