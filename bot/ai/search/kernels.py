"""Marks the functions that work on many deals at once. numpy runs them as written, and numba can compile them."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np

Array: TypeAlias = Any
Record: TypeAlias = Any  # one item of a structured array, with its fields as attributes
_F = TypeVar("_F", bound=Callable[..., Any])

HELPERS: dict[Callable[..., Any], bool] = {}  # each with whether the compiler must inline it


def inlined(function: _F) -> _F:
    """Marks a small function that only kernels call."""
    HELPERS[function] = True
    return function


def called(function: _F) -> _F:
    """Marks a large function that only kernels call. The compiler may inline it or not."""
    HELPERS[function] = False
    return function


class Kernel:
    """A function that ordinary code calls. Its compiled form, once there is one, gives the same results."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.compiled: Callable[..., Any] | None = None

    def __call__(self, *args: Any) -> Any:
        if self.compiled:
            return self.compiled(*args)
        # Hashes overflow on purpose, and a lane whose result is not used may divide by zero.
        with np.errstate(all="ignore"):
            return self.function(*args)
