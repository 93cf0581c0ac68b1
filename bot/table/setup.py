"""How a table is set up: the rules, and the choices that are no part of a record."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from bot.ai import Level
from bot.engine.presets import DEFAULT_PRESET, PRESETS, amend, chosen_in
from bot.engine.rules import Rules, Value

QUICK_TARGET = 3


class Clock(StrEnum):
    FAST = "fast"
    NORMAL = "normal"
    OFF = "off"


class Setup(NamedTuple):
    rules: Rules = PRESETS[DEFAULT_PRESET]
    clock: Clock = Clock.NORMAL
    level: Level = Level.EXPERT
    hints: bool = False

    def changed(self, changes: Mapping[str, Value]) -> "Setup":
        """Takes a preset and its options, `clock`, `level` and `hints`. Raises `BadRules`."""
        options = dict(changes)
        clock = Clock(str(options.pop("clock", self.clock)))
        level = Level(str(options.pop("level", self.level)))
        hints = bool(options.pop("hints", self.hints))
        return Setup(amend(self.rules, options), clock, level, hints)

    def chosen(self) -> dict[str, Value]:
        """The changes that make this of the default."""
        return {
            **chosen_in(self.rules),
            "clock": self.clock.value,
            "level": self.level.value,
            "hints": self.hints,
        }
