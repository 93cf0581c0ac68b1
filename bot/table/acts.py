"""What people do at any stage of a table. Each function returns the next table or raises a `Refusal`."""

from dataclasses import replace
from enum import StrEnum

from bot.locales.voice import N_
from bot.table import rights
from bot.table.lobby import seating
from bot.table.model import Ending, Person, Table
from bot.table.place import Place
from bot.table.play import absence, cover, endings
from bot.table.refusal import Outdated, Refusal, need_open


def sit(table: Table, now: float, person: Person, seat: int) -> Table:
    """Takes a seat in a lobby, and asks for one in a match."""
    return (seating.sit if table.in_lobby else cover.ask)(table, now, person, seat)


class Leaving(StrEnum):
    """What leaving now would mean. A dialog puts this in its button, which is refused if it has changed."""

    SEAT = "seat"
    CLOSES = "closes"  # the lobby, in which others' seats are held
    PAUSES = "pauses"
    COSTS_NOTHING = "free"  # every opponent left first
    LOSES = ""  # the worst case, so a button that warned of it is never outdated


def leaving(table: Table, person: Person) -> Leaving:
    if table.in_lobby:
        last = table.opener.id == person.id and table.occupants == {person.id}
        return Leaving.CLOSES if last and table.awaited and table.kind.admits_strangers else Leaving.SEAT
    if (seat := table.seat_of(person.id)) is not None and absence.would_be_stranded(table, seat):
        return Leaving.COSTS_NOTHING
    others = {tenure.person.id for tenure in table.tenures} - {person.id}
    return Leaving.LOSES if others else Leaving.PAUSES


def leave(table: Table, now: float, person: Person, warned_of: Leaving = Leaving.LOSES) -> Table:
    need_open(table)
    if warned_of not in (Leaving.LOSES, leaving(table, person)):
        raise Outdated
    return (seating.leave if table.in_lobby else cover.leave)(table, now, person)


def close(table: Table, now: float, person: Person, *, moderator: bool, as_lobby: bool = False) -> Table:
    need_open(table)
    if as_lobby and not table.in_lobby:
        raise Outdated
    if not rights.may_close(table, person, moderator=moderator):
        raise Refusal(rights.why_not_close(table, person, moderator=moderator))
    return endings.end(table, now, Ending.CANCELLED, by=person)


def move_to(table: Table, now: float, person: Person, place: Place, *, moderator: bool) -> Table:
    if not moderator and table.seat_of(person.id) is None:
        raise Refusal(N_("Only its players or a moderator can move a table to another channel."))
    need_open(table)
    if table.in_lobby and table.kind.runs_itself and not moderator:  # it could be hidden from those who wait
        seating.need_friends(table)
    return replace(table, place=place)
