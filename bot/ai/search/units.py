"""The arithmetic on a network's hidden units, in numpy. `native/units.py` has the same for the compiler."""

from typing import Any, TypeAlias

import numpy as np

from bot.ai.search.kernels import Array
from bot.ai.search.lanes import Lanes

WIDTH = 64  # hidden units: the first half speak for a move, and the rest against it
Units: TypeAlias = Any  # a 16-bit integer for each hidden unit


def added(policies: Array, styles: Lanes, features: Any, lane: Any) -> Units:
    """The sum of the rows of weights that a lane's features name, in the policy of its style."""
    rows = policies["rows"]
    start = (styles[lane] if np.ndim(styles) else styles).astype(np.intp) * rows.shape[1]
    named = np.asarray(features)[..., lane].swapaxes(0, -2) + start
    units = np.zeros((*named.shape[1:], WIDTH), np.int16)
    for feature in named:  # all at once would take megabytes
        units += rows.reshape(-1, WIDTH).take(feature, 0)
    return units


def balance(units: Units) -> Any:
    """The sum of the first half, less that of the second."""
    return np.einsum("...u,u", units, _SIGNS)


_SIGNS = np.array([1, -1], np.int16).repeat(WIDTH // 2)
