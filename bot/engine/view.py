"""What one seat may know. Hidden cards leave the engine in no other form."""

from enum import Enum, auto
from typing import NamedTuple

from bot.engine.cards import CARDS, Card, Move, card_of
from bot.engine.rules import Rules
from bot.engine.terms import Debt, Outcome, Phase
from bot.engine.tricks import Play, Trick


class FinishedHand(NamedTuple):
    """What everyone saw of a hand that is over."""

    outcome: Outcome | None  # None if it was thrown in
    hakem: int
    tricks: tuple[Trick, ...]  # face-down cards are turned up
    shown: tuple[Card, ...]  # the cards that justified a redeal, where the rules show them


class Draw(NamedTuple):
    """One turn at the stock."""

    seat: int
    kept: Card
    thrown: Card
    blind: bool  # the first card was refused, so the second had to be kept


class OpenHand(NamedTuple):
    """A scored hand with every card face up, for looking back at it."""

    outcome: Outcome
    tricks: tuple[Trick, ...]
    unplayed: tuple[tuple[Card, ...], ...]  # by seat
    dealt: tuple[tuple[Card, ...], ...]  # by seat
    discards: tuple[tuple[int, Card], ...]  # before the draw, each with its seat
    draws: tuple[Draw, ...]
    passes: tuple[tuple[int, int, Card], ...]  # the giver, the receiver and the card
    hidden: Card | None  # the card that set a hidden trump, whether or not it was revealed
    reveal: tuple[int, int] | None  # the trick, from 0, and the seat that said `reveal`


class Fault(Enum):
    """Why a move is not legal."""

    NOT_YOUR_TURN = auto()
    NOT_HELD = auto()
    MUST_FOLLOW = auto()
    MUST_TRUMP = auto()
    REVEAL_FIRST = auto()
    NOT_OFFERED = auto()


class SeatView(NamedTuple):
    """The match as one seat sees it, with no card that the seat may not know."""

    rules: Rules
    seat: int | None  # None for a bystander
    # The match
    step: int
    number: int  # of this hand, from 1; a hand thrown in is not counted
    score: tuple[int, ...]
    winner: int | None
    outcomes: tuple[Outcome, ...]
    previous: FinishedHand | None
    runs: tuple[int, ...]  # the hands that each side has won in a row since the last kot
    # This hand, as everyone sees it
    hakem: int
    dealer: int
    phase: Phase
    turn: int | None
    trump: str | None  # None until it is set, and while it is hidden from this seat
    trump_known: bool  # to everyone
    shown: Card | None  # the hakem's card that a blind call or a reveal showed
    must_trump: bool  # the seat to move has just said `reveal`
    reveal: tuple[int, int] | None  # the trick, from 0, and the seat that said `reveal`
    trick: tuple[Play, ...]
    tricks: tuple[Trick, ...]
    taken: tuple[int, ...]  # tricks collected, by side
    pile: int
    going_on: bool
    debt: Debt | None
    counts: tuple[int, ...]  # cards in each hand, seen or not; a hidden trump is in none
    stock: int
    # This seat's own
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]  # empty unless it is this seat's turn
    hidden: Card | None
    offered: Card | None  # the top of the stock, on this seat's draw
    discards: tuple[Card, ...]  # seen by this seat and out of play, oldest first
    passed: tuple[Card, ...]
    received: tuple[Card, ...]

    @property
    def needs(self) -> tuple[int, ...]:
        """The points that each side lacks to win the match."""
        return tuple(self.rules.target - points for points in self.score)

    @property
    def led(self) -> str | None:
        """The suit to follow. A wild card, when led, calls for trumps."""
        return (self.rules.suit(self.trick[0].card) or self.trump) if self.trick else None

    def fault(self, move: Move) -> Fault:
        """Explains a move that is not in `legal`."""
        if self.seat is None or self.turn != self.seat:
            return Fault.NOT_YOUR_TURN
        if card_of(move) not in (*self.hand, None):
            return Fault.NOT_HELD
        if self.phase is not Phase.PLAY or move not in CARDS:
            return Fault.NOT_OFFERED
        if self.must_trump or self.trick[0].card == self.rules.wild:
            return Fault.MUST_TRUMP
        return Fault.REVEAL_FIRST if "reveal" in self.legal else Fault.MUST_FOLLOW
