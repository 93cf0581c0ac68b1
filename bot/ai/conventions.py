"""What partners tell each other by their cards. `cogs/learn/pages/partner.py` explains it to people.

Lead the top of touching cards, and follow with the lowest. Lead the suit that the partner led, asked for or
can trump. A first discard of a 7, 8 or 9 asks for its suit.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache

from bot.ai.reading import Reading
from bot.engine.cards import CARDS, NO_TRUMP, RANKS, SUITS, Card, Move
from bot.engine.rules import Rules
from bot.engine.terms import Phase
from bot.engine.tricks import FACE_DOWN, Play

ASKING = "789"

# The odds that a seat keeps the conventions, and what each thing seen of it multiplies them by.
_PARTNER_ODDS, _RIVAL_ODDS, _GIVEN_UP = 2.0, 0.7, 0.25
_LED_TOP, _LED_LOWER, _ASKED_FOR_NOTHING = 2.0, 0.1, 0.3

Rounds = Sequence[Sequence[Play]]


class Invitation(Enum):
    """Why the partner would like a suit led."""

    CAN_TRUMP = auto()
    ASKED = auto()
    LED = auto()


def touching(seat: Reading, card: Card) -> list[Card]:
    """The cards in hand that are equivalent to this one, itself included, from lowest to highest."""
    if card == seat.rules.wild or _stands_apart(card, seat.rules):
        return [card]
    above = seat.above(card)
    return [
        other
        for other in seat.mine[card[1]]
        if seat.above(other) == above
        and not _stands_apart(other, seat.rules)
        and (other == card or not seat.view.trick or seat.beats(other) == seat.beats(card))
    ]


def spoken(seat: Reading, move: Move) -> Move:
    """Of a card and its equivalents in hand, the one that the conventions say to play."""
    if not seat.signals or move not in CARDS:
        return move
    equals = touching(seat, move)
    if not seat.view.trick:
        return equals[-1]
    if is_signal(seat, move):
        return min(equals, key=lambda card: (card[0] in ASKING) != wants(seat, card))
    return equals[0]


def breaches(seat: Reading, move: Move) -> int:
    """How many conventions a move breaks, not counting those that `spoken` would put right."""
    if seat.partner is None or seat.view.phase is not Phase.PLAY or move not in CARDS:
        return 0
    if not seat.view.trick:
        suits = invitations(seat)
        return bool(suits) and seat.rules.suit(move) not in suits
    if not is_signal(seat, move):
        return 0
    if move[0] in ASKING:
        return 0 if wants(seat, move) else 1 + bool(requests(seat))
    return bool(requests(seat))


@lru_cache(maxsize=4)  # a decision asks once for each of its moves
def invitations(seat: Reading) -> Mapping[str, Invitation]:
    """The side suits in hand that the partner would like led, less those that a rival is known to trump."""
    partner, trump = seat.partner, seat.trump if seat.view.trump_known else None
    if partner is None:
        return {}
    suits: dict[str, Invitation] = {}
    signal = first_discard(seat.rounds, partner, seat.view.trump, seat.rules)
    asked = signal if signal and signal[0] in ASKING and trust(seat, partner) else None
    for plays in filter(None, seat.rounds if seat.signals else ()):
        leader, suit = plays[0].seat, seat.rules.suit(plays[0].card)
        if suit and leader == partner:
            suits = {other: why for other, why in suits.items() if why is Invitation.ASKED}
            suits.setdefault(suit, Invitation.LED)
        elif suit and leader == seat.seat:
            suits.pop(suit, None)
        if asked and any(play.card == asked for play in plays):
            suits = {asked[1]: Invitation.ASKED}
    for suit in SUITS:
        if trump and seat.may_trump(partner, suit):
            suits[suit] = Invitation.CAN_TRUMP
        elif seat.lacks(partner, suit):
            suits.pop(suit, None)
    return {
        suit: why
        for suit, why in suits.items()
        if suit != seat.trump
        and seat.mine[suit]
        and not (trump and any(seat.may_trump(rival, suit) for rival in seat.rivals))
    }


def is_signal(seat: Reading, card: Card) -> bool:
    """Whether playing this card now would be the seat's first discard."""
    view = seat.view
    return (
        seat.signals
        and view.trump_known
        and bool(view.trick)
        and seat.rules.suit(card) not in (view.led, seat.trump, None)
        and not first_discard(seat.rounds, seat.seat, view.trump, seat.rules)
    )


def wants(seat: Reading, card: Card) -> bool:
    """Whether, with this card gone, the seat would hold the top card of its suit or could trump it."""
    rest = [other for other in seat.mine[card[1]] if other != card]
    if not rest:
        return bool(seat.trump and seat.mine[seat.trump] and seat.unseen[card[1]])
    return not seat.above(rest[-1])


@lru_cache(maxsize=4)
def requests(seat: Reading) -> Sequence[Card]:
    """The first discards that would truly ask for a suit, at the cost of no winner."""
    return [
        card
        for card in seat.view.legal
        if card in CARDS
        and card[0] in ASKING
        and is_signal(seat, card)
        and seat.above(card)
        and wants(seat, card)
    ]


def first_discard(rounds: Rounds, who: int, call: str | None, rules: Rules) -> Card | None:
    """The first card that a seat played, once trump was known, that neither followed suit nor trumped."""
    for plays in rounds:
        for play in plays[1:]:
            shown = play.seat == who and play.trump_known and play.card != FACE_DOWN
            if shown and rules.suit(play.card) not in (rules.suit(plays[0].card), call, None):
                return play.card
    return None


def trust(seat: Reading, who: int) -> float:
    """The chance that a seat keeps the conventions, before this hand's play is weighed.

    It is 0 once the cards of this hand and the last have plainly shown otherwise.
    """
    if who == seat.partner and not seat.signals:
        return 0
    view, odds = seat.view, _PARTNER_ODDS if who == seat.partner else _RIVAL_ODDS
    if (last := view.previous) and last.outcome:
        for factor in _evidence([trick.plays for trick in last.tricks], who, last.outcome.trump, seat.rules):
            odds *= factor
    now = odds
    for factor in _evidence(seat.rounds, who, view.trump, seat.rules):
        now *= factor
    return odds / (1 + odds) if now > _GIVEN_UP else 0.0


def _evidence(rounds: Rounds, who: int, call: str | None, rules: Rules) -> Iterator[float]:
    """Checks a seat's leads and its signal against the cards that were played later."""
    played = [play for plays in rounds for play in plays if play.card not in (FACE_DOWN, rules.wild)]
    leads = {plays[0].card for plays in rounds if plays and plays[0].seat == who}
    signal = first_discard(rounds, who, call, rules)
    for place, (_, card, *_) in enumerate(played):
        if card not in leads and card != signal:
            continue
        gone = {play.card for play in played[:place]} | {rules.wild}
        holders = {play.card: play.seat for play in played[place + 1 :] if play.card[1] == card[1]}
        live = [rank + card[1] for rank in NO_TRUMP.get(call or "", RANKS) if rank + card[1] not in gone]
        index = live.index(card)
        if card == signal:
            if card[0] in ASKING and who in holders.values() and holders.get(live[-1], who) != who:
                yield _ASKED_FOR_NOTHING
        elif any(holders.get(c) == who and not _stands_apart(c, rules) for c in live[index + 1 : index + 2]):
            yield _LED_LOWER
        elif index and holders.get(live[index - 1]) == who:
            yield _LED_TOP


def _stands_apart(card: Card, rules: Rules) -> bool:
    """Under the ace rule, an ace is not the equal of its king."""
    return card[0] == "A" and rules.pile is not None and rules.pile.ace_rule
