"""Compiles kernels with numba. The modules here stand in for those of the same name in the folder above."""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

from bot.ai.search.kernels import HELPERS
from bot.ai.search.native import batch, bridge, lanes, units

_STAND_INS = {module.__name__.replace(".native", ""): module for module in (batch, lanes, units)}


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """The compiled form of a kernel's function. It is compiled, or loaded from the cache, at its first call."""
    return bridge.compiled(_rebound(function))


def _rebound(function: Callable[..., Any]) -> Callable[..., Any]:
    """A copy of the function that calls the compiled form of each function that it names."""
    names = function.__globals__
    used = {name: names[name] for name in (*function.__code__.co_names, "__name__") if name in names}
    used |= {name: _native(value) for name, value in used.items() if isinstance(value, FunctionType)}
    return FunctionType(function.__code__, used)


@cache
def _native(function: Callable[..., Any]) -> Any:
    if function in HELPERS:
        return (bridge.inlined if HELPERS[function] else bridge.called)(_rebound(function))
    stand_ins = _STAND_INS.get(function.__module__)
    return getattr(stand_ins, function.__name__) if stand_ins else function
