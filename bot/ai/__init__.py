"""Computer players: a seat's view in, a move out. Importing this loads neither numba nor numpy."""

from bot.ai.efforts import LIGHT
from bot.ai.players import choose
from bot.ai.reasons import Reason
from bot.ai.teaching import Hint, advise, why
from bot.ai.warming import is_compiled, obstacle, playing_level, ready, warm_up
from bot.table.setup import Level, Partner

EDITION = 3  # goes up whenever a board's computer may choose another move from the same view and seed

__all__ = [
    "EDITION",
    "LIGHT",
    "Hint",
    "Level",
    "Partner",
    "Reason",
    "advise",
    "choose",
    "is_compiled",
    "obstacle",
    "playing_level",
    "ready",
    "warm_up",
    "why",
]
