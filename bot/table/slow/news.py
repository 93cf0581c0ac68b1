"""What a table has to tell to whom, besides whose turn it is."""

from collections.abc import Iterable
from enum import StrEnum

from bot.table.lobby import seating
from bot.table.model import Ending, Person, Respite, Table
from bot.table.play import absence, endings


class News(StrEnum):
    """Something that a player should be told. The values are stored."""

    REMATCH = "rematch"  # a rematch holds a seat for them
    FULL = "full"  # their lobby has filled
    STARTED = "started"  # or, for a latecomer, they have been let in
    PAUSE = "pause"  # this and the next two are proposals that wait for their answer
    CANCEL = "cancel"
    CONCEDE = "concede"
    LATECOMER = "latecomer"  # someone waits to be let in
    WIN = "win"  # they may take the win
    ENDED = "ended"


PROPOSALS: dict[Ending | Respite, News] = {
    Respite.PAUSE: News.PAUSE,
    Ending.CANCELLED: News.CANCEL,
    Ending.CONCEDED: News.CONCEDE,
}


def owed(table: Table, step: int) -> set[tuple[News, int]]:
    """Each piece of news that is true now, with each user whom it concerns.

    Players at a live table are watching it, so they are owed only a rematch.
    """
    people: dict[News, Iterable[Person | None]] = {}
    if table.in_lobby:
        people[News.REMATCH] = (person for person in table.expected if person in table.series.lineup)
    if table.kind.sends_alerts and not table.tempo.watched:
        if table.ending:
            people[News.ENDED] = _to_tell_of_end(table)
        elif table.in_play:
            people |= _in_play(table, step)
        elif table.kind.run_by_players and all(seat.person for seat in table.seats):
            people[News.FULL] = (table.opener, *(seat.person for seat in table.seats))
    # A forgotten player's id is negative.
    return {(news, one.id) for news, some in people.items() for one in some if one and one.id > 0}


def _in_play(table: Table, step: int) -> dict[News, Iterable[Person | None]]:
    seats = table.seats
    present = [seat.person for seat in seats if seat.present]
    # An event's call to a round already tells of the matches that start with it.
    announced = not table.kind.run_by_players and table.start.at == table.opened_at
    new = {
        tenure.person.id
        for tenure in table.tenures
        # After one round of moves, each player has had an alert of their turn.
        if step <= tenure.step + len(seats) and not announced
    }
    found: dict[News, Iterable[Person | None]] = {
        News.STARTED: [one for one in present if one and one.id in new and table.paused_at is None],
        News.LATECOMER: present if table.asks else (),
        News.WIN: [seat.person for number, seat in enumerate(seats) if absence.outlasted(table, number)],
    }
    for vote in table.proposals.votes:
        news = PROPOSALS[vote.ending]
        found[news] = [*found.get(news, ()), *(seats[n].person for n in endings.awaited(table, vote))]
    return found


def _to_tell_of_end(table: Table) -> list[Person | None]:
    if seating.nobody_came(table):
        return []
    people = [seat.occupant for seat in table.seats]
    if not table.kind.run_by_players:
        people += table.awaited
    elif table.start.at is None and (table.end.by or table.ending is not Ending.CANCELLED):
        people.append(table.opener)  # who may have no seat, and is not told if their own leaving closed it
    cause = _ended_it_alone(table)
    return [one for one in people if one and one.id != cause]


def _ended_it_alone(table: Table) -> int | None:
    """The user who ended the table with nobody else's answer, and so needs no news of it."""
    if table.end.by is None:
        alone = table.solo and table.ending is Ending.CANCELLED
        return table.tenures[0].person.id if alone else None
    seat = table.seat_of(table.end.by.id)
    if table.ending is Ending.CONCEDED and seat is not None:
        side = table.rules.seats_of(table.rules.side(seat))
        if any(table.seats[other].present and not table.seats[other].overdue for other in {*side} - {seat}):
            return None
    return table.end.by.id
