"""The `normal` player: counts cards and voids and plays with its partner, by rules of thumb and convention."""

from bot.ai import conventions
from bot.ai.decisions import CHOICES
from bot.ai.reading import Reading
from bot.engine.cards import CARDS, Card, Move

_ENDGAME = 5  # cards in hand


def move(seat: Reading) -> Move:
    return conventions.spoken(seat, _move(seat))


def _move(seat: Reading) -> Move:
    view = seat.view
    if view.phase in CHOICES:
        return CHOICES[view.phase](seat)
    if "redeal" in view.legal:
        return "redeal"
    cards = [move for move in view.legal if move in CARDS]
    if not cards or ("reveal" in view.legal and view.trick and not seat.partner_has_it):
        return "reveal"
    plain = [card for card in cards if card != seat.rules.wild]
    if not plain:
        return cards[0]
    if not view.trick:
        invited = conventions.invitations(seat)
        return max(plain, key=lambda card: _as_lead(seat, card, card[1] in invited))
    card = _follow(seat, plain)
    if conventions.is_signal(seat, card) and conventions.breaches(seat, card):
        card = _signal(seat, plain, card)
    if len(plain) < len(cards) and _needs_wild(seat, card):
        return seat.rules.wild or card
    return card


def _signal(seat: Reading, cards: list[Card], instead: Card) -> Card:
    """A first discard that signals truthfully, if there is one to spare."""
    spare = [card for card in cards if conventions.is_signal(seat, card) and seat.above(card) > 2]
    true = [card for card in spare if not conventions.breaches(seat, card)]
    return min(true, key=lambda card: _future(seat, card), default=instead)


def _needs_wild(seat: Reading, instead: Card) -> bool:
    lost = not seat.is_ours(seat.best.seat) and not seat.beats(instead)
    return lost and (seat.worth(seat.best.card) >= 22 or max(seat.view.taken) >= 5)


def _bides_time(seat: Reading) -> bool:
    """Whether the pile is still too small to spend a winner on."""
    return seat.rules.pile is not None and seat.view.pile < 2 and len(seat.view.hand) > _ENDGAME


def _as_lead(seat: Reading, card: Card, invited: bool) -> float:
    """How good a lead this card makes."""
    suit, low = card[1], -seat.rank(card) / 10
    held, out, above = seat.mine[suit], len(seat.unseen[suit]), seat.above(card)
    if not above and seat.rules.pile:
        if seat.takes_pile(seat.play_of(card)) and seat.stands(card) and not _bides_time(seat):
            return 20 - 2 * (suit == seat.trump) + out / 10
        if len(seat.view.hand) > _ENDGAME:
            return low - 5
    if suit == seat.trump:
        return low + _as_trump_lead(seat, card)
    if any(seat.may_trump(rival, suit) for rival in seat.rivals):
        return low - 2
    if not above:
        return 10 + 4 * invited + out / 10 + low / 10
    if seat.partner is not None and seat.may_trump(seat.partner, suit):
        return 13.5 + low
    if len(held) > 1 and card == held[-1] and seat.above(held[-2]) == above <= 2:
        return 6 - above + 9 * invited
    if invited:
        return 12.6 + low / 2
    if seat.partner is not None and seat.trump and seat.mine[seat.trump] and len(held) == 1 and out > 3:
        return low + (14.5 if out > 6 else 7.5)
    return 2 + len(held) / 3 + low * 3


def _as_trump_lead(seat: Reading, card: Card) -> float:
    held, out = len(seat.mine[card[1]]), len(seat.unseen[card[1]])
    if all(seat.lacks(rival, card[1]) for rival in seat.rivals):
        return -4
    if not seat.above(card):
        return 15 if 2 * held > out or held == len(seat.view.hand) else 0
    return 12 if held >= 4 else 7 if held == 3 and out <= 6 else -3


def _follow(seat: Reading, cards: list[Card]) -> Card:
    if seat.makes_trump(cards[0]):
        return max(cards, key=lambda card: (len(seat.mine[card[1]]), -seat.rank(card)))
    spare = min(cards, key=lambda card: _future(seat, card))
    winners = sorted(filter(seat.beats, cards), key=seat.rank)
    if not winners:
        return spare
    sure = next(filter(seat.stands, winners), None)
    if seat.partner_has_it:
        return spare
    ours, led = seat.is_ours(seat.best.seat), seat.view.led or ""
    if _bides_time(seat) and (ours or not seat.takes_pile(seat.best)):
        return winners[0] if not ours and seat.above(winners[0]) and winners[0][1] == led else spare
    if winners[0][1] != led and not seat.view.pile:
        # A weak card may still fall to the partner, and the top trump will take a trick whenever it likes.
        waits = seat.partner is not None and len(seat.view.trick) == 1 and seat.above(seat.best.card) >= 4
        return spare if (ours and not sure) or (waits and not seat.above(winners[0])) else winners[0]
    if sure:
        return sure
    if winners[0][1] != led or any(seat.may_trump(rival, led) for rival in seat.rivals_to_play):
        return spare if ours else winners[0]
    top = next(card for card in winners if seat.above(card) == seat.above(winners[-1]))
    if len(seat.view.trick) == 2:
        return spare if ours and seat.above(seat.best.card) <= seat.above(top) else top
    return top if seat.above(top) <= 3 and top != winners[-1] else spare


def _future(seat: Reading, card: Card) -> tuple[bool, float]:
    """Orders cards by the tricks that they may yet take."""
    held = seat.mine[card[1]]
    # A card becomes a winner once those above it are played, if its suit is long enough to wait for that.
    hopes = sum(0.5**place for place, kept in enumerate(held) if seat.above(kept) == place)
    ruffs = 0.2 / len(held) if seat.trump and seat.mine[seat.trump] else 0
    return card[1] == seat.trump, hopes - ruffs + seat.rank(card) / 50
