"""Small values that the state and the views share."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.rules import Rules


class Phase(StrEnum):
    CALL = "call"
    HIDE = "hide"
    DISCARD = "discard"
    DRAW = "draw"
    PASS = "pass"
    PLAY = "play"
    GO_ON = "go-on"
    OVER = "over"


class Deal(NamedTuple):
    hands: tuple[tuple[Card, ...], ...]  # by seat, in the order received
    stock: tuple[Card, ...] = ()  # top first


class Debt(NamedTuple):
    """The exchange that a kot earns: every player passes `cards` cards."""

    winners: int  # a side
    cards: int

    def receiver(self, giver: int, rules: Rules) -> int:
        return rules.after(giver, 1 if rules.side(giver) == self.winners else -1)


class Outcome(NamedTuple):
    """How a scored hand ended."""

    hakem: int
    trump: str
    tricks: tuple[int, ...]  # by side
    winner: int  # a side
    points: int
    kot: bool
