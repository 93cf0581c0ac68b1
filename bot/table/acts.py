"""What people do at any stage of a table. Each function returns the next table or raises a `Refusal`."""

from dataclasses import replace

from bot.locales.voice import N_
from bot.table import cover, endings, lobby, rights
from bot.table.model import Ending, Person, Table
from bot.table.place import Place
from bot.table.refusal import Refusal, need_open


def sit(table: Table, now: float, person: Person, seat: int) -> Table:
    """Takes a seat in a lobby, and asks for one in a match."""
    return (lobby.sit if table.in_lobby else cover.ask)(table, now, person, seat)


def leave(table: Table, now: float, person: Person) -> Table:
    return (lobby.leave if table.in_lobby else cover.leave)(table, now, person)


def close(table: Table, now: float, person: Person, *, moderator: bool) -> Table:
    if not rights.may_close(table, person, moderator=moderator):
        raise Refusal(rights.NOT_YOURS_TO_END)
    return endings.end(table, now, Ending.CANCELLED, by=person)


def move_to(table: Table, now: float, person: Person, place: Place, *, moderator: bool) -> Table:
    if not moderator and table.seat_of(person.id) is None:
        raise Refusal(N_("Only its players or a moderator can move a table to another channel."))
    need_open(table)
    return replace(table, place=place)
