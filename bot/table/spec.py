"""The description from which a new table is made."""

from dataclasses import dataclass, field

from bot.engine.shuffle import commitment
from bot.table import removal
from bot.table.lobby import pickup, seating, strangers
from bot.table.model import Conditions, Person, Seat, Table
from bot.table.place import Place
from bot.table.play import moves
from bot.table.setup import Setup
from bot.table.state import TableState


@dataclass(frozen=True)
class TableSpec:
    """All that `Host.create` needs to make a table, for a lobby or for an event."""

    realm: int
    place: Place
    opener: Person
    setup: Setup
    secret: str = field(repr=False)
    seats: tuple[Seat, ...] = ()  # the first ones; the rest are free
    conditions: Conditions = field(default_factory=Conditions)
    started: bool = False  # dealt at once, with computers in the free seats
    rematch_of: Table | None = None
    title: str = ""
    open_to_anyone: bool = False
    by_newcomer: bool = False
    event: int | None = None
    board: int | None = None
    language: str | None = None

    def make(self, number: int, now: float) -> TableState:
        free = self.setup.rules.players - len(self.seats)
        if free < 0:
            raise ValueError("more seats than the rules have")
        table = Table(
            id=number,
            realm=self.realm,
            place=self.place,
            opener=self.opener,
            setup=self.setup,
            seats=(*self.seats, *[Seat()] * free),
            commitment=commitment(self.secret),
            opened_at=now,
            active_at=now,
            conditions=self.conditions,
            event=self.event,
            board=self.board,
            title=self.title,
            language=self.language,
        )
        if self.open_to_anyone:
            table = strangers.opened(table, now)
        if table.kind.runs_itself:
            table = pickup.opened(table, now, by_newcomer=self.by_newcomer)
        if table.awaited:
            table = table.with_lobby(held_until=seating.holds_end_at(table, now))
        if self.rematch_of:
            table = removal.carried_over(self.rematch_of, seating.rematch(self.rematch_of, table, now))
        state = TableState(table, self.secret)
        if self.started:
            dealt = moves.deal(state, seating.begin(state.table, now, self.secret), now)
            return moves.with_turn_stamped(state, dealt, now)
        return state
