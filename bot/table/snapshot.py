"""The part of a table that may be shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.engine.view import SeatView
from bot.table.clocks import Due
from bot.table.figures import Verdict
from bot.table.model import Table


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

    def view(self, seat: int | None) -> SeatView:
        assert self._view is not None, "a lobby has no cards"
        return self._view(seat)

    @property
    def mover(self) -> int | None:
        """The person whom the table is waiting for."""
        seat = None if self.turn is None else self.table.seats[self.turn]
        return seat.person.id if seat and seat.person and seat.present else None
