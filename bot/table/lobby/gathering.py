"""An event's table, whose seats are reserved and which starts by itself."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.table.model import Ending, Person, Seat, Table, Tenure
from bot.table.play import cover, endings
from bot.table.refusal import NO_SEAT_OPEN, Refusal, seat_of
from bot.table.results import fairness
from bot.table.slow.pause import TOGETHER


def arrive(table: Table, now: float, person: Person) -> Table:
    for number, seat in enumerate(table.seats if table.in_lobby else ()):
        if (theirs := seat.person or seat.held_for) and theirs.id == person.id:
            return table.put(number, Seat(person, back_at=now))
    if table.in_lobby:
        raise Refusal(NO_SEAT_OPEN)
    return table


def gathered(table: Table, now: float) -> bool:
    return all(seat.person and seat.back_at and seat.back_at >= now - TOGETHER for seat in table.seats)


def sides_that_came(table: Table) -> list[int]:
    rules = table.rules
    return [side for side in range(rules.sides) if all(table.seats[n].person for n in rules.seats_of(side))]


def reseat(table: Table, now: float, people: Sequence[Person], step: int) -> Table:
    """Puts substitutes in their seats. A player who has come back meanwhile finishes the match."""
    for number, (seat, person) in enumerate(zip(table.seats, people, strict=False)):
        if table.ending or ((theirs := seat.person or seat.held_for) and theirs.id == person.id):
            continue
        if table.in_lobby:
            table = table.put(number, Seat(held_for=person))
            table = replace(table, opener=person) if number == 0 else table
            continue
        with suppress(Refusal):
            fairness.need_replaceable(table, now, number, person)
            tenures = (*table.tenures, Tenure(person, number, step, late=True))
            table = replace(endings.lapse(table, number).put(number, Seat(person)), tenures=tenures)
    return table


def withdraw(table: Table, now: float, person: Person) -> Table:
    """The person leaves, and concedes without asking their partner."""
    winner = table.rules.side(seat_of(table, person) + 1)
    return endings.end(cover.leave(table, now, person), now, Ending.CONCEDED, winner=winner, by=person)
