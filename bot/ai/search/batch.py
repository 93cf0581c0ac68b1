"""A batch is many records side by side, so that a kernel reads each field with one record in each lane.

A field of type `i8` reads as Cards, and `i2`, `f4` or `f8` as Lanes. `u2` is the same in every record, and reads
as a number. The index of an array may differ from lane to lane; one index more names lanes.
`native/batch.py` has the same names for the compiler.
"""

from functools import cache
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np

from bot.ai.search.kernels import Array, Record
from bot.ai.search.lanes import BySuit, Lanes, chosen, masks

Batch: TypeAlias = Any
_MOST_LANES = 1024  # more would save little time, and the network's sums would take megabytes
_CARDS, _NUMBER = np.dtype("i8"), np.dtype("u2")
_SUIT_SHIFTS = np.arange(0, 64, 16)[:, None]


class _Field:
    """An array in a batch. Its last axis is the lanes, and has length 1 for as long as they are all the same."""

    def __init__(self, dtype: np.dtype[Any]) -> None:
        self._of_cards = dtype.base == _CARDS
        shape, kind = ((*dtype.shape, 4), np.int16) if self._of_cards else (dtype.shape, dtype.base)
        self.items: Array = np.zeros((*shape, 1), kind)

    def __array__(self, *_: Any, **__: Any) -> Array:
        return self.items

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, np.ndarray):
            item = chosen(self.items if index.ndim == 1 else self.items[:, None], self._masks(index))
        elif isinstance(index, np.integer) and not 0 <= index < len(self.items):
            item = np.zeros_like(self.items[0])
        else:
            item = self.items[index]
        if self._of_cards:
            return item.view(BySuit)
        return item[0] if item.shape == (1,) else item

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, np.ndarray):
            changed = (self.items ^ np.asarray(value)) & self._masks(index)
            self.items = (self.items ^ changed).astype(np.int16, copy=False)
        elif not isinstance(index, np.integer) or 0 <= index < len(self.items):
            if isinstance(value, np.ndarray) and self.items.shape[-1] == 1:
                self.items = self.items.repeat(value.shape[-1], -1)
            self.items[index] = value

    def _masks(self, index: Array) -> Array:
        named = masks(index)[: len(self.items)]
        return named[:, None] if self._of_cards else named


class _Batch:
    """Holds each field as an attribute. Assigning to one converts the value to its type, and copies it."""

    dtype: np.dtype[Any]

    def __init__(self, dtype: np.dtype[Any]) -> None:
        vars(self)["dtype"] = dtype
        for name, kind in _fields(dtype).items():
            if kind.ndim:
                vars(self)[name] = _Field(kind)
            else:
                setattr(self, name, 0)

    def __setattr__(self, name: str, value: Any) -> None:
        kind = _fields(self.dtype)[name]
        if kind == _CARDS:
            value = (value if np.ndim(value) == 2 else np.full((4, 1), value)).astype(np.int16).view(BySuit)
        else:
            value = int(value) if kind == _NUMBER else _simplest(np.array(value, kind))
        vars(self)[name] = value


def _simplest(values: Array) -> Lanes:
    """A scalar if every lane has the same value, as the rules' own state often does. It saves much work."""
    return values if np.count_nonzero(values != (first := values.flat[0])) else first


@cache
def _fields(dtype: np.dtype[Any]) -> dict[str, np.dtype[Any]]:
    return {name: dtype[name] for name in dtype.names or ()}


def batch_of(dtype: np.dtype[Any]) -> Batch:
    """Records of zeros."""
    return _Batch(dtype)


def batches(records: Array) -> range:
    """The index at which each batch of these records starts."""
    return range(0, len(records), _MOST_LANES)


def size_of(records: Array, first: int) -> int:
    """The number of records in the batch that starts at `first`."""
    return min(_MOST_LANES, len(records) - first)


def fill(batch: Batch, records: Array, first: int) -> None:
    """Loads the batch that starts at `first`. A single record fills every lane."""
    records = records[first : first + _MOST_LANES]
    for name, kind in _fields(records.dtype).items():
        column = records[name].T
        if kind.base == _CARDS:
            column = (column[..., None, :] >> _SUIT_SHIFTS).astype(np.int16)
        if kind.ndim:
            getattr(batch, name).items = column.copy()
        else:
            setattr(batch, name, column[0] if kind == _NUMBER else column)


def empty_into(batch: Batch, records: Array, first: int) -> None:
    """The reverse of `fill`."""
    records = records[first : first + _MOST_LANES]
    for name, kind in _fields(records.dtype).items():
        column = np.asarray(getattr(batch, name))
        if kind.base == _CARDS:
            column = (column.astype(np.uint16).astype(np.int64) << _SUIT_SHIFTS).sum(-2)
        records[name] = column.T


def load(numbers: Array, first: int) -> Lanes:
    """The whole numbers of the batch that starts at `first`."""
    return numbers[first : first + _MOST_LANES].astype(np.int16)


def store(values: Lanes, numbers: Array, first: int) -> None:
    """The reverse of `load`, for floats too."""
    numbers[first : first + _MOST_LANES] = values


def only(records: Array) -> Record:
    """The record of an array of one. A change to an array in it changes the original."""
    return SimpleNamespace(**{name: records[name][0] for name in _fields(records.dtype)})
