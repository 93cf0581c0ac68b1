"""Switches the search's kernels to their compiled forms."""

import numpy as np

from bot.ai.search.features import MOST_OPTIONS
from bot.ai.search.imagine import CLUES, imagine
from bot.ai.search.native import compiled
from bot.ai.search.playout import finish
from bot.ai.search.policy import blank_policies, rate
from bot.ai.search.position import empty_table
from bot.engine.presets import make_rules


def load() -> None:
    """Calls each compiled kernel once before anything else can, so that no move waits for the compiler."""
    tables, policies = empty_table(make_rules({}), 0, None), blank_policies()
    clues, weights, dealt = np.zeros(1, CLUES), np.empty(0), np.empty((0, 0, 0))
    trial_runs = {
        imagine: (tables, clues, policies, 0, True, tables[:0], weights, dealt),
        rate: (tables, policies, np.empty((MOST_OPTIONS, 2), np.int64)),
        finish: (
            tables[:0],
            np.empty(0, np.int64),
            np.empty((0, 0), bool),
            policies,
            np.empty((0, 0), np.int64),
        ),
    }
    for kernel, args in trial_runs.items():
        function = compiled(kernel.function)
        function(*args)
        kernel.compiled = function
