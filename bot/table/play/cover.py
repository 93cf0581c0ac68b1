"""Who plays each seat once the match is on: timeouts, cover, return and latecomers."""

from dataclasses import replace
from enum import Enum, auto

from bot.engine.cards import Move
from bot.locales.voice import N_
from bot.table.model import MOST_MISSES, Absence, Mover, Person, Presence, Seat, Table, Tenure
from bot.table.play import absence, endings
from bot.table.refusal import NO_SEAT_OPEN, Refusal, need_play, seat_of
from bot.table.results import fairness
from bot.table.slow import pause

# After so many timeouts in a match, a player is on probation: their clock is short for their next few moves.
TIMEOUTS_BEFORE_PROBATION = 4
PROBATION_MOVES = 5
MOST_ASKS = 5
SAT_ELSEWHERE = N_("They have sat down at another table meanwhile.")


class Back(Enum):
    """Whether a press takes the presser's seat back from the computer."""

    ALWAYS = auto()
    NEVER = auto()
    UNLESS_LEFT = auto()  # only after timeouts, so that someone who pressed Leave can still read the pages
    UNLESS_PAUSED = auto()  # the same, but not at a paused table, so that ending it does not resume it


def after_move(table: Table, now: float, number: int, move: Move, mover: Mover) -> Table:
    seat = table.seats[number]
    if table.waited_for is not None:
        table = replace(table, waited_for=None)
    if table.proposals.dropped and table.proposals.dropped.vote.seat == number:
        table = replace(table, proposals=replace(table.proposals, dropped=None))
    if mover is Mover.CLOCK and not table.tempo.covers:
        return _missed_a_day(table.with_seat(number, misses=seat.misses + 1, missed=move), now)
    if mover is Mover.CLOCK:
        misses, timeouts = seat.misses + 1, seat.timeouts + 1
        probation = PROBATION_MOVES if timeouts >= TIMEOUTS_BEFORE_PROBATION else 0
        table = table.with_seat(number, misses=misses, timeouts=timeouts, missed=move, probation=probation)
        return step_away(table, now, number, Presence.COVERED) if misses >= MOST_MISSES else table
    # An automatic card clears the misses as a press does, or they would show that the card was forced.
    if mover is Mover.AUTO and not table.tempo.covers:
        return shown_up(table, number)
    if mover is Mover.AUTO:  # no proof that they are there, but it must look like a press
        return table.with_seat(number, missed=None) if seat.missed else table
    return shown_up(table, number) if mover is Mover.PERSON else table


def shown_up(table: Table, number: int) -> Table:
    """That seat's player has moved in person."""
    table, seat = absence.played_on(table, number), table.seats[number]
    if seat.misses or seat.missed or seat.probation:
        return table.with_seat(
            number, misses=0, missed=None, came_late=False, probation=max(0, seat.probation - 1)
        )
    return table


def comes_back(table: Table, person: Person, back: Back) -> bool:
    number = table.seat_of(person.id)
    if number is None or table.seats[number].present:
        return False
    if back is Back.ALWAYS:
        return True
    covered = table.seats[number].presence is Presence.COVERED
    return covered and (back is Back.UNLESS_LEFT or (back is Back.UNLESS_PAUSED and not table.paused))


def come_back(table: Table, now: float, person: Person) -> Table:
    number = table.seat_of(person.id)
    if number is None or not table.in_play or table.seats[number].present:
        return table
    asks = tuple(ask for ask in table.asks if ask.seat != number)
    # At a slow table, a player who kept an opponent waiting keeps their misses until they move.
    kept_waiting = not table.tempo.covers and any(
        table.seats[other].present for other in absence.opponents(table, number)
    )
    misses = table.seats[number].misses if kept_waiting else 0
    came_late = kept_waiting and pause.overstayed(table, number)
    table = table.with_seat(
        number, presence=Presence.HERE, absence=None, misses=misses, missed=None, came_late=came_late
    )
    return pause.seen(replace(table, asks=asks), now, number)


def note_visit(table: Table, person: Person, turn: int) -> Table:
    """Notes that an opponent came and found the seat on turn long idle. An expiry then counts against that seat."""
    number = table.seat_of(person.id)
    waiting = number is not None and table.seats[number].present and turn in absence.opponents(table, number)
    return replace(table, waited_for=turn) if waiting else table


def leave(table: Table, now: float, person: Person) -> Table:
    """Gives up a seat, or the wait for one."""
    need_play(table)
    if table.has_asked(person.id):
        return replace(table, asks=tuple(ask for ask in table.asks if ask.person.id != person.id))
    number = seat_of(table, person)
    return step_away(table.with_seat(number, missed=None), now, number, Presence.LEFT)


def step_away(table: Table, now: float, number: int, presence: Presence) -> Table:
    return absence.begin(endings.lapse(table, number), now, number, presence)


def admits_latecomers(table: Table) -> bool:
    return table.kind.admits_strangers and not (
        table.lobby.open_since or fairness.has_forgotten_player(table)
    )


def open_seats(table: Table, user: int | None = None) -> list[int]:
    """The seats that a latecomer may ask for. Someone who has held one may have only that one again."""
    if not admits_latecomers(table):
        return []
    held = {tenure.seat for tenure in table.tenures if tenure.person.id == user}
    return [
        n
        for n, seat in enumerate(table.seats)
        if not (seat.occupant or seat.stranded) and (not held or n in held)
    ]


def ask(table: Table, now: float, person: Person, number: int) -> Table:
    need_play(table)
    if table.seat_of(person.id) is not None:
        raise Refusal(N_("You already have a seat in this match. Press **My hand**."))
    if table.paused:
        raise Refusal(N_("Nobody is at this table to let you in. Open one with `/hokm new`."))
    if not admits_latecomers(table):
        raise Refusal(NO_SEAT_OPEN)
    if number not in open_seats(table):
        raise Refusal(N_("That seat is taken. You may ask for a computer's seat, or for one that was left."))
    if number not in open_seats(table, person.id):
        raise Refusal(N_("You have seen another seat's cards in this match, so you cannot take this one."))
    others = [other for other in table.asks if other.person.id != person.id]
    if len(others) >= MOST_ASKS:
        raise Refusal(N_("Others are already waiting for a seat here. Open a table with `/hokm new`."))
    return replace(table, asks=(*others, Tenure(person, number, late=True)))


def admit(table: Table, now: float, person: Person, asker: int, step: int) -> Table:
    asked = _request_of(table, person, asker)
    if table.seats[asked.seat].stranded:
        raise Refusal(NO_SEAT_OPEN)
    if table.start.rated and absence.went_first(table, seat_of(table, person)):
        raise Refusal(N_("You went away first, so you cannot let anyone in while your opponents are away."))
    return replace(
        table.put(asked.seat, Seat(asked.person)),
        tenures=(*table.tenures, replace(asked, step=step)),
        asks=tuple(other for other in table.asks if other.seat != asked.seat),
    )


def turn_away(table: Table, now: float, person: Person, asker: int) -> Table:
    asked = _request_of(table, person, asker)
    return replace(table, asks=tuple(other for other in table.asks if other != asked))


def _missed_a_day(table: Table, now: float) -> Table:
    """Each miss costs one move, until everyone is overdue. Then the table stands still, and will expire.

    All are then marked as away at once, so that nobody went first.
    """
    present = [number for number, seat in enumerate(table.seats) if seat.present]
    if all(table.seats[number].overdue for number in present):
        for number in present:
            table = endings.lapse(table, number).with_seat(
                number, presence=Presence.COVERED, absence=Absence(now)
            )
    return table


def _request_of(table: Table, person: Person, asker: int) -> Tenure:
    need_play(table)
    seat_of(table, person)
    for asked in table.asks:
        if asked.person.id == asker:
            return asked
    raise Refusal(N_("That request has already been answered."))
