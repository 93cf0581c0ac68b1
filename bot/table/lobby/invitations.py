"""Seats that the opener holds for chosen people, for as long as the lobby lasts."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from bot.locales.voice import N_
from bot.table.lobby import seating
from bot.table.model import Person, Seat, Table
from bot.table.refusal import Refusal, need_lobby

MOST_INVITED = 12  # by one lobby


class As(StrEnum):
    PARTNER = "partner"
    OPPONENT = "opponent"  # or any player, if the opener has no seat


def seats_for(table: Table, role: As) -> list[int]:
    """The seats for that role in which nobody sits, held or not."""
    own, side = table.seat_of(table.opener.id), table.rules.side
    return [
        n
        for n, seat in enumerate(table.seats)
        if not seat.person and (own is not None and side(n) == side(own)) == (role is As.PARTNER)
    ]


def hold(table: Table, now: float, person: Person, role: As, people: Sequence[Person]) -> Table:
    """Free seats go first. After those, a new pick takes the place of an earlier one."""
    seating.need_opener(table, person)
    for one in people:
        if table.seat_of(one.id) is not None:
            raise Refusal(N_("{name} already has a seat here. Pick someone else."), name=one)
        table = seating.vacate(table, one.id)
    seats = sorted(seats_for(table, role), key=lambda n: table.seats[n].held_for is not None)
    if len(people) > len(seats):
        raise Refusal(N_("There are not enough free seats on that side. Press **Rules** to free one."))
    for seat, one in zip(seats, people, strict=False):
        table = table.put(seat, Seat(held_for=one))
    invited = (*table.lobby.invited, *not_yet_invited(table, people))
    if len(invited) > MOST_INVITED:
        raise Refusal(N_("A table can invite {n} people. Give the code to any others."), n=MOST_INVITED)
    return table.with_lobby(invited=invited)


def not_yet_invited(table: Table, people: Iterable[Person]) -> list[Person]:
    return [one for one in people if all(one.id != other.id for other in table.lobby.invited)]


def release(table: Table, now: float, person: Person, user: int) -> Table:
    """Someone who has sat down meanwhile keeps their seat."""
    seating.need_opener(table, person)
    return seating.vacate(table, user) if table.seat_of(user) is None else table


def is_invited(table: Table, user: int) -> bool:
    """Whether a seat is held for the user, which they may take or decline."""
    return table.in_lobby and table.kind.admits_strangers and any(one.id == user for one in table.awaited)


def need_invitation(table: Table, person: Person) -> None:
    need_lobby(table)
    if table.seat_of(person.id) is not None:
        raise Refusal(N_("You have a seat here. To give it up, type `/hokm leave`."))
    if not is_invited(table, person.id):
        raise Refusal(N_("No seat is held for you here, so there is nothing to do."))


def decline(table: Table, now: float, person: Person) -> Table:
    need_invitation(table, person)
    return seating.vacate(table, person.id)
