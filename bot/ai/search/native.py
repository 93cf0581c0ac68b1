"""The bridge to numba: decorators, and the processor's bit and vector instructions."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

# A numpy record. Compiled code passes one as a bare pointer, where an array costs a reference count.
Record: TypeAlias = Any
Array: TypeAlias = Any
_F = TypeVar("_F", bound=Callable[..., Any])

# numba's own annotations reject some of its options, and every call of an intrinsic.
_jit: Any = partial(numba.njit, error_model="numpy")
_instruction: Callable[[Any], Callable[..., Any]] = intrinsic

WIDTH = 32  # the numbers in a vector, and so the hidden units of a policy

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, WIDTH)


def inlined(function: _F) -> _F:
    return cast(_F, _jit(forceinline=True, no_cfunc_wrapper=True)(function))


def compiled(function: _F) -> _F:
    """For what Python calls: releases the GIL, and is kept on disk once a cache folder is named."""
    cache = bool(vars(numba.config)["CACHE_DIR"])
    return cast(_F, _jit(nogil=True, cache=cache, no_cfunc_wrapper=True)(function))


class _Vector(numba.types.Type):
    def __init__(self) -> None:
        super().__init__("vector")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)  # type: ignore[no-untyped-call]


_vector, _int = _Vector(), numba.int64


@_instruction
def count(_: Any, bits: Any) -> Any:
    return _int(_int), lambda _, build, __, args: build.ctpop(args[0])


@_instruction
def lowest(_: Any, bits: Any) -> Any:
    """The place of the lowest set bit; 64 if there is none."""
    return _int(_int), lambda _, build, __, args: build.cttz(args[0], cgutils.false_bit)


@_instruction
def highest(_: Any, bits: Any) -> Any:
    """The place of the highest set bit; -1 if there is none."""

    def emit(_: Any, build: Any, __: Any, args: Any) -> Any:
        return build.sub(args[0].type(63), build.ctlz(args[0], cgutils.false_bit))

    return _int(_int), emit


@_instruction
def row(_: Any, record: Any, index: Any) -> Any:
    """One row of a record that holds nothing but rows of WIDTH floats."""

    def emit(_: Any, build: Any, __: Any, args: Any) -> Any:
        return build.load(build.gep(build.bitcast(args[0], _VECTOR.as_pointer()), [args[1]]), align=4)

    return _vector(record, _int), emit


@_instruction
def plus(_: Any, first: Any, second: Any) -> Any:
    return _vector(_vector, _vector), lambda _, build, __, args: build.fadd(*args)


@_instruction
def rectified_dot(_: Any, hidden: Any, weights: Any) -> Any:
    """The sum of max(hidden, 0) * weights, added in the same order on every processor."""

    def emit(_: Any, build: Any, __: Any, args: Any) -> Any:
        zero = ir.Constant(_VECTOR, None)
        terms = build.fmul(build.select(build.fcmp_ordered(">", args[0], zero), args[0], zero), args[1])
        while half := terms.type.count // 2:
            halves = (ir.VectorType(_INDEX, half)(list(range(at, at + half))) for at in (0, half))
            terms = build.fadd(*(build.shuffle_vector(terms, terms, places) for places in halves))
        return build.extract_element(terms, _INDEX(0))

    return numba.float32(_vector, _vector), emit


@inlined
def scrambled(number: int) -> int:
    """32 random bits that depend on `number` alone, so that threads share no generator."""
    number *= 0x2545F4914F6CDD1D
    number ^= (number >> 32) & 0xFFFFFFFF
    return (number * 0x5851F42D4C957F2D >> 32) & 0xFFFFFFFF
