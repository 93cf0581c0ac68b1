"""The one rules model. Each field selects a small piece of the game; `presets` fills them in."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeAlias

from bot.engine.cards import DECK, Card

Value: TypeAlias = bool | int | str


class Game(StrEnum):
    """The family, which decides a table's leaderboard."""

    HOKM = "hokm"
    COURT_PIECE = "court-piece"


class Tradition(StrEnum):
    """Whose game it is, which decides a table's words and its computers' names."""

    HOKM = "hokm"  # Iran
    RUNG = "rung"  # Pakistan and India
    SATAT = "satat"  # Mauritius
    TROEFCALL = "troefcall"  # Suriname and the Netherlands


class Trump(StrEnum):
    """How trump is set."""

    CALLED = "called"
    HIDDEN = "hidden"  # the hakem lays a card face down
    FIRST_DISCARD = "first-discard"  # the first card that does not follow suit


class Kot(StrEnum):
    """Which sweep is a kot, and so when a hand ends."""

    FIRST_SEVEN = "first-seven"
    ALL_THIRTEEN = "all-thirteen"
    SEVEN_HANDS = "seven-hands"  # no sweep is; only a run of hands


class GoOn(StrEnum):
    """What the sweepers play for if they go on at 7-0."""

    MATCH = "match"
    EXCHANGE = "exchange"  # a second card passed before the next hand
    DOUBLE_OR_NOTHING = "double-or-nothing"


@dataclass(frozen=True)
class Pile:
    """Won tricks wait on a pile until one player wins two in a row."""

    first_pickup: int = 2
    pickup_at_twelve: bool = True
    ace_rule: bool = False


@dataclass(frozen=True)
class Redeal:
    """A hakem who holds none of `ranks` may throw the hand in."""

    ranks: str
    whole_hand: bool = False  # judged on all 13 cards at the first lead, not on five at the call


@dataclass(frozen=True)
class Points:
    """Each pair is what the hakem's side scores, then what another side scores."""

    win: tuple[int, int]
    kot: tuple[int, int]
    thirteen: tuple[int, int] | None = None  # where all the tricks score more than another kot
    failed_sweep: int = 0  # for the side that stops a double-or-nothing sweep


@dataclass(frozen=True)
class Rules:
    """The complete rules of one match."""

    preset: str
    game: Game
    points: Points
    target: int
    tradition: Tradition = Tradition.HOKM
    options: tuple[tuple[str, Value], ...] = ()  # those that differ from the preset's defaults
    players: int = 4
    clockwise: bool = False
    draw_rank: str = "A"  # the rank that finds the first hakem
    dealer_rotates: bool = False
    early_look: bool = False  # everyone may see their first five before the call
    trump: Trump = Trump.CALLED
    call_from_five: bool = False
    no_trump: bool = False
    blind_call: bool = False
    redeal: Redeal | None = None
    wild: Card | None = None  # belongs to no suit and wins any trick
    exchange: bool = False  # cards are passed after a kot
    pile: Pile | None = None
    kot: Kot = Kot.FIRST_SEVEN
    go_on: GoOn | None = None
    seven_hands: bool = False
    kots_only: bool = False
    crown_to_partner: bool = False  # after the hakem's own kot

    @cached_property
    def sides(self) -> int:
        return 2 if self.players == 4 else self.players

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        return tuple(card for card in DECK if self.players != 3 or card != "2C")

    @cached_property
    def tricks(self) -> int:
        return 17 if self.players == 3 else 13

    @property
    def draws(self) -> bool:
        """Whether hands are built by drawing from a stock."""
        return self.players == 2

    def side(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def after(self, seat: int, places: int = 1) -> int:
        return (seat + places) % self.players

    def suit(self, card: Card) -> str | None:
        return None if card == self.wild else card[1]
