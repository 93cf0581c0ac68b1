"""At a slow table a player may choose their next card before their turn."""

from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.match import Match
from bot.table.model import Table


class Queued(NamedTuple):
    seat: int
    step: int  # at which it was chosen
    card: Card


def standing(table: Table, match: Match, chosen: Queued) -> bool:
    """Whether a queued card still applies. It is only for its seat's next move in that hand, whoever makes it."""
    hand = match.hands[-1]
    since = len(hand.moves) - (match.step - chosen.step)
    return table.seats[chosen.seat].present and since >= 0 and chosen.seat not in hand.movers[since:]
