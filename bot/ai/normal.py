"""The `normal` player: counts cards and voids and plays with its partner, by rules of thumb."""

from bot.ai.choices import CHOICES
from bot.ai.reading import Reading
from bot.engine.cards import CARDS, Card, Move


def move(seat: Reading) -> Move:
    view = seat.view
    if view.phase in CHOICES:
        return CHOICES[view.phase](seat)
    if "redeal" in view.legal:
        return "redeal"
    cards = [move for move in view.legal if move in CARDS]
    if not cards or ("reveal" in view.legal and _wants_trumps(seat)):
        return "reveal"
    plain = [card for card in cards if card != seat.rules.wild]
    if not plain:
        return cards[0]
    if not view.trick:
        return max(plain, key=lambda card: _as_lead(seat, card))
    card = _follow(seat, plain)
    if len(plain) < len(cards) and _needs_wild(seat, card):
        return seat.rules.wild or card
    return card


def _wants_trumps(seat: Reading) -> bool:
    return bool(seat.view.trick) and not _partner_has_it(seat)


def _partner_has_it(seat: Reading) -> bool:
    return seat.best.seat == seat.partner and seat.stands(seat.best.card)


def _needs_wild(seat: Reading, instead: Card) -> bool:
    lost = not seat.is_ours(seat.best.seat) and not seat.beats(instead)
    return lost and (seat.worth(seat.best.card) >= 22 or max(seat.view.taken) >= 5)


def _as_lead(seat: Reading, card: Card) -> float:
    """How good a lead this card makes."""
    suit = card[1]
    held, out, above = seat.mine[suit], len(seat.unseen[suit]), seat.above(card)
    low = -seat.rank(card) / 10
    if suit == seat.trump:
        if all(seat.lacks(rival, suit) for rival in seat.rivals):
            return low - 4
        if not above:
            return low + (12 if 2 * len(held) > out else 0)
        return low + (3 if len(held) >= out else -3)
    if any(seat.may_trump(rival, suit) for rival in seat.rivals):
        return low - 2
    if not above:
        return 10 + out / 10 + low / 10
    if seat.partner is not None and seat.may_trump(seat.partner, suit):
        return 8 + low
    if len(held) > 1 and card == held[-1] and seat.above(held[-2]) == above <= 2:
        return 6 - above
    if seat.trump and seat.mine[seat.trump] and len(held) == 1 and above > 1:
        return 5.5 + low
    exposes_honour = seat.above(held[-1]) in (1, 2)
    return 2 + len(held) / 3 - exposes_honour + low * 3


def _follow(seat: Reading, cards: list[Card]) -> Card:
    if seat.makes_trump(cards[0]):
        return max(cards, key=lambda card: (len(seat.mine[card[1]]), -seat.rank(card)))
    spare = min(cards, key=lambda card: _to_keep(seat, card))
    winners = sorted(filter(seat.beats, cards), key=seat.rank)
    if not winners:
        return spare
    sure = [card for card in winners if seat.stands(card)]
    if sure and seat.takes_pile(seat.play_of(sure[0])):
        return sure[0]
    if _partner_has_it(seat):
        return spare
    if sure:
        return sure[0]
    ours = seat.is_ours(seat.best.seat)
    led = seat.view.led or ""
    if winners[0][1] != led or any(seat.may_trump(rival, led) for rival in seat.rivals_to_play):
        return spare if ours else winners[0]
    top = next(card for card in winners if seat.above(card) == seat.above(winners[-1]))
    if len(seat.view.trick) == 2:
        return spare if ours and seat.above(seat.best.card) <= seat.above(top) + 1 else top
    return top if seat.above(top) <= 2 and top != winners[-1] else spare


def _to_keep(seat: Reading, card: Card) -> float:
    """What it costs to throw this card away."""
    held = seat.mine[card[1]]
    if card[1] == seat.trump:
        return 100 + seat.rank(card)
    guards = len(held) - 1 == seat.above(held[-1]) <= 2
    return seat.rank(card) + 1.5 * len(held) + 7 * guards + (20 if not seat.above(held[0]) else 0)
