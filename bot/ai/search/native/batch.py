"""Batches for compiled code: 32 records side by side on the stack, with each field as a vector."""

import operator
from collections.abc import Callable
from math import prod
from typing import Any

from numba import types
from numba.core import imputils
from numba.core.typing import templates
from numba.extending import models, register_model

from bot.ai.search.batch import Batch
from bot.ai.search.kernels import Array, Record
from bot.ai.search.lanes import LANES, Lanes
from bot.ai.search.native.bridge import Decorator, called, code, inlined, instruction, lowers_call, types_call
from bot.ai.search.native.lanes import CARDS, INTEGERS, Vector, chosen, compare, lanes, widened, with_lane

_CACHE_LINE = 64
_lowers_get: Callable[..., Decorator] = imputils.lower_getattr_generic
_lowers_set: Callable[..., Decorator] = imputils.lower_setattr_generic


class _Batch(types.Type):
    def __init__(self, record: Any) -> None:
        self.record = record
        super().__init__(f"batch of {record}")


class _Field(types.Type):
    """An array in a batch."""

    def __init__(self, kind: Any, shape: tuple[int, ...]) -> None:
        self.kind, self.shape = kind, shape
        super().__init__(f"field of {shape} {kind}")


register_model(_Batch)(models.OpaqueModel)
register_model(_Field)(models.OpaqueModel)


def _read_as(kind: Any) -> Any:
    if isinstance(kind, types.NestedArray):
        return _Field(kind.dtype, kind.shape)
    if kind == types.uint16:
        return types.int16
    return CARDS if kind == types.int64 else Vector(kind)


def _pointer(context: Any, build: Any, start: Any, offset: Any, kind: Any) -> Any:
    return code.pointer_add(build, start, offset, context.get_value_type(kind).as_pointer())


@templates.infer_getattr
class _Attributes(templates.AttributeTemplate):
    key = _Batch

    def generic_resolve(self, batch: _Batch, name: str) -> Any:  # type: ignore[override]
        return _read_as(batch.record.typeof(name))


@_lowers_get(_Batch)
def _get(context: Any, build: Any, batch: _Batch, start: Any, name: str) -> Any:
    kind, offset = _read_as(batch.record.typeof(name)), LANES * batch.record.offset(name)
    if isinstance(kind, _Field):
        return code.pointer_add(build, start, offset)
    return build.load(_pointer(context, build, start, offset, kind), align=2)


@_lowers_set(_Batch)
def _set(context: Any, build: Any, signature: Any, args: Any, name: str) -> None:
    record = signature.args[0].record
    kind = _read_as(record.typeof(name))
    place = _pointer(context, build, args[0], LANES * record.offset(name), kind)
    build.store(widened(context, build, args[1], signature.args[1], kind), place, align=2)


def _item(field: _Field, index: Any) -> Any:
    if len(field.shape) > 1 and isinstance(index, types.Integer):
        return _Field(field.kind, field.shape[1:])
    vector = _read_as(field.kind)
    return vector.kind if isinstance(index, types.BaseTuple) and len(index) > len(field.shape) else vector


types_call(operator.getitem)(lambda _: lambda of, index: _item(of, index) if isinstance(of, _Field) else None)
types_call(operator.setitem)(
    lambda _: lambda of, index, value: types.none if isinstance(of, _Field) else None
)
types_call(len)(lambda _: lambda of: types.int64 if isinstance(of, _Field) else None)
lowers_call(len, _Field)(lambda _, __, signature, ___: code.intp_t(signature.args[0].shape[0]))


def _places(context: Any, build: Any, signature: Any, args: Any) -> list[Any]:
    """The pointer to an item. Where the index differs by lane, one to each item that it could name."""
    field, index = signature.args[:2]
    item, size = _item(field, index), LANES * field.kind.bitwidth // 8
    if index == INTEGERS:
        return [_pointer(context, build, args[0], size * at, item) for at in range(field.shape[0])]
    several = isinstance(index, types.BaseTuple)
    numbers = zip(code.unpack_tuple(build, args[1]), index, strict=True) if several else [(args[1], index)]
    strides = [size * prod(field.shape[axis + 1 :]) for axis in range(len(field.shape))] + [size // LANES]
    start = args[0]
    for (number, kind), stride in zip(numbers, strides, strict=False):
        number = context.cast(build, number, kind, types.int64)
        start = build.gep(start, [build.mul(number, number.type(stride))])
    return [_pointer(context, build, start, 0, item)]


@lowers_call(operator.getitem, _Field, types.Any)
def _get_item(context: Any, build: Any, signature: Any, args: Any) -> Any:
    places = _places(context, build, signature, args)
    if isinstance(signature.return_type, _Field):
        return build.bitcast(places[0], code.voidptr_t)
    items = [build.load(place, align=2) for place in places]
    if signature.args[1] != INTEGERS:
        return items[0]
    index = widened(context, build, args[1], INTEGERS, Vector(size=signature.return_type.size))
    return chosen(build, index, items)


@lowers_call(operator.setitem, _Field, types.Any, types.Any)
def _set_item(context: Any, build: Any, signature: Any, args: Any) -> Any:
    item, places = _item(*signature.args[:2]), _places(context, build, signature, args)
    if not isinstance(item, Vector):
        build.store(context.cast(build, args[2], signature.args[2], item), places[0], align=2)
        return context.get_dummy_value()
    value = widened(context, build, args[2], signature.args[2], item)
    if signature.args[1] != INTEGERS:
        build.store(value, places[0], align=2)
        return context.get_dummy_value()
    index = widened(context, build, args[1], INTEGERS, Vector(size=item.size))
    for number, place in enumerate(places):
        named = compare(build, "==", index, index.type([number] * item.size))
        build.store(build.select(named, value, build.load(place, align=2)), place, align=2)
    return context.get_dummy_value()


@instruction
def batch_of(_: Any, dtype: Any) -> Any:
    """Records of zeros on the stack. They last until the calling function returns."""

    def emit(context: Any, build: Any, *_: Any) -> Any:
        size = LANES * dtype.dtype.size
        with build.goto_entry_block():
            start = build.alloca(code.int8_t, size)
            start.align = _CACHE_LINE
        code.memset(build, start, code.intp_t(size), 0)
        return start

    return _Batch(dtype.dtype)(dtype), emit


def _transfer(inwards: bool) -> Any:
    """Copies between a lane and a record, two bytes at a time. The record holds no floats."""

    def transfer(_: Any, batch: Any, lane: Any, record: Any) -> Any:
        def emit(context: Any, build: Any, _: Any, args: Any) -> Any:
            column = build.gep(_pointer(context, build, args[0], 0, types.int16), [args[1]])
            row = _pointer(context, build, args[2], 0, types.int16)
            for word in range(record.size // 2):
                ends = [code.gep(build, column, LANES * word), code.gep(build, row, word)]
                build.store(build.load(ends[inwards]), ends[not inwards])
            return context.get_dummy_value()

        return types.none(batch, types.int64, batch.record), emit

    return instruction(transfer)


put, take = _transfer(True), _transfer(False)


@inlined
def batches(records: Array) -> range:
    return range(0, len(records), LANES)


@inlined
def size_of(records: Array, first: int) -> int:
    return min(LANES, len(records) - first)


@called
def fill(batch: Batch, records: Array, first: int) -> None:
    """Any lanes left over repeat the last record."""
    for lane in range(LANES):
        put(batch, lane, records[min(first + lane, len(records) - 1)])


@called
def empty_into(batch: Batch, records: Array, first: int) -> None:
    for lane in range(size_of(records, first)):
        take(batch, lane, records[first + lane])


@inlined
def load(numbers: Array, first: int) -> Lanes:
    values = lanes(0)
    for lane in range(LANES):
        values = with_lane(values, lane, numbers[min(first + lane, len(numbers) - 1)])
    return values


@inlined
def store(values: Lanes, numbers: Array, first: int) -> None:
    for lane in range(size_of(numbers, first)):
        numbers[first + lane] = values[lane]


@inlined
def only(records: Array) -> Record:
    return records[0]
