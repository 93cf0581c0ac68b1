"""Computer players: a seat's view in, a move out. Importing this loads neither numba nor numpy."""

from bot.ai.players import Level, choose
from bot.ai.reasons import Reason
from bot.ai.teaching import Hint, Mistake, advise, judge
from bot.ai.warming import obstacle, ready, warm_up

__all__ = ["Hint", "Level", "Mistake", "Reason", "advise", "choose", "judge", "obstacle", "ready", "warm_up"]
