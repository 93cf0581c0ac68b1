"""The operations of kernels, in numpy. Each works on many deals at once, with one deal in each lane.

`native/lanes.py` has the same names for the compiler. For a kernel to mean the same in both, it must:

- pass a comparison through `flag` before it does arithmetic with it;
- shift by 0 to 15 places only, and mask what it shifts right from a negative number;
- pass a float through `lanes` before it meets whole numbers, or if it comes from an array;
- write `a = a + b` for a local variable, as numpy's `a += b` changes whatever else names that array.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy import bitwise_count  # by name, so that numpy 1 fails here and not at a move

from bot.ai.search.kernels import Array

LANES = 32  # deals in one vector of compiled code. numpy works on many such vectors at once
Lanes: TypeAlias = Any  # a 16-bit integer or a float for each deal; a scalar where all deals have the same
Cards: TypeAlias = Any  # a set of cards for each deal: four Lanes, with a bit for each card of a suit

_FLOATS = (float, np.floating)
_POWERS = 1 << np.arange(16)
_HIGHEST = np.concatenate(([-1], np.arange(16).repeat(_POWERS)), dtype=np.int16)
_PLACES = np.arange(4, dtype=np.int16)[:, None]


class BySuit(np.ndarray):
    """Cards, as an array with a row for each suit. The suit that indexes it may differ from lane to lane."""

    __slots__ = ()

    def __getitem__(self, suit: Any) -> Any:
        rows = self.view(np.ndarray)
        if isinstance(suit, np.ndarray):
            return chosen(rows if suit.ndim == 1 else rows[:, None], masks(suit))
        if not 0 <= suit < 4:
            return np.int16(0)
        return rows[suit, 0] if rows.shape[1] == 1 else rows[suit]

    def __iand__(self, other: Any) -> Any:  # type: ignore[misc]
        return self & other

    def __ior__(self, other: Any) -> Any:  # type: ignore[misc]
        return self | other


_SUITS = _PLACES.view(BySuit)


def masks(index: Array) -> Array:
    """A row for each number from 0 to 3, with every bit set in the lanes where `index` is that number."""
    return _masks(index.astype(np.int16, copy=False).tobytes(), index.shape)


@lru_cache(8)  # the seat to move, or a card's suit, is the index of many things in a row
def _masks(index: bytes, shape: tuple[int, ...]) -> Array:
    return -(np.frombuffer(index, np.int16) == _PLACES).astype(np.int16).reshape(4, *shape)


def chosen(choices: Array, named: Array) -> Array:
    """In each lane, the choice that these masks name; 0 if they name none."""
    return np.bitwise_or.reduce(choices & named)


def lanes(number: Any) -> Lanes:
    """The number in every lane."""
    return np.float32(number) if isinstance(number, _FLOATS) else np.int16(number)


_constant = lru_cache(256, typed=True)(lanes)


def suits() -> Cards:
    """Shaped like Cards, with each suit's number in its place."""
    return _SUITS


def flag(condition: Lanes) -> Lanes:
    """1 where a comparison holds, and else 0."""
    return condition.astype(np.int16) if isinstance(condition, np.ndarray) else np.int16(condition)


def where(condition: Any, then: Any, otherwise: Any) -> Any:
    then, otherwise = _typed(then), _typed(otherwise)
    if not isinstance(condition, np.ndarray):
        result, other = (then, otherwise) if condition else (otherwise, then)
        if type(other) is BySuit and type(result) is not BySuit:
            return result | _SUITS & 0
        return result.astype(other.dtype) if other.dtype.kind == "f" != result.dtype.kind else result
    if then.dtype.kind == "f" or otherwise.dtype.kind == "f":
        return np.where(condition, then, otherwise)
    # Arithmetic is several times as fast as `np.where`, which branches in every lane.
    holds = (condition if condition.dtype.kind == "b" else condition.astype(bool)).astype(np.int16)
    return (
        holds * then
        if type(otherwise) is np.int16 and not otherwise
        else holds * (then ^ otherwise) ^ otherwise
    )


def _typed(value: Any) -> Any:
    return _constant(value) if type(value) in (int, float) else value


def any_of(cards: Cards) -> Lanes:
    """Whether the set has any card."""
    return _joined(cards) != 0


def first_of(cards: Cards) -> Lanes:
    """The lowest card of the first suit that has any; 64 if there is none."""
    bits = _joined(cards)
    return count(bits - 1 & ~bits)


def _joined(cards: Cards) -> Array:
    """The four suits as one number of 64 bits."""
    bits = np.ascontiguousarray(cards.T, "<i2").view("<u8")
    return bits[0, 0] if len(bits) == 1 else bits[:, 0]


def at_most(value: Any, limit: Any) -> Any:
    return np.minimum(value, limit)


def at_least(value: Any, limit: Any) -> Any:
    return np.maximum(value, limit)


def count(bits: Any) -> Any:
    """The number of set bits, in a number that is not negative."""
    return bitwise_count(bits).astype(np.int16)


def highest(bits: Any) -> Any:
    """The place of the highest set bit; -1 if there is none."""
    places = _HIGHEST.take(bits)
    return places.view(BySuit) if isinstance(bits, BySuit) else places


def anywhere(values: Lanes) -> bool:
    """Whether any lane is not 0."""
    return bool(np.count_nonzero(values))


def look_up(array: Array, index: Lanes) -> Lanes:
    return array.take(index)


def total(terms: Lanes) -> Any:
    """The sum over the lanes, added in the order that compiled code adds them."""
    vectors = terms.reshape(-1, LANES)
    while (half := vectors.shape[1] // 2) > 0:
        vectors = vectors[:, :half] + vectors[:, half:]
    return vectors.cumsum()[-1]


def uniform(seed: int, first: int, size: int) -> Lanes:
    """Floats from 0 up to 1 for `size` deals from number `first` on. They depend on the arguments alone.

    Seeds up to 63 apart give different floats for the same deals.
    """
    seeds = np.arange(seed + 2 * first, seed + 2 * (first + size), 2 * LANES, dtype=np.uint64)
    bits = (seeds * np.uint64(0x2545F4914F6CDD1D) >> 32).astype(np.uint32)[:, None] + _LANE_SEEDS
    for factor in (0x7FEB352D, 0x46CA68B5):
        bits = (bits ^ bits >> 15) * factor
    return (bits >> 12).astype(np.float32).ravel()[:size] * 2.0**-20


_LANE_SEEDS = np.array([0x3C6EF35F * lane % 2**31 for lane in range(LANES)], np.uint32)


def each(size: int) -> Iterator[Any]:
    """The indexes below `size`, for a loop whose turns are independent. numpy takes them in one turn."""
    yield slice(size)


def alike(values: Lanes) -> Iterator[Any]:
    """The lanes, for a loop whose turns are independent. numpy takes those with equal values in one turn."""
    if not np.ndim(values):
        yield slice(None)
        return
    for value in np.bincount(values).nonzero()[0]:
        yield (values == value).nonzero()[0]


def value_in(values: Lanes, lane: Any) -> int:
    """The value in a lane that `alike` gave."""
    return int(values[lane[0]] if np.ndim(values) else values)
