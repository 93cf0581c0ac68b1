"""A table with its match: what is committed, how it is stored, and the part that may be shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bot.engine import record
from bot.engine.match import Match
from bot.engine.view import SeatView
from bot.storage import Connection, results, tables
from bot.storage.results import Verdict
from bot.table.clocks import Due
from bot.table.figures import abandoners, result_of
from bot.table.model import Table


class Unreadable(Exception):
    """A stored table that is damaged."""


class TableState(NamedTuple):
    table: Table
    secret: str
    match: Match | None = None
    movers: str = ""
    verdict: Verdict = Verdict()
    void: bool = False

    @staticmethod
    def read(stored: tables.Stored) -> "TableState":
        try:
            document = stored.record()
            match = record.replay(document) if document else None
            table = Table.from_json(stored.state)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            # Only the kind of error is kept: its message could quote a hand.
            raise Unreadable(f"Table {stored.id} cannot be read ({type(error).__name__})") from None
        table = replace(table, active_at=max(table.active_at, stored.moved_at))
        return TableState(table, stored.secret, match, stored.movers, void=stored.void)

    def export(self, *, finished_only: bool) -> record.Record:
        """The match's record. The secret is in it only once the match is over, as it tells every card."""
        assert self.match is not None
        table = self.table
        secret = {"secret": self.secret} if table.ending else {}
        return {
            **record.write(self.match, finished_only=finished_only),
            "table": table.id,
            "players": [seat.person.name if seat.person else None for seat in table.seats],
            "shuffle": {"commitment": table.commitment, "cuts": list(table.cuts), **secret},
        }


@dataclass(frozen=True)
class Snapshot:
    """One committed moment of a table, for screens. Its cards come only as views."""

    table: Table
    _view: Callable[[int | None], SeatView] | None = None
    due: Mapping[Due, float] = field(default_factory=dict)
    passed: frozenset[Due] = frozenset()
    verdict: Verdict = field(default_factory=Verdict)
    secret: str | None = None  # once the table has ended
    step: int = 0
    turn: int | None = None
    abandoners: frozenset[int] = frozenset()  # once the table has ended

    @staticmethod
    def of(state: TableState, due: Mapping[Due, float], passed: frozenset[Due]) -> "Snapshot":
        table, match = state.table, state.match
        secret = state.secret if table.ending else None
        if match is None:
            return Snapshot(table, None, due, passed, state.verdict, secret)
        turn = match.turn if table.in_play and not table.paused else None
        gone = frozenset(abandoners(table, match, state.movers) if table.ending else ())
        return Snapshot(table, match.view, due, passed, state.verdict, secret, match.step, turn, gone)

    def view(self, seat: int | None) -> SeatView:
        assert self._view is not None, "a lobby has no cards"
        return self._view(seat)


def save(
    connection: Connection,
    old: TableState | None,
    new: TableState,
    move: Mapping[str, Any] | None = None,
    rematch_of: int | None = None,
) -> Verdict:
    """Everything that one step changes, for one transaction."""
    table, match = new.table, new.match
    if old is None:
        tables.create(connection, table.id, table.guild, new.secret, rematch_of)
    if move:
        tables.add_move(connection, move)
    tables.save_state(connection, table.id, table.to_json(), live=table.ending is None)
    if old is None or _players(old.table) != _players(table):
        tables.save_players(connection, table.id, table.guild, _players(table))
    if match and (table.ending or not (old and old.match)):
        tables.fold(connection, table.id, record.write(match), new.movers)
    if match and table.ending and (result := result_of(table, match, new.movers)):
        results.count(connection, result)
        return results.verdict(connection, table.id)
    return Verdict()


def _players(table: Table) -> dict[int, float | None]:
    sat = {tenure.person.id for tenure in table.tenures}
    return {user: table.started_at if user in sat else None for user in table.named}
