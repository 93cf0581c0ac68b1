"""How a table is set up: the rules, and the choices that a match's record leaves out."""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.engine.presets import DEFAULT_PRESET, PRESETS, BadRules, amend, chosen_in, full_target
from bot.engine.rules import Rules, Value

QUICK_TARGET = 3
# The game that a language's speakers most likely play, if not Hokm. It is offered, and never assumed.
HOME_GAMES = dict.fromkeys(("ur", "ur-Latn", "hi"), PRESETS["court-piece"]) | {"nl": PRESETS["troefcall"]}


class Clock(StrEnum):
    FAST = "fast"
    NORMAL = "normal"
    OFF = "off"
    DAILY = "daily"


class Pace(StrEnum):
    """How long the table stands still for computers' moves, and after a trick or a hand."""

    NORMAL = "normal"
    QUICK = "quick"


class Level(StrEnum):
    """How well the computers play."""

    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


class Partner(Enum):
    """What a seat's partner makes of the computers' conventions."""

    SIGNALLING = auto()  # a normal or expert computer, which sends and reads signals
    DEAF = auto()  # an easy computer, which does neither
    PERSON = auto()  # who may or may not


class Setup(NamedTuple):
    """The rules and options of a table, an event or a realm's house rules."""

    rules: Rules = PRESETS[DEFAULT_PRESET]
    clock: Clock = Clock.NORMAL
    level: Level = Level.EXPERT
    hints: bool = False
    pace: Pace | None = None  # None is quick for one person with computers, and else normal

    def changed(self, changes: Mapping[str, Value]) -> "Setup":
        """Takes a preset and its options, `clock`, `level`, `hints` and `pace`. Raises `BadRules`."""
        options = dict(changes)
        try:
            clock = Clock(str(options.pop("clock", self.clock)))
            level = Level(str(options.pop("level", self.level)))
            pace = Pace(str(asked)) if (asked := options.pop("pace", self.pace)) else None
        except ValueError as error:
            raise BadRules(str(error)) from None
        hints = bool(options.pop("hints", self.hints))
        rules = amend(self.rules, options)
        unchosen = "target" not in options and rules.target == full_target(rules)
        if clock is Clock.DAILY and unchosen and (self.clock is not clock or "preset" in options):
            # A full match would take a year.
            rules = amend(rules, {"target": min(rules.target, QUICK_TARGET)})
        return Setup(rules, clock, level, hints, pace)

    def for_a_table(self, changes: Mapping[str, Value]) -> "Setup":
        """Applies an opener's changes to house rules. Choosing another game drops the house's rule options."""
        same_game = changes.get("preset", self.rules.preset) == self.rules.preset
        return (self if same_game else self._replace(rules=Setup().rules)).changed(changes)

    def spares_newcomers(self, *, level_chosen: bool) -> bool:
        """Whether, as house rules, these give easy computers to someone who opens their first match."""
        return self.level is Level.EXPERT and not level_chosen

    def chosen(self) -> dict[str, Value]:
        """The changes that turn the default setup into this one."""
        return {
            **chosen_in(self.rules),
            **({"target": self.rules.target} if self.clock is Clock.DAILY else {}),
            "clock": self.clock.value,
            "level": self.level.value,
            "hints": self.hints,
            **({"pace": self.pace.value} if self.pace else {}),
        }
