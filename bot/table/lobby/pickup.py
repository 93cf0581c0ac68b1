"""The lobbies that Play fills and opens. One that it opens is nobody's to run, and starts by itself."""

from collections.abc import Iterable
from dataclasses import replace

from bot.table.lobby import guests, seating
from bot.table.model import Person, Seat, Table
from bot.table.refusal import need_lobby, seat_of

# Seconds without a sign from someone who waits, after which they are asked before the match starts.
ASK_IF_RATED = 3 * 60
ASK_ANYWAY = 10 * 60  # their view, which is to show their cards, can be edited for 15 minutes
TO_ANSWER = 60


def opened(table: Table, now: float, *, by_newcomer: bool) -> Table:
    return _stamped(table.with_lobby(draws_partners=True, by_newcomer=by_newcomer), now)


def is_open(table: Table) -> bool:
    """Whether Play may seat someone there. A lobby that holds a seat is waiting for particular people."""
    listed = table.kind.runs_itself or (table.posted and table.kind.admits_strangers)
    return table.in_lobby and listed and bool(table.free_seats) and not table.awaited


def fullest_first(tables: Iterable[Table], *, daily: bool) -> list[Table]:
    """The open lobbies, nearest to starting first. A daily one takes weeks, so it counts only if `daily`."""
    found = (table for table in tables if is_open(table) and (daily or table.tempo.watched))
    return sorted(found, key=lambda table: (len(table.free_seats), -len(table.occupants), table.opened_at))


def is_theirs(table: Table, user: int, realm: int, *, daily: bool) -> bool:
    """Whether Play, pressed in `realm`, shows the user this table and finds them no other."""
    if user not in table.occupants or table.kind.duplicate:
        return False
    if not table.tempo.watched:
        by_play = table.in_lobby or (table.kind.runs_itself and table.paused_at is None)
        return daily and by_play and table.realm == realm
    return table.lobby.open_since is not None or realm in (table.realm, table.realm_of(user))


def sit(table: Table, now: float, person: Person, realm: int) -> Table:
    """Seats someone by Play. In a lobby that a person opened, those already there have waited since then."""
    if not is_open(table):
        return table
    return _stamped(guests.sit(_stamped(table, table.opened_at), now, person, realm), now)


def asks_the_silent(table: Table) -> bool:
    """Whether it is a lobby that Play opened or has seated someone at, whose people need not know each other."""
    joined = table.kind.run_by_players and seating.joined_by_play(table)
    return table.in_lobby and (table.kind.runs_itself or (joined and table.lobby.open_since is None))


def must_ask(table: Table, now: float, person: Person) -> bool:
    """Whether that person's Start would begin a rated match without someone who has waited long."""
    others = (seat for seat in table.seats if seat.person and seat.person.id != person.id)
    is_rated = table.could_be_rated and len(table.occupants) == len(table.seats)
    return asks_the_silent(table) and is_rated and any(_has_waited(table, one, now) for one in others)


def still_here(table: Table, now: float, person: Person) -> Table:
    need_lobby(table)
    return table.with_seat(seat_of(table, person), back_at=now, asked_until=None)


def ask_to_start(table: Table, now: float, person: Person) -> Table:
    seating.need_start(table, now, person)
    return still_here(table, now, person).with_seat(seat_of(table, person), wants_to_start=True)


def asked(table: Table) -> list[Person]:
    """The people who have been asked whether they are still there, and have not answered."""
    return [seat.person for seat in table.seats if seat.person and seat.asked_until and table.in_lobby]


def answers_end_at(table: Table) -> float | None:
    return max((seat.asked_until for seat in table.seats if seat.asked_until), default=None)


def without_silent(table: Table, now: float) -> Table:
    for person in asked(table):
        table = seating.leave(table, now, person)
    return table


def settled(table: Table, now: float, secret: str) -> Table:
    """Follows every change to the lobby. Once it is ready it starts, or first asks whoever has waited long."""
    table = _stamped(table, now)
    if table.free_seats and not table.kind.runs_itself:  # Start was pressed for a full table
        return replace(table, seats=tuple(replace(seat, wants_to_start=False) for seat in table.seats))
    wanted = any(seat.wants_to_start for seat in table.seats)
    if asked(table) or not (wanted or (table.kind.runs_itself and not table.free_seats)):
        return table
    if not any(_has_waited(table, seat, now) for seat in table.seats):
        return seating.begin(table, now, secret)
    until = now + TO_ANSWER  # those who will have waited long by then are asked now, so that one round does
    seats = (
        replace(one, asked_until=until) if _has_waited(table, one, until) else one for one in table.seats
    )
    return replace(table, seats=tuple(seats))


def _has_waited(table: Table, seat: Seat, by: float) -> bool:
    patience = ASK_IF_RATED if table.could_be_rated and not table.free_seats else ASK_ANYWAY
    return table.tempo.watched and seat.back_at is not None and seat.back_at + patience < by


def _stamped(table: Table, now: float) -> Table:
    seats = (replace(one, back_at=now) if one.person and one.back_at is None else one for one in table.seats)
    return replace(table, seats=tuple(seats))
