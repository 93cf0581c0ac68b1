"""The `easy` player: a beginner who sees the trick on the table and remembers nothing."""

from random import Random

from bot.ai.decisions import CHOICES
from bot.ai.reading import Reading
from bot.ai.reasons import Reason
from bot.engine.cards import CARDS, Move

_KING = 11


def move(seat: Reading, random: Random) -> Move:
    view = seat.view
    if view.phase in CHOICES:
        return CHOICES[view.phase](seat)
    if "redeal" in view.legal:
        return "redeal"
    cards = sorted((move for move in view.legal if move in CARDS), key=seat.worth)
    partner_leads = bool(view.trick) and seat.best.seat == seat.partner
    if not cards or ("reveal" in view.legal and view.trick and not partner_leads):
        return "reveal"
    if not view.trick:
        suit = random.choice(cards)[1]
        held = [card for card in cards if card[1] == suit]
        return held[-1] if seat.rank(held[-1]) >= _KING else held[0]
    if partner_leads:
        return cards[0]
    return next(filter(seat.beats, cards), cards[0])


def rule_for(seat: Reading, card: Move) -> Reason:
    """Which of the rules above chose that card."""
    if not seat.view.trick:
        return Reason.RANDOM_LEAD
    if seat.best.seat == seat.partner:
        return Reason.CHEAPEST_FOR_PARTNER
    return Reason.CHEAPEST_WINNER if seat.beats(card) else Reason.CHEAPEST_LOSER
