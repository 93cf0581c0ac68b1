"""What becomes of a table when someone whom it names is forgotten."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import Any

from bot.table.model import Ending, Person, Presence, Seat, Table
from bot.table.names import renamed
from bot.table.play import cover, endings

_REALMS = ("guild", "channel", "guest_from")  # the stored keys that can hold a chat's id


class Cost(Enum):
    """What a person gives up at a table or an event by being forgotten."""

    SEAT_IN_MATCH = auto()
    SEAT_IN_LOBBY = auto()
    TABLE_ENDS = auto()
    ENTRY = auto()
    PARTNERS_ENTRY = auto()
    ORGANISING = auto()
    BOARDS = auto()


def cost(table: Table, user: int) -> Cost | None:
    if not table.counts_on(user):
        return None
    if not any(seat.person and 0 < seat.person.id != user for seat in table.seats):
        return Cost.TABLE_ENDS
    return Cost.SEAT_IN_LOBBY if table.in_lobby else Cost.SEAT_IN_MATCH


def forget(table: Table, now: float, user: int, alias: int, dms: Collection[int] = ()) -> Table:
    """Takes the user from an open table, and puts `alias` for their id and for `dms`, their DM with the bot."""
    if table.ending:
        return table
    if table.opener.id == user:  # first, as someone else may be about to run the lobby
        table = replace(table, title="")
    table = _left(table, now, user)
    if (number := table.seat_of(user)) is not None:
        table = table.with_seat(number, said=None)
    asks = tuple(ask for ask in table.asks if ask.person.id != user)
    seats = tuple(Seat() if one.held_for and one.held_for.id == user else one for one in table.seats)
    return Table.from_json(scrubbed(replace(table, asks=asks, seats=seats).to_json(), user, alias, dms))


def scrubbed(state: str, user: int, alias: int, dms: Collection[int]) -> str:
    """A table's or event's JSON, even if damaged, without the user. A guest stays one, as statistics need."""

    def is_theirs(person: Any) -> bool:
        return isinstance(person, dict) and person.get("id") == user

    def scrub(part: dict[str, Any]) -> dict[str, Any]:
        part |= {key: alias for key in _REALMS if isinstance(part.get(key), int) and part[key] in dms}
        if part.get("guest_from") and (is_theirs(part.get("person")) or is_theirs(part.get("held_for"))):
            part["guest_from"] = alias
        if part.get("title") and is_theirs(part.get("opener")):
            part["title"] = ""
        if part.get("name") and is_theirs(part.get("organiser")):
            part["name"] = ""
        return part

    nameless = renamed(json.loads(state, object_hook=scrub), {user: Person(alias, "")})
    return json.dumps(nameless, separators=(",", ":"))


def untitled(state: str) -> str:
    """A table's JSON without its title. A damaged one stays as it is."""
    with suppress(ValueError, AttributeError):
        if (fields := json.loads(state)).get("title"):
            return json.dumps(fields | {"title": ""}, separators=(",", ":"))
    return state


def title_by(state: str, user: int) -> str:
    """A stored table's title, if the user opened it."""
    fields = json.loads(state)
    return str(fields.get("title", "")) if fields.get("opener", {}).get("id") == user else ""


def may_change(table: Table, user: int, dms: Collection[int]) -> bool:
    """Whether forgetting the user could change this table. Any title may have been written by them."""
    return user in table.named or table.realm in dms or bool(table.title)


def _left(table: Table, now: float, user: int) -> Table:
    number = table.seat_of(user)
    match cost(table, user):
        case Cost.TABLE_ENDS:
            return endings.end(table, now, Ending.CANCELLED)
        case Cost.SEAT_IN_LOBBY:
            table = table if number is None else table.put(number, Seat())
            heir = next(seat.person for seat in table.seats if seat.person)
            return replace(table, opener=heir) if table.opener.id == user else table
        case Cost.SEAT_IN_MATCH if number is not None and table.seats[number].occupant:
            return cover.step_away(table.with_seat(number, missed=None), now, number, Presence.LEFT)
    return table
