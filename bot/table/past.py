"""Looking back: finished hands for history, decisions for a review, and rebuilt statistics."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from bot.engine.cards import Move
from bot.engine.match import Match
from bot.engine.view import OpenHand, SeatView
from bot.storage import Connection, results, tables
from bot.table.figures import abandoners, result_of
from bot.table.model import Mover, Table
from bot.table.state import TableState, Unreadable

_CHUNK = 500


@dataclass(frozen=True)
class PastMatch:
    table: Table
    score: tuple[int, ...]
    hands: list[OpenHand]  # never the one in play
    abandoners: set[int]
    void: bool


def past_match(state: TableState) -> PastMatch:
    table, match = state.table, state.match
    assert match is not None
    return PastMatch(table, match.score, match.open_hands, abandoners(table, match, state.movers), state.void)


def past_matches(stored: Iterable[tables.Stored]) -> list[PastMatch]:
    """Those that can be read."""
    found = []
    for one in stored:
        with suppress(Unreadable):
            found.append(past_match(TableState.read(one)))
    return found


def decisions(state: TableState, user: int) -> list[tuple[SeatView, Move]]:
    """Each choice that the user made in person, with what they could see then."""
    table, played = state.table, state.match
    assert played is not None
    match, found = Match(played.rules, played.first_hakem), []
    for hand in played.hands:
        match = match.deal(hand.deal)
        for move, seat in zip(hand.moves, hand.movers, strict=True):
            holders = [one.person.id for one in table.tenures if one.seat == seat and one.step <= match.step]
            if holders[-1:] == [user] and state.movers[match.step] == Mover.PERSON and len(match.legal) > 1:
                found.append((match.view(seat), move))
            match = match.play(move)
    return found


def rebuild_stats(connection: Connection) -> int:
    """Counts every stored result again, in order. Returns how many there are."""
    results.clear(connection)
    ids = tables.counted(connection)
    for start in range(0, len(ids), _CHUNK):
        for stored in tables.load_each(connection, ids[start : start + _CHUNK]):
            state = TableState.read(stored)
            assert state.match is not None
            if stored.ordinal and (result := result_of(state.table, state.match, state.movers)):
                results.recount(connection, result, stored.ordinal)
    return len(ids)
