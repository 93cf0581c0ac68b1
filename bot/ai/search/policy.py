"""The learned policies: tiny networks that score each move of a decision."""

from functools import cache
from pathlib import Path

import numpy as np

from bot.ai.search.features import OWN, ROWS, SHARED, describe
from bot.ai.search.native import WIDTH, Array, Record, compiled, inlined, plus, rectified_dot, row
from bot.ai.search.options import options
from bot.engine.rules import Rules

SKILLED, USUAL = range(2)  # the styles: learned by playing, and learned by watching rules of thumb
OUTPUT = ROWS  # the last row weighs the hidden units
POLICY = np.dtype([("rows", "f4", (ROWS + 1, WIDTH))], align=True)
WEIGHTS = Path(__file__).with_name("weights")
FAMILIES = ("pile", "two", "three", "four")
_CACHE_LINE = 64


def family(rules: Rules) -> str:
    """Names the games that are alike enough to share their policies."""
    return FAMILIES[0 if rules.pile else rules.players - 1]


def blank_policies() -> Array:
    """One policy of each style, placed so that no row straddles a cache line."""
    memory = np.zeros(2 * POLICY.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + 2 * POLICY.itemsize].view(POLICY)


@cache
def policies_of(name: str) -> Array:
    policies = blank_policies()
    with np.load(WEIGHTS / f"{name}.npz") as stored:
        policies["rows"] = stored["steps"] * stored["scales"]
    return policies


@inlined
def score(policy: Record, decision: Record) -> None:
    position = row(policy, decision.shared[0])
    for feature in range(1, SHARED):
        position = plus(position, row(policy, decision.shared[feature]))
    for option in range(decision.size):
        hidden = position
        for feature in range(OWN):
            hidden = plus(hidden, row(policy, decision.own[option, feature]))
        decision.scores[option] = rectified_dot(hidden, row(policy, OUTPUT))


@compiled
def rate(tables: Array, policies: Array, decisions: Array) -> None:
    """Fills in the first decision with the skilled policy's opinion of the first table."""
    describe(tables[0], options(tables[0]), decisions[0])
    score(policies[SKILLED], decisions[0])
