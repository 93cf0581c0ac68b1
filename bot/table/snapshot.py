"""The part of a table that may be shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.view import SeatView
from bot.table.clocks import Due
from bot.table.model import Table
from bot.table.results.figures import Verdict


class Claimed(NamedTuple):
    """Who ended the last hand with The rest are mine, and the cards that they showed."""

    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Snapshot:
    """One committed moment of a table, for screens. Its cards come only as views."""

    table: Table
    _view: Callable[[int | None], SeatView] | None = None
    due: Mapping[Due, float] = field(default_factory=dict)
    passed: frozenset[Due] = frozenset()
    verdict: Verdict = field(default_factory=Verdict)
    secret: str | None = None  # once the deals are revealed
    step: int = 0
    turn: int | None = None
    abandoners: frozenset[int] = frozenset()  # once the table has ended
    void: bool = False
    last_steps: tuple[int, ...] = ()  # of each scored hand, once the table has ended
    claimed: Claimed | None = None  # through the next hand's first trick, or for good after the last hand
    queued_by: Callable[[int], Card | None] = lambda _: None  # for that seat's own view alone
    awaits_search: bool = False  # a computer is to move, and is waiting for its search
    dispersed: bool = False  # the table ended a while ago, and its players can no longer talk
    _views: dict[int | None, SeatView] = field(default_factory=dict, init=False, repr=False, compare=False)

    def view(self, seat: int | None) -> SeatView:
        assert self._view is not None, "a lobby has no cards"
        if seat not in self._views:
            self._views[seat] = self._view(seat)
        return self._views[seat]

    @property
    def mover(self) -> int | None:
        """The person whom the table is waiting for."""
        seat = None if self.turn is None else self.table.seats[self.turn]
        return seat.person.id if seat and seat.person and seat.present else None
