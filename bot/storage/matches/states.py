"""Saves and loads a table's whole state, and counts its result when the match ends."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from bot.engine import record
from bot.storage.matches import tables
from bot.storage.people import erasures
from bot.storage.stats import results
from bot.table.lobby import seating
from bot.table.model import Table
from bot.table.place import Place
from bot.table.play import endings
from bot.table.play.moves import Moved
from bot.table.results.figures import CountedMatch, Verdict, result_of
from bot.table.slow.queued import Queued
from bot.table.state import TableState

_CHUNK = 500


class Unreadable(Exception):
    """A stored table that is damaged."""


def table_of(stored: tables.StoredTable) -> Table:
    with _decoding(stored):
        table = Table.from_json(stored.state)
    return replace(table, active_at=max(table.active_at, stored.moved_at))


def read(stored: tables.StoredTable, table: Table | None = None) -> TableState:
    """Decodes a stored table and replays its match. Pass `table` if `table_of` has been called already."""
    with _decoding(stored):
        document = stored.record()
        match = record.replay(document) if document else None
    return TableState(table or table_of(stored), stored.secret, match, stored.movers, void=stored.void)


def load(connection: Connection, table: int) -> TableState | None:
    return next((completed(connection, read(one)) for one in as_shown(connection, [table])), None)


def as_shown(connection: Connection, numbers: Collection[int]) -> list[tables.StoredTable]:
    """Those of the tables that exist, without anyone who has been forgotten."""
    return _masked(erasures.mask(connection), tables.load_each(connection, numbers))


def unsettled(connection: Connection) -> list[tables.StoredTable]:
    """The same for the tables that belong in memory, where an ended one may still owe its result."""
    return _masked(erasures.mask(connection), tables.load_unsettled(connection))


def _masked(mask: erasures.Mask, stored: list[tables.StoredTable]) -> list[tables.StoredTable]:
    return [one if one.live else replace(one, state=mask(one.id, one.realm, one.state)) for one in stored]


def completed(connection: Connection, state: TableState) -> TableState:
    """Adds what is stored apart from the table and its moves: the verdict, or the queued cards."""
    table = state.table
    if table.ending:
        return state._replace(verdict=results.verdict(connection, table.id).of(table.named))
    if table.tempo.queues_cards:
        return state._replace(queued=tuple(Queued(*row) for row in tables.load_queued(connection, table.id)))
    return state


def place_of(connection: Connection, table: int) -> Place | None:
    state = tables.state_of(connection, table)
    return Table.from_json(state).place if state else None


def move_row(table: int, moved: Moved) -> dict[str, Any]:
    deal = record.write_deal(moved.deal) if moved.deal else None
    return tables.move_row(table, moved.step, moved.move, moved.mover.value, moved.at, deal)


def create(connection: Connection, state: TableState, rematch_of: int | None) -> None:
    tables.create(connection, state.table.id, state.table.realm, state.secret, rematch_of, state.table.event)
    save(connection, None, state)


def save(
    connection: Connection, old: TableState | None, new: TableState, moves: Sequence[Moved] = ()
) -> Verdict:
    """Writes everything that one step changes, in the caller's transaction."""
    table, match = new.table, new.match
    if match and table.ending:
        erasures.finish(connection, table.named)
    for moved in moves:
        tables.add_move(connection, move_row(table.id, moved))
    tables.save_state(connection, table.id, table.to_json(), live=table.ending is None)
    free = table.in_lobby and not all(seat.person or seat.held_for for seat in table.seats)
    tables.file_under(
        connection,
        table.id,
        live=table.ending is None,
        server=table.place.server,
        waiting_for=new.mover if table.tempo.sleeps else None,
        code=table.lobby.code if table.in_lobby and table.lobby.code else None,
        open_since=table.lobby.open_since if free else None,
    )
    if old and old.queued != new.queued:
        tables.save_queued(connection, table.id, new.queued)
    if old is None or _players(old.table) != _players(table):
        tables.save_players(connection, table.id, table.realm, _players(table))
    if match and (table.ending or not (old and old.match)):
        tables.fold(connection, table.id, record.write(match), new.movers)
    if match and table.ending and (result := result_of(table, match, new.movers)):
        results.count(connection, result)
        return results.verdict(connection, table.id)
    return Verdict()


def reveal(connection: Connection, event: int) -> None:
    for state in tables.ended_states(connection, event):
        with suppress(ValueError):  # a damaged table spoils no other
            if not (table := Table.from_json(state)).conditions.reveals_deals:
                tables.save_state(connection, table.id, endings.revealed(table).to_json(), live=False)


def rebuild_stats(connection: Connection) -> int:
    """Counts every stored result again, in order. Returns how many there are."""
    erasures.finish(connection)
    results.clear(connection)
    ids, counted = tables.counted(connection), 0
    for start in range(0, len(ids), _CHUNK):
        chunk = tables.load_each(connection, ids[start : start + _CHUNK])
        found = [(stored, result) for stored in chunk if (result := _result(read(stored)))]
        results.store_names(connection, (result for _, result in found))
        by_realm: dict[int, dict[int, CountedMatch]] = defaultdict(dict)
        for stored, result in found:
            if stored.ordinal and not stored.void:
                by_realm[result.realm][stored.ordinal] = result
        for realm, theirs in by_realm.items():
            results.recount(connection, realm, theirs)
            counted += len(theirs)
    return counted


def void(connection: Connection, number: int, realm: int) -> tuple[TableState, int | None] | None:
    """Voids a result, as a rebuild would. Returns its state, and the live table that ends its run of rematches."""
    erasures.finish(connection)
    held_record = results.verdict(connection, number).record_holder is not None
    if not results.void(connection, number, realm):
        return None
    stored = tables.load(connection, number)
    assert stored is not None
    state = read(stored)
    if held_record and (result := _result(state)):
        later = results.unmarked_records(connection, realm, computers=result.computers)
        for record_setter in filter(
            None, (_result(read(one)) for one in tables.load_each(connection, later))
        ):
            results.mark_record(connection, record_setter)
    following = stored.rematch
    while (later_table := tables.load(connection, following or 0)) and (
        table := table_of(later_table)
    ).series.tally:
        if later_table.live:
            return state, table.id
        tables.save_state(connection, table.id, seating.without_win(table, state.table).to_json(), live=False)
        following = later_table.rematch
    return state, None


def _result(state: TableState) -> CountedMatch | None:
    return result_of(state.table, state.match, state.movers) if state.match else None


@contextmanager
def _decoding(stored: tables.StoredTable) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        # Only the kind of error is kept: its message could quote a hand.
        raise Unreadable(f"Table {stored.id} cannot be read ({type(error).__name__})") from None


def _players(table: Table) -> dict[int, float | None]:
    """When each person's match began. None for a duplicate board, which is in no history and ends no first time."""
    began = table.start.at if table.kind.in_history else None
    return {user: began if table.has_played(user) else None for user in table.named}
