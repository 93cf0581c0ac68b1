"""The arithmetic on a network's hidden units, with all of them in one vector."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types

from bot.ai.search.kernels import Array
from bot.ai.search.lanes import Lanes
from bot.ai.search.native.bridge import inlined, instruction
from bot.ai.search.native.lanes import Vector, folded, summed
from bot.ai.search.units import WIDTH, Units

_HIDDEN = Vector(size=WIDTH)


@instruction
def _row(_: Any, policy: Any, index: Any) -> Any:
    def emit(_: Any, build: Any, __: Any, args: Any) -> Any:
        rows = build.bitcast(args[0], ir.VectorType(ir.IntType(8), WIDTH).as_pointer())
        return build.sext(build.load(build.gep(rows, [args[1]]), align=1), _HIDDEN.llvm)

    return _HIDDEN(policy, types.int64), emit


@inlined
def added(policies: Array, styles: Lanes, features: Any, lane: int) -> Units:
    policy = policies[styles[lane]]
    units = _row(policy, features[0, lane])
    for feature in range(1, len(features)):
        units += _row(policy, features[feature, lane])
    return units


@instruction
def balance(_: Any, units: Any) -> Any:
    def emit(_: Any, build: Any, __: Any, args: Any) -> Any:
        return summed(build, folded(build, args[0], build.sub))

    return types.int16(_HIDDEN), emit
