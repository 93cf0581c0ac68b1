"""Finds the reason why one move is better than another. It must hold of the one move and not of the other."""

from collections.abc import Iterator
from enum import Enum, auto

from bot.ai import conventions
from bot.ai.card_facts import (
    are_equals,
    could_trump,
    forces,
    guards,
    is_small,
    makes_void,
    only_piles_up,
    partner_may_trump,
    rival_may_trump,
    takes_pile,
    threats,
    winners,
)
from bot.ai.conventions import Invitation
from bot.ai.decisions import HIGH
from bot.ai.reading import Reading
from bot.engine.cards import CARDS, NO_TRUMP, Card, Move, card_of, strength
from bot.engine.rules import GoOn
from bot.engine.terms import Phase


class Reason(Enum):
    """Why a move is good. `ui/table/hand/hint_words.py` has the words.

    High and low follow the call's order: in naras the two is highest.
    """

    ONLY_MOVE = auto()
    JUDGEMENT = auto()  # no rule of thumb tells the two moves apart
    # Setting trump
    LONGER_SUIT = auto()
    STRONGER_SUIT = auto()
    HIGH_IN_ORDER = auto()
    NO_LONG_SUIT = auto()
    WEAK_HAND = auto()
    MAKE_TRUMP = auto()
    REVEAL_TO_TRUMP = auto()
    NO_NEED_TO_REVEAL = auto()
    # Drawing
    DRAW_TRUMP = auto()
    DRAW_HIGH = auto()
    TRY_NEXT = auto()
    # At 7-0
    NOTHING_TO_LOSE = auto()
    ALL_TOP_CARDS = auto()
    TAKE_THE_KOT = auto()
    # Parting with a card
    KEEP_HIGHER = auto()
    BOTH_SMALL = auto()  # so neither is worth saving
    KEEP_TRUMP = auto()
    KEEP_TOP = auto()
    KEEP_GUARD = auto()
    KEEP_WILD = auto()
    MAKE_VOID = auto()
    SHORTEN = auto()
    # Leading
    TOP_TRUMP = auto()
    DRAW_TRUMPS = auto()
    TOP_CARD = auto()
    PARTNER_MAY_TRUMP = auto()
    RIVAL_MAY_TRUMP = auto()
    FORCE_OUT = auto()
    LEAD_LOW = auto()
    LEAD_LONG = auto()
    # The pile
    TAKE_PILE = auto()
    STOP_PILE = auto()
    SAVE_FOR_PILE = auto()
    # Following
    PARTNER_WINNING = auto()
    GUARD_PARTNER = auto()
    CANNOT_WIN = auto()
    LEAVE_TO_PARTNER = auto()
    SAVE_HIGH = auto()
    WINS_TRICK = auto()
    TRUMP_IN = auto()
    TAKE_LEAD = auto()
    HIGH_ENOUGH = auto()
    HARDER_TO_BEAT = auto()
    OVERTRUMP = auto()
    EQUAL = auto()
    TAKE_OVER_TO_CASH = auto()
    TAKE_OVER_TO_FEED = auto()
    # The conventions, with PARTNER_MAY_TRUMP
    TOP_OF_TOUCHING = auto()
    LOWEST_OF_TOUCHING = auto()
    RETURN_SUIT = auto()
    ANSWER_SIGNAL = auto()
    ASK_FOR_SUIT = auto()
    ASK_FOR_NOTHING = auto()
    # Only in Why?
    FURTHER_JUDGEMENT = auto()  # a convention picked the card, and no rule of thumb tells it from another
    OTHER_LEAD = auto()
    FALSE_SIGNAL = auto()
    # Only in Why?, of an easy computer
    RANDOM_LEAD = auto()
    CHEAPEST_WINNER = auto()
    CHEAPEST_FOR_PARTNER = auto()
    CHEAPEST_LOSER = auto()


_INVITED = {
    Invitation.CAN_TRUMP: Reason.PARTNER_MAY_TRUMP,
    Invitation.ASKED: Reason.ANSWER_SIGNAL,
    Invitation.LED: Reason.RETURN_SUIT,
}


def reason_for(seat: Reading, move: Move, other: Move) -> Reason:
    reason, kept = next(_reasons(seat, move, other), Reason.JUDGEMENT), card_of(other)
    saves = reason in (Reason.KEEP_HIGHER, Reason.PARTNER_WINNING, Reason.CANNOT_WIN)
    return Reason.BOTH_SMALL if saves and kept and is_small(seat, kept) else reason


def convention_for(seat: Reading, move: Move, other: Move) -> Reason | None:
    """The convention that `move` keeps and `other` would not."""
    if not seat.signals or move == other or not CARDS.issuperset((move, other)):
        return None
    if not seat.view.trick:
        if other in conventions.touching(seat, move):
            return Reason.TOP_OF_TOUCHING if move == conventions.spoken(seat, move) else None
        suits = conventions.invitations(seat)
        why = suits.get(seat.rules.suit(move) or "")
        return _INVITED[why] if why and seat.rules.suit(other) not in suits else None
    if conventions.is_signal(seat, move):
        if not conventions.is_signal(seat, other):
            return None
        asks, other_asks = move[0] in conventions.ASKING, other[0] in conventions.ASKING
        if asks and not other_asks and conventions.wants(seat, move):
            return Reason.ASK_FOR_SUIT
        return Reason.ASK_FOR_NOTHING if other_asks and not (asks or conventions.wants(seat, other)) else None
    equals = conventions.touching(seat, move)
    return Reason.LOWEST_OF_TOUCHING if other in equals and move == equals[0] else None


def _reasons(seat: Reading, move: Move, other: Move) -> Iterator[Reason]:
    """The reasons that hold, the strongest first."""
    view, card, instead = seat.view, card_of(move), card_of(other)
    if move == "redeal":
        yield Reason.WEAK_HAND
    elif view.phase is Phase.CALL:
        yield from _for_call(seat, move.removeprefix("trump:"), other.removeprefix("trump:"))
    elif view.phase is Phase.DRAW:
        yield from _for_draw(seat, move)
    elif view.phase is Phase.GO_ON:
        yield from _for_sweep(seat, move)
    elif card is None or instead is None:
        yield from _for_reveal(seat, move, other)
    elif view.phase is Phase.HIDE or (view.trick and seat.makes_trump(card)):
        yield from _for_trump_card(seat, card, instead)
    elif view.phase is not Phase.PLAY:
        yield from _for_parting(seat, card, instead)
    else:
        # Playing low needs no convention to explain it.
        convention = convention_for(seat, card, instead)
        # Nor is a top card led for the partner to trump.
        cashes = convention is Reason.PARTNER_MAY_TRUMP and not seat.above(card)
        if (
            convention
            and convention not in (Reason.LOWEST_OF_TOUCHING, Reason.ASK_FOR_NOTHING)
            and not cashes
        ):
            yield convention
        yield from (_for_follow if view.trick else _for_lead)(seat, card, instead)
        if convention:
            yield convention
        if seat.rules.suit(card) == seat.rules.suit(instead) and are_equals(seat, card, instead):
            yield Reason.EQUAL


def _for_call(seat: Reading, call: str, other: str) -> Iterator[Reason]:
    def high(order: str) -> int:
        return sum(strength(card, order) >= HIGH for card in seat.view.hand)

    if call in NO_TRUMP:
        if high(call) > (max(high(other), 1) if other in NO_TRUMP else 1):
            yield Reason.HIGH_IN_ORDER
    elif call == "blind":
        if max(map(len, seat.mine.values())) <= 2:
            yield Reason.NO_LONG_SUIT
    elif other in seat.mine:
        yield from _for_suit(seat, call, other)


def _for_suit(seat: Reading, suit: str, other: str) -> Iterator[Reason]:
    ours, theirs = seat.mine[suit], seat.mine[other]
    if len(ours) > len(theirs):
        yield Reason.LONGER_SUIT
    elif len(ours) == len(theirs):
        leads = [seat.rank(one) - seat.rank(rival) for one, rival in zip(ours, theirs, strict=True)]
        if any(leads) and min(leads) >= 0:  # card for card: Q J is not higher than A 8
            yield Reason.STRONGER_SUIT


def _for_trump_card(seat: Reading, card: Card, other: Card) -> Iterator[Reason]:
    if card[1] == other[1] and seat.rank(card) < seat.rank(other):
        yield Reason.KEEP_HIGHER
    for reason in _for_suit(seat, card[1], other[1]):
        yield Reason.MAKE_TRUMP if seat.view.trick and reason is Reason.LONGER_SUIT else reason


def _for_draw(seat: Reading, move: Move) -> Iterator[Reason]:
    card = seat.view.offered
    assert card is not None
    if move == "skip":
        if card[1] != seat.trump and seat.above(card):
            yield Reason.TRY_NEXT
    elif card[1] == seat.trump:
        yield Reason.DRAW_TRUMP
    elif seat.rank(card) >= HIGH:
        yield Reason.DRAW_HIGH


def _for_sweep(seat: Reading, move: Move) -> Iterator[Reason]:
    if seat.rules.go_on is not GoOn.DOUBLE_OR_NOTHING:
        if move == "continue":
            yield Reason.NOTHING_TO_LOSE
    elif move == "stop":
        yield Reason.TAKE_THE_KOT
    elif not any(map(seat.above, seat.view.hand)):
        yield Reason.ALL_TOP_CARDS


def _for_reveal(seat: Reading, move: Move, other: Move) -> Iterator[Reason]:
    if not seat.view.trick:
        return
    if move == "reveal" and seat.best.seat != seat.partner:
        yield Reason.REVEAL_TO_TRUMP
    if other == "reveal" and seat.best.seat == seat.partner:
        yield Reason.NO_NEED_TO_REVEAL


def _for_parting(seat: Reading, card: Card, other: Card) -> Iterator[Reason]:
    """Reasons for when neither card would take a trick now."""
    if card[1] == seat.trump != other[1]:
        return
    if other[1] == seat.trump != card[1]:
        yield Reason.KEEP_TRUMP
    if card[1] != other[1]:
        if makes_void(seat, card) and not makes_void(seat, other):
            yield Reason.MAKE_VOID
        if seat.above(card) and not seat.above(other):
            yield Reason.KEEP_TOP
    if seat.rank(card) < seat.rank(other):
        yield Reason.KEEP_HIGHER
    if card[1] != other[1] and card == seat.mine[card[1]][0]:
        if guards(seat, other) and not guards(seat, card) and seat.above(card):
            yield Reason.KEEP_GUARD
        if could_trump(seat, card[1]) and 1 < len(seat.mine[card[1]]) < len(seat.mine[other[1]]):
            yield Reason.SHORTEN


def _for_lead(seat: Reading, card: Card, other: Card) -> Iterator[Reason]:
    wild = seat.rules.wild
    if wild in (card, other):
        if other == wild:
            yield Reason.KEEP_WILD
        return
    suit, held = card[1], seat.mine[card[1]]
    trump = seat.trump if seat.view.trump_known else None
    top, other_top = not seat.above(card), not seat.above(other)
    draws = suit == trump and not all(seat.lacks(rival, suit) for rival in seat.rivals)
    if top and takes_pile(seat, card) and not (other_top and takes_pile(seat, other)):
        yield Reason.TAKE_PILE
    if top and draws and not (other_top and other[1] == suit):
        yield Reason.TOP_TRUMP
    if top and not other_top:
        yield Reason.TOP_CARD
    if forces(seat, card) and not (other_top or forces(seat, other)):
        yield Reason.FORCE_OUT
    if suit != other[1]:
        if draws:
            yield Reason.DRAW_TRUMPS
        if trump and partner_may_trump(seat, suit) and not partner_may_trump(seat, other[1]):
            yield Reason.PARTNER_MAY_TRUMP
        if trump and rival_may_trump(seat, other[1]) and not rival_may_trump(seat, suit):
            yield Reason.RIVAL_MAY_TRUMP
        if makes_void(seat, card) and not makes_void(seat, other):
            yield Reason.MAKE_VOID
    if other_top and not top and only_piles_up(seat, other):
        yield Reason.SAVE_FOR_PILE
    if other[1] == seat.trump != suit:
        yield Reason.KEEP_TRUMP
    if seat.above(card) == seat.above(held[0]) and seat.rank(card) < HIGH and not other_top:
        if len(held) > max(len(seat.mine[other[1]]), 2):
            yield Reason.LEAD_LONG
        if seat.rank(card) < seat.rank(other):
            yield Reason.LEAD_LOW


def _for_follow(seat: Reading, card: Card, other: Card) -> Iterator[Reason]:
    if seat.beats(card):
        yield from (_for_winner if seat.beats(other) else _for_winning)(seat, card, other)
    elif seat.beats(other):
        yield from _for_ducking(seat, card, other)
    else:
        cheapest = all(seat.worth(card) <= seat.worth(move) for move in seat.view.legal if move in CARDS)
        if cheapest and seat.rank(card) < seat.rank(other):
            if seat.best.seat == seat.partner:
                yield Reason.PARTNER_WINNING
            elif "reveal" not in seat.view.legal and not any(map(seat.beats, seat.view.legal)):
                yield Reason.CANNOT_WIN
        yield from _for_parting(seat, card, other)


def _for_winning(seat: Reading, card: Card, other: Card) -> Iterator[Reason]:
    """Reasons for when the card would be winning the trick, and the other would not."""
    best = seat.best
    if best.seat == seat.partner:
        if takes_pile(seat, card):
            yield Reason.TAKE_PILE
        if threats(seat, seat.play_of(card)) < threats(seat, None):
            yield Reason.GUARD_PARTNER
        if not seat.rivals_to_play:
            yield from _for_taking_over(seat, card)
    elif takes_pile(seat, card):
        yield Reason.TAKE_PILE
    elif seat.takes_pile(best):
        yield Reason.STOP_PILE
    elif card[1] != seat.view.led and card != seat.rules.wild:
        yield Reason.TRUMP_IN
    elif len(seat.view.trick) == seat.rules.players - 1 or card == seat.rules.wild:
        yield Reason.WINS_TRICK
    else:
        yield Reason.TAKE_LEAD if seat.above(card) else Reason.TOP_CARD


def _for_taking_over(seat: Reading, card: Card) -> Iterator[Reason]:
    """What there is to lead after winning a trick that the partner had won."""
    for kept in seat.view.hand:
        if kept != card and seat.rules.suit(kept) not in (seat.trump, None):
            if seat.view.trump_known and partner_may_trump(seat, kept[1]):
                yield Reason.TAKE_OVER_TO_FEED
            elif not seat.above(kept):
                yield Reason.TAKE_OVER_TO_CASH


def _for_winner(seat: Reading, card: Card, other: Card) -> Iterator[Reason]:
    """Reasons for when either card would be winning the trick."""
    if takes_pile(seat, card) and not takes_pile(seat, other):
        yield Reason.TAKE_PILE
    if seat.worth(card) < seat.worth(other):
        yield Reason.HIGH_ENOUGH
    if threats(seat, seat.play_of(card)) < threats(seat, seat.play_of(other)):
        yield Reason.HARDER_TO_BEAT if other[1] == seat.view.led else Reason.OVERTRUMP


def _for_ducking(seat: Reading, card: Card, other: Card) -> Iterator[Reason]:
    """Reasons for when the other card would be winning the trick, and this one would not."""
    if seat.best.seat == seat.partner:
        yield Reason.PARTNER_WINNING
        return
    if only_piles_up(seat, other) and not seat.takes_pile(seat.best):
        yield Reason.SAVE_FOR_PILE
    if threats(seat, seat.play_of(other)):
        yield Reason.SAVE_HIGH
    if seat.partner is not None and len(seat.view.trick) == 1 and winners(seat, [seat.partner], None):
        yield Reason.LEAVE_TO_PARTNER
    if makes_void(seat, card) and card[1] != seat.view.led:
        yield Reason.MAKE_VOID
