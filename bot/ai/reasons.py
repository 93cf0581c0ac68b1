"""A short reason for a move, which is true of the position."""

from enum import Enum, auto

from bot.ai.decisions import HIGH
from bot.ai.reading import Reading
from bot.engine.cards import NO_TRUMP, Card, Move, strength
from bot.engine.rules import GoOn
from bot.engine.terms import Phase


class Reason(Enum):
    """High and low follow the call's order: in naras the two is the highest card."""

    ONLY_MOVE = auto()  # It is your only legal move.
    BEST_CHANCE = auto()  # It looks best on the cards that you can see.
    # Before the play
    LONGEST_SUIT = auto()  # None of your suits is longer.
    HIGH_IN_ORDER = auto()  # You hold several cards that are high in this order.
    NO_LONG_SUIT = auto()  # You have no long suit: let the last card choose.
    WEAK_HAND = auto()  # You hold no king, queen or jack: ask for a new deal.
    SPARE_CARD = auto()  # It is the lowest card of its suit that you can part with.
    KEEP_TRUMP = auto()  # It is a trump: keep it.
    KEEP_HIGH = auto()  # It is a high card: keep it.
    TRY_NEXT = auto()  # It is not a trump or a top card: try the next one.
    # At 7-0
    NOTHING_TO_LOSE = auto()  # The kot is safe even if you lose a trick: go on.
    TAKE_THE_KOT = auto()  # One lost trick would cost you the kot: stop.
    # Setting trump in play
    REVEAL_TO_TRUMP = auto()  # You cannot follow suit: reveal the trump for a chance to win the trick.
    MAKE_TRUMP = auto()  # This card makes your longest suit trump.
    # Leading
    TAKE_PILE = auto()  # If this card wins the trick, you collect the pile.
    DRAW_TRUMPS = auto()  # Lead a trump to draw out the other side's trumps.
    TOP_CARD = auto()  # Nobody else holds a higher card of this suit.
    PARTNER_MAY_TRUMP = auto()  # Your partner is out of this suit and may trump it.
    MAKE_VOID = auto()  # It is your last card of this suit: you can trump the suit next time.
    FORCE_OUT = auto()  # Only one higher card is out: force it out, and your next card is the highest.
    LEAD_LOW = auto()  # Lead low and keep your higher cards of this suit.
    # Following
    PARTNER_WINNING = auto()  # Your partner is winning this trick: play low.
    CANNOT_WIN = auto()  # You cannot win this trick: play low.
    CHEAPEST_WINNER = auto()  # It is your lowest card that wins the trick.
    TRUMP_IN = auto()  # You are out of the suit led: trump it.
    PLAY_HIGH = auto()  # It beats the cards played so far: make the other side pay to win.
    SAVE_HIGH = auto()  # Play low and save your higher cards for later.


def reason_for(seat: Reading, move: Move) -> Reason:
    verb, _, rest = move.partition(":")
    if len(seat.view.legal) == 1:
        return Reason.ONLY_MOVE
    if move == "redeal":
        return Reason.WEAK_HAND
    if seat.view.phase is not Phase.PLAY:
        found = _for_choice(seat, verb, rest)
    elif move == "reveal":
        found = Reason.REVEAL_TO_TRUMP if seat.view.trick and seat.view.hidden is None else None
    else:
        found = _for_follow(seat, move) if seat.view.trick else _for_lead(seat, move)
    return found or Reason.BEST_CHANCE


def _for_choice(seat: Reading, verb: str, rest: str) -> Reason | None:
    view, risky = seat.view, seat.rules.go_on is GoOn.DOUBLE_OR_NOTHING
    offered = view.offered or ""
    match verb:
        case "trump" if rest in NO_TRUMP:
            return Reason.HIGH_IN_ORDER if sum(strength(c, rest) >= HIGH for c in view.hand) > 1 else None
        case "trump" if rest == "blind":
            return Reason.NO_LONG_SUIT if max(map(len, seat.mine.values())) <= 2 else None
        case "trump" | "hide" if _is_longest(seat, rest[-1]):
            return Reason.LONGEST_SUIT
        case "discard" | "pass" if _is_lowest(seat, rest):
            return Reason.SPARE_CARD
        case "keep" if offered[1] == seat.trump:
            return Reason.KEEP_TRUMP
        case "keep" if seat.rank(offered) >= HIGH:
            return Reason.KEEP_HIGH
        case "skip" if offered[1] != seat.trump and seat.above(offered):
            return Reason.TRY_NEXT
        case "continue" if not risky:
            return Reason.NOTHING_TO_LOSE
        case "stop" if risky:
            return Reason.TAKE_THE_KOT
    return None


def _for_lead(seat: Reading, card: Card) -> Reason | None:
    if card == seat.rules.wild:
        return None
    suit, held = card[1], seat.mine[card[1]]
    trump = seat.trump if seat.view.trump_known else None
    if not seat.above(card) and seat.takes_pile(seat.play_of(card)):
        return Reason.TAKE_PILE
    if suit == trump and not all(seat.lacks(rival, suit) for rival in seat.rivals):
        return Reason.DRAW_TRUMPS
    if not seat.above(card):
        return Reason.TOP_CARD
    if trump and seat.partner is not None and seat.may_trump(seat.partner, suit):
        return Reason.PARTNER_MAY_TRUMP
    if trump and suit != trump and seat.mine[trump] and len(held) == 1:
        return Reason.MAKE_VOID
    if sum(seat.above(other) == 1 for other in held) > 1 and seat.above(card) == seat.above(held[-1]) == 1:
        return Reason.FORCE_OUT
    return Reason.LEAD_LOW if card == held[0] != held[-1] and seat.rank(card) < HIGH else None


def _for_follow(seat: Reading, card: Card) -> Reason | None:
    view = seat.view
    if seat.makes_trump(card):
        return Reason.MAKE_TRUMP if _is_longest(seat, card[1]) else None
    winners = [other for other in view.hand if other in view.legal and seat.beats(other)]
    if card not in winners:
        if not _is_lowest(seat, card) or (card[1] != view.led and seat.rank(card) >= HIGH):
            return None
        if seat.best.seat == seat.partner:
            return Reason.PARTNER_WINNING
        if winners:
            return Reason.SAVE_HIGH
        return None if "reveal" in view.legal else Reason.CANNOT_WIN
    if len(view.trick) == seat.rules.players - 1 and card == min(winners, key=seat.worth):
        return Reason.CHEAPEST_WINNER
    if card == seat.rules.wild:
        return None
    if card[1] != view.led:
        return Reason.TRUMP_IN
    if not seat.above(card):
        return Reason.TOP_CARD
    return Reason.PLAY_HIGH if seat.rivals_to_play else None


def _is_longest(seat: Reading, suit: str) -> bool:
    return len(seat.mine[suit]) == max(map(len, seat.mine.values()))


def _is_lowest(seat: Reading, card: Card) -> bool:
    return seat.mine[card[1]][:1] == [card]
