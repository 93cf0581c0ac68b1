"""The learned policies: tiny networks, in whole numbers, that score each move of a decision."""

from functools import cache
from pathlib import Path

import numpy as np

from bot.ai.search.batch import Batch, batch_of, fill, store
from bot.ai.search.bitboard import TABLE
from bot.ai.search.features import DECISION, ROWS, describe
from bot.ai.search.kernels import Array, Kernel, called, inlined
from bot.ai.search.lanes import Lanes, alike, at_least, each, lanes, value_in
from bot.ai.search.options import options
from bot.ai.search.units import WIDTH, Units, added, balance
from bot.engine.rules import Rules

# The styles: learned by playing, by watching rules of thumb, by playing with some unseen cards guessed right,
# and by watching the search itself.
SKILLED, USUAL, SHREWD, EXPERT = range(4)
UNIT = 128  # a score this much higher makes a move e times as likely
POLICY = np.dtype([("rows", "i1", (ROWS, WIDTH))], align=True)
WEIGHTS = Path(__file__).with_name("weights")
FAMILIES = ("pile", "two", "three", "four")
_CACHE_LINE = 64


def family(rules: Rules) -> str:
    """Names the games that are alike enough to share their policies."""
    return FAMILIES[0 if rules.pile else rules.players - 1]


def blank_policies(styles: int = 2) -> Array:
    """Policies of zeros, aligned so that every row starts a cache line."""
    memory = np.zeros(styles * POLICY.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + styles * POLICY.itemsize].view(POLICY)


@cache
def policies_of(name: str) -> Array:
    with np.load(WEIGHTS / f"{name}.npz") as stored:
        rows = stored["rows"]
    policies = blank_policies(len(rows))
    policies["rows"] = rows
    return policies


@inlined
def hidden_units(
    policies: Array, styles: Lanes, decision: Batch, lane: int, option: int, shared: Units
) -> Units:
    """The network's one hidden layer: the position's rows of weights plus the move's, with negatives cut off."""
    return at_least(shared + added(policies, styles, decision.own[option], lane), 0)


@called
def score(policies: Array, styles: Lanes, decision: Batch) -> None:
    """Scores the moves of each lane that has a choice, by the policy of that lane's style."""
    sizes = decision.size
    for lane in alike(sizes):
        size = value_in(sizes, lane)
        if size > 1:
            shared = added(policies, styles, decision.shared, lane)
            for option in each(size):
                units = hidden_units(policies, styles, decision, lane, option, shared)
                decision.scores[option, lane] = balance(units)


@Kernel
def rate(tables: Array, policies: Array, rated: Array) -> int:
    """Puts one table's options in the rows of `rated`, each with the skilled policy's score. Returns how many."""
    table, decision = batch_of(TABLE), batch_of(DECISION)
    fill(table, tables, 0)
    size = describe(table, options(table), decision)
    score(policies, lanes(SKILLED), decision)
    for option in range(size):
        store(decision.moves[option], rated[option, :1], 0)
        store(decision.scores[option], rated[option, 1:], 0)
    return size
