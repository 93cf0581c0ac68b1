"""The whole state of one hand, hidden cards included. `play` moves it on."""

from typing import NamedTuple

from bot.engine.cards import Card, Move
from bot.engine.rules import Rules
from bot.engine.terms import Deal, Debt, Outcome, Phase
from bot.engine.tricks import Play, Trick


class Hand(NamedTuple):
    """One hand, from its deal to its last trick, with every seat's cards."""

    rules: Rules
    deal: Deal
    hakem: int
    needs: tuple[int, ...]  # the points that each side lacks to win the match
    runs: tuple[int, ...]  # the hands that each side has won in a row since the last kot
    redeals: int  # hands thrown in just before this one
    debt: Debt | None
    phase: Phase
    turn: int
    held: tuple[tuple[Card, ...], ...]
    taken: tuple[int, ...]  # tricks collected, by side
    moves: tuple[Move, ...] = ()
    movers: tuple[int, ...] = ()  # the seat that made each move
    trump: str | None = None  # a suit or a no-trump call, even while it is hidden
    hidden: Card | None = None
    shown: Card | None = None  # the hakem's card that a blind call or a reveal showed to all
    must_trump: bool = False  # the seat to move has just said `reveal`
    stock: tuple[Card, ...] = ()
    discards: tuple[tuple[int, Card], ...] = ()  # out of play, each with the seat that saw it
    passes: tuple[tuple[int, Card], ...] = ()  # each with the seat that gave it
    trick: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()
    going_on: bool = False
    outcome: Outcome | None = None  # None for a hand in play or thrown in

    @property
    def pile(self) -> int:
        return len(self.tricks) - sum(self.taken)

    @property
    def trump_known(self) -> bool:
        return self.trump is not None and self.hidden is None
