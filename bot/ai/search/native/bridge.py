"""The bridge to numba: its decorators, with the options that the search needs."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, TypeVar, cast

import numba
from numba import extending
from numba.core import cgutils

_F = TypeVar("_F", bound=Callable[..., Any])

# numba's own annotations reject some of its options and every call of an intrinsic, and leave the rest untyped.
_jit: Any = partial(numba.njit, error_model="numpy", no_cfunc_wrapper=True)
instruction: Callable[[Any], Callable[..., Any]] = extending.intrinsic
code: Any = cgutils
Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]
types_call: Callable[..., Decorator] = extending.type_callable
lowers_call: Callable[..., Decorator] = extending.lower_builtin


def inlined(function: _F) -> _F:
    """Compiles a small function that only compiled code calls."""
    return cast(_F, _jit(forceinline=True, no_cpython_wrapper=True)(function))


def called(function: _F) -> _F:
    """Compiles a large function that only compiled code calls. LLVM may inline it or not."""
    return cast(_F, _jit(no_cpython_wrapper=True)(function))


def compiled(function: _F) -> _F:
    """Compiles a function that Python calls. It releases the GIL, and is cached once a folder is named."""
    cache = bool(vars(numba.config)["CACHE_DIR"])
    return cast(_F, _jit(nogil=True, cache=cache)(function))
