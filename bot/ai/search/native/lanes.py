"""Vectors for compiled code, so that one instruction works on 32 deals, each in its own lane.

Python's operators work lane by lane, and a comparison gives 0 or 1. A number stands for itself in every lane.
LLVM picks the processor's widest instructions, and the results are the same on all of them.
"""

import operator
from collections.abc import Callable
from itertools import product
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import models, register_model

from bot.ai.search.kernels import Array
from bot.ai.search.lanes import LANES, Cards, Lanes
from bot.ai.search.native.bridge import code, inlined, instruction, lowers_call, types_call

_KINDS = {types.int16: ir.IntType(16), types.float32: ir.FloatType(), types.float64: ir.DoubleType()}
_INDEX, _WORD = ir.IntType(32), ir.IntType(64)


class Vector(types.Type):
    """The numba type of an LLVM vector."""

    def __init__(self, kind: Any = types.int16, size: int = LANES) -> None:
        self.kind, self.size, self.llvm = kind, size, ir.VectorType(_KINDS[kind], size)
        super().__init__(f"{size} x {kind}")

    def __reduce__(self) -> Any:
        return Vector, (self.kind, self.size)


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.llvm)  # type: ignore[no-untyped-call]


INTEGERS, CARDS = Vector(), Vector(size=4 * LANES)


def _common(*operands: Any) -> Vector:
    """The type of a result: the longest vector, of the widest kind. A plain float counts as 32 bits."""
    vectors = [each for each in operands if isinstance(each, Vector)]
    kinds = [vector.kind for vector in vectors]
    kinds += [types.float32 if isinstance(each, types.Float) else types.int16 for each in operands]
    return Vector(max(kinds, key=list(_KINDS).index), max((each.size for each in vectors), default=LANES))


def _shuffled(build: Any, value: Any, places: Any) -> Any:
    return build.shuffle_vector(value, value, ir.VectorType(_INDEX, len(places))(list(places)))


def widened(context: Any, build: Any, value: Any, given: Any, wanted: Vector) -> Any:
    """Converts a number or a vector, and repeats it to the length wanted."""
    if not isinstance(given, Vector):
        number = context.cast(build, value, given, wanted.kind)
        return _shuffled(build, build.insert_element(wanted.llvm(None), number, _INDEX(0)), [0] * wanted.size)
    if given.size != wanted.size:
        value = _shuffled(build, value, [place % given.size for place in range(wanted.size)])
    if given.kind == wanted.kind:
        return value
    return (build.sitofp if given.kind == types.int16 else build.fpext)(value, wanted.llvm)


def _alike(context: Any, build: Any, signature: Any, args: Any) -> list[Any]:
    common = _common(*signature.args)
    return [widened(context, build, *each, common) for each in zip(args, signature.args, strict=True)]


def _is_whole(value: Any) -> bool:
    return isinstance(value.type.element, ir.IntType)


def _all(like: Any, number: int) -> Any:
    return like.type([number] * like.type.count)


def compare(build: Any, sign: str, first: Any, second: Any) -> Any:
    return (build.icmp_signed if _is_whole(first) else build.fcmp_ordered)(sign, first, second)


def _arithmetic(name: str) -> Callable[..., Any]:
    return lambda build, first, second: getattr(build, name if _is_whole(first) else f"f{name}")(
        first, second
    )


def _shift(name: str) -> Callable[..., Any]:
    return lambda build, bits, places: getattr(build, name)(bits, build.and_(places, _all(places, 15)))


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda build, first, second: build.zext(
        compare(build, sign, first, second), Vector(size=first.type.count).llvm
    )


def _define(function: Any, emit: Callable[..., Any], kind: Any = None) -> None:
    def typer(first: Any, second: Any) -> Vector | None:
        if not isinstance(first, Vector) and not isinstance(second, Vector):
            return None
        common = _common(first, second)
        return Vector(kind or common.kind, common.size)

    types_call(function)(lambda _: typer)
    for pair in product((Vector, types.Number, types.Boolean), repeat=2):
        if Vector in pair:
            lowers_call(function, *pair)(
                lambda context, build, *call: emit(build, *_alike(context, build, *call))
            )


for _name, _emit in {
    **{name: _arithmetic(name) for name in ("add", "sub", "mul")},
    "truediv": _arithmetic("div"),
    "and": ir.IRBuilder.and_,
    "or": ir.IRBuilder.or_,
    "xor": ir.IRBuilder.xor,
    "lshift": _shift("shl"),
    "rshift": _shift("lshr"),  # fills with zeros
}.items():
    _define(getattr(operator, f"__{_name}__"), _emit)
    _define(getattr(operator, f"__i{_name}__"), _emit)
for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _name), _comparison(_sign), types.int16)

types_call(operator.invert)(lambda _: lambda bits: bits if isinstance(bits, Vector) else None)
lowers_call(operator.invert, Vector)(lambda _, build, __, args: build.xor(args[0], _all(args[0], -1)))


def chosen(build: Any, index: Any, choices: list[Any]) -> Any:
    """In each lane, the choice that `index` names there; 0 if it names none."""
    result = choices[0].type(None)
    for number, choice in enumerate(choices):
        result = build.select(compare(build, "==", index, _all(index, number)), choice, result)
    return result


@types_call(operator.getitem)
def _type_item(_: Any) -> Any:
    """`cards[suit]`, where the suit may differ from lane to lane, and `lanes[lane]`."""

    def typer(vector: Any, index: Any) -> Any:
        if isinstance(vector, Vector):
            return INTEGERS if vector == CARDS else vector.kind
        return None

    return typer


@lowers_call(operator.getitem, Vector, types.Any)
def _item(context: Any, build: Any, signature: Any, args: Any) -> Any:
    if signature.args[0] != CARDS:
        return build.extract_element(*args)
    suits = [_shuffled(build, args[0], range(at, at + LANES)) for at in range(0, CARDS.size, LANES)]
    return chosen(build, widened(context, build, args[1], signature.args[1], INTEGERS), suits)


@instruction
def lanes(_: Any, number: Any) -> Any:
    """The number in every lane."""
    return _common(number)(number), lambda *call: _alike(*call)[0]


@instruction
def suits(_: Any) -> Any:
    """Shaped like Cards, with each suit's number in its place."""
    return CARDS(), lambda *_: CARDS.llvm([place // LANES for place in range(CARDS.size)])


@instruction
def where(_: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    result = _common(condition, then, otherwise)

    def emit(context: Any, build: Any, signature: Any, args: Any) -> Any:
        test = widened(context, build, args[0], signature.args[0], Vector(size=result.size))
        choices = (widened(context, build, args[at], signature.args[at], result) for at in (1, 2))
        return build.select(compare(build, "!=", test, test.type(None)), *choices)

    return result(condition, then, otherwise), emit


def _bound(sign: str) -> Callable[..., Any]:
    def bounded(_: Any, value: Any, limit: Any) -> Any:
        def emit(context: Any, build: Any, *call: Any) -> Any:
            both = _alike(context, build, *call)
            return build.select(compare(build, sign, *both), *both)

        return _common(value, limit)(value, limit), emit

    return instruction(bounded)


at_most, at_least = _bound("<"), _bound(">")


def _bit_count(name: str, *flags: Any) -> Callable[..., Any]:
    def counted(_: Any, bits: Any) -> Any:
        def emit(_: Any, build: Any, __: Any, args: Any) -> Any:
            shape = ir.FunctionType(bits.llvm, [bits.llvm, *(flag.type for flag in flags)])
            function = code.get_or_insert_function(build.module, shape, f"llvm.{name}.v{bits.size}i16")
            return build.call(function, [*args, *flags])

        return bits(bits), emit

    return instruction(counted)


count, _leading_zeros = _bit_count("ctpop"), _bit_count("ctlz", code.false_bit)
lowest = _bit_count("cttz", code.false_bit)  # the place of the lowest set bit; 16 if there is none


@inlined
def highest(bits: Lanes) -> Lanes:
    """The place of the highest set bit; -1 if there is none."""
    return 15 - _leading_zeros(bits)


@inlined
def any_of(cards: Cards) -> Lanes:
    return cards[0] | cards[1] | cards[2] | cards[3] != 0


@inlined
def first_of(cards: Cards) -> Lanes:
    suit = where(cards[0], 0, where(cards[1], 1, where(cards[2], 2, 3)))
    return 16 * suit + lowest(cards[suit])


@inlined
def flag(condition: Lanes) -> Lanes:
    return condition


@instruction
def anywhere(_: Any, values: Any) -> Any:
    def emit(_: Any, build: Any, __: Any, args: Any) -> Any:
        flags = build.bitcast(compare(build, "!=", args[0], args[0].type(None)), ir.IntType(LANES))
        return build.icmp_unsigned("!=", flags, flags.type(0))

    return types.boolean(values), emit


@instruction
def with_lane(_: Any, values: Any, lane: Any, number: Any) -> Any:
    """A copy of the vector, with this number in one lane."""
    return values(values, types.int64, values.kind), lambda _, build, __, args: build.insert_element(
        args[0], args[2], args[1]
    )


@instruction
def _zeros_like(_: Any, array: Any) -> Any:
    vector = Vector(array.dtype) if isinstance(array.dtype, types.Float) else INTEGERS
    return vector(array), lambda *_: vector.llvm(None)


@inlined
def look_up(array: Array, index: Lanes) -> Lanes:
    found = _zeros_like(array)
    for lane in range(LANES):
        found = with_lane(found, lane, array[index[lane]])
    return found


@inlined
def each(size: int) -> range:
    return range(size)


@inlined
def alike(_: Lanes) -> range:
    return range(LANES)


@inlined
def value_in(values: Lanes, lane: int) -> int:
    return int(values[lane])


def folded(build: Any, terms: Any, combine: Callable[..., Any]) -> Any:
    """The first half of a vector, combined with the second."""
    half = terms.type.count // 2
    return combine(*(_shuffled(build, terms, range(at, at + half)) for at in (0, half)))


def summed(build: Any, terms: Any) -> Any:
    while terms.type.count > 1:
        terms = folded(build, terms, build.add if _is_whole(terms) else build.fadd)
    return build.extract_element(terms, _INDEX(0))


@instruction
def total(_: Any, terms: Any) -> Any:
    """The sum over the lanes, added in the same order on every processor."""
    return terms.kind(terms), lambda _, build, __, args: summed(build, args[0])


@inlined
def uniform(seed: int, first: int, _: int) -> Lanes:
    return _uniform(seed + 2 * first)


@instruction
def _uniform(_: Any, seed: Any) -> Any:
    floats, words = Vector(types.float32), ir.VectorType(_INDEX, LANES)

    def emit(_: Any, build: Any, __: Any, args: Any) -> Any:
        mixed = build.trunc(build.lshr(build.mul(args[0], _WORD(0x2545F4914F6CDD1D)), _WORD(32)), _INDEX)
        bits = _shuffled(build, build.insert_element(words(None), mixed, _INDEX(0)), [0] * LANES)
        bits = build.add(bits, words([0x3C6EF35F * lane % 2**31 for lane in range(LANES)]))
        for factor in (0x7FEB352D, 0x46CA68B5):
            bits = build.mul(build.xor(bits, build.lshr(bits, _all(bits, 15))), _all(bits, factor))
        fraction = build.sitofp(build.lshr(bits, _all(bits, 12)), floats.llvm)
        return build.fmul(fraction, floats.llvm([2.0**-20] * LANES))

    return floats(types.int64), emit
