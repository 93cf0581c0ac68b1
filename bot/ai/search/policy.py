"""The learned policies: tiny networks, in whole numbers, that score each move of a decision."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types

from bot.ai.search.batch import Batch, batch_of, fill
from bot.ai.search.bitboard import TABLE
from bot.ai.search.features import DECISION, OWN, ROWS, SHARED, describe
from bot.ai.search.lanes import Lanes, Vector, at_least, first_lane, folded, lanes, summed, which
from bot.ai.search.native import Array, Record, called, compiled, inlined, instruction
from bot.ai.search.options import options
from bot.engine.rules import Rules

SKILLED, USUAL = range(2)  # the styles: learned by playing, and learned by watching rules of thumb
WIDTH = 64  # hidden units: the first half speak for a move, and the rest against it
UNIT = 128  # a score this much higher makes a move e times as likely
POLICY = np.dtype([("rows", "i1", (ROWS, WIDTH))], align=True)
WEIGHTS = Path(__file__).with_name("weights")
FAMILIES = ("pile", "two", "three", "four")
_CACHE_LINE = 64
_HIDDEN = Vector(size=WIDTH)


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
    policies = blank_policies()
    with np.load(WEIGHTS / f"{name}.npz") as stored:
        policies["rows"] = stored["rows"]
    return policies


@instruction
def _row(_: Any, policy: Any, index: Any) -> Any:
    def emit(_: Any, build: Any, __: Any, args: Any) -> Any:
        rows = build.bitcast(args[0], ir.VectorType(ir.IntType(8), WIDTH).as_pointer())
        return build.sext(build.load(build.gep(rows, [args[1]]), align=1), _HIDDEN.llvm)

    return _HIDDEN(policy, types.int64), emit


@instruction
def _balance(_: Any, units: Any) -> Any:
    """The sum of the first half, less that of the second."""

    def emit(_: Any, build: Any, __: Any, args: Any) -> Any:
        return summed(build, folded(build, args[0], build.sub))

    return types.int16(_HIDDEN), emit


@inlined
def shared_units(policy: Record, decision: Batch, lane: int) -> Lanes:
    units = _row(policy, decision.shared[0, lane])
    for feature in range(1, SHARED):
        units += _row(policy, decision.shared[feature, lane])
    return units


@inlined
def hidden_units(policy: Record, decision: Batch, lane: int, option: int, shared: Lanes) -> Lanes:
    for feature in range(OWN):
        shared += _row(policy, decision.own[option, feature, lane])
    return at_least(shared, 0)


@called
def score(policies: Array, styles: Lanes, decision: Batch) -> None:
    """Scores the moves of each lane that has a choice, by the policy of that lane's style."""
    sizes = decision.size
    waiting = which(sizes > 1)
    while waiting:
        lane = first_lane(waiting)
        waiting &= waiting - 1
        policy = policies[styles[lane]]
        shared = shared_units(policy, decision, lane)
        for option in range(sizes[lane]):
            decision.scores[option, lane] = _balance(hidden_units(policy, decision, lane, option, shared))


@compiled
def rate(tables: Array, policies: Array) -> list[tuple[int, float]]:
    """The first table's options, each with the skilled policy's score."""
    table, decision = batch_of(TABLE), batch_of(DECISION)
    fill(table, tables[:1], 0)
    size = describe(table, options(table), decision)
    score(policies, lanes(SKILLED), decision)
    return [(decision.moves[option, 0], decision.scores[option, 0] / UNIT) for option in range(size)]
