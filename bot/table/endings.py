"""The ways in which a table ends."""

from collections.abc import Sequence
from dataclasses import replace

from bot.locales.voice import N_
from bot.table.model import Ending, Person, Table, Vote
from bot.table.refusal import Refusal, need_open, need_play, seat_of


def end(
    table: Table, now: float, ending: Ending, *, winner: int | None = None, by: Person | None = None
) -> Table:
    need_open(table)
    return replace(table, ending=ending, ended_at=now, winner=winner, ended_by=by, asks=(), votes=())


def deciders(table: Table, vote: Vote) -> list[int]:
    """Who must agree: the people present, of the voter's side to concede and of all sides to cancel."""
    side = table.rules.side
    present = [number for number, seat in enumerate(table.seats) if seat.present]
    return [n for n in present if vote.ending is Ending.CANCELLED or side(n) == side(vote.seat)]


def awaited(table: Table, vote: Vote) -> list[int]:
    return [seat for seat in deciders(table, vote) if Vote(seat, vote.ending) not in table.votes]


def vote(table: Table, now: float, person: Person, ending: Ending, *, seconding: bool) -> Table:
    need_play(table)
    cast = Vote(seat_of(table, person), ending)
    if seconding and not any(
        other.ending is ending and cast.seat in deciders(table, other) for other in table.votes
    ):
        raise Refusal(N_("That request has already been answered."))
    return replace(table, votes=(*(other for other in table.votes if other.seat != cast.seat), cast))


def decided(table: Table, now: float, score: Sequence[int]) -> Table:
    """Ends the match if a proposal waits for nobody, as after the last yes or when a player goes away."""
    for cast in table.votes:
        if awaited(table, cast):
            continue
        # With three players, the one further ahead wins; between equals, the next to play.
        others = [table.rules.side(cast.seat + places) for places in range(1, table.rules.sides)]
        winner = max(others, key=score.__getitem__) if cast.ending is Ending.CONCEDED else None
        return end(table, now, cast.ending, winner=winner)
    return table


def play_on(table: Table, now: float, person: Person) -> Table:
    """Drops every proposal in which this person has a say."""
    need_play(table)
    seat = seat_of(table, person)
    return replace(table, votes=tuple(cast for cast in table.votes if seat not in deciders(table, cast)))
