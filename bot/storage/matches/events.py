"""Saves and loads events."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, Executable, delete, literal, or_, select, union_all, update

from bot.events.model import Announcement, Entrant, Event, Fixture
from bot.storage.database import upsert
from bot.storage.matches.states import Unreadable
from bot.storage.matches.tables import AWAKE, untitle
from bot.storage.people import erasures
from bot.storage.schema import event_parts, event_people, events, members, messages, tables
from bot.storage.stats import ratings
from bot.table.place import Place

_EVENT = TypeAdapter(Event)
_PARTS: dict[str, TypeAdapter[Any]] = {
    "entrants": TypeAdapter(Entrant),
    "fixtures": TypeAdapter(Fixture),
    "news": TypeAdapter(Announcement),
}


class StoredEvent(NamedTuple):
    """An event as it was loaded, with the secret from which its deals come."""

    event: Event
    secret: str
    live: bool = True


class Status(NamedTuple):
    """The stored status of one of an event's tables."""

    live: bool
    started: bool
    void: bool
    awake: bool


def create(connection: Connection, event: Event, secret: str) -> None:
    row = {"id": event.id, "guild_id": event.realm, "format": event.format, "opened_at": event.opened_at}
    connection.execute(events.insert(), row | {"live": True, "state": "", "secret": secret})
    save(connection, None, event)


def save(connection: Connection, old: Event | None, new: Event) -> None:
    state = _EVENT.dump_json(new, exclude=set(_PARTS)).decode()
    connection.execute(
        update(events).where(events.c.id == new.id).values(state=state, live=True, guild_id=new.realm)
    )
    for kind in _PARTS:
        if not old or getattr(old, kind) is not getattr(new, kind):
            _save_parts(connection, new.id, kind, getattr(old, kind, ()), getattr(new, kind))
    was = old.named.keys() if old else set[int]()
    if gone := was - new.named.keys():
        connection.execute(
            delete(event_people).where(event_people.c.event_id == new.id, event_people.c.user_id.in_(gone))
        )
    if come := new.named.keys() - was:
        connection.execute(event_people.insert(), [{"event_id": new.id, "user_id": user} for user in come])
    if old and old.name and not new.name:
        untitle(connection, tables.c.event_id == new.id)


def settle(connection: Connection, event: int) -> None:
    connection.execute(update(events).where(events.c.id == event).values(live=False))
    connection.execute(delete(messages).where(messages.c.table_id == event))


def load(connection: Connection, number: int) -> StoredEvent | None:
    heading = select(*events.c["secret", "live", "guild_id"]).where(events.c.id == number)
    if (row := connection.execute(heading).first()) is None:
        return None
    mask = None if row.live else erasures.mask(connection)
    # One statement sees one moment, though another process writes meanwhile.
    whole: Executable = union_all(
        select(*event_parts.c["kind", "id", "state"]).where(event_parts.c.event_id == number),
        select(literal(""), literal(0), events.c.state).where(events.c.id == number),
    )
    texts = defaultdict(list)
    for kind, _, text in sorted(map(tuple, connection.execute(whole).all())):
        texts[kind].append(mask(number, row.guild_id, text) if mask else text)
    try:
        parts: dict[str, Any] = {
            kind: tuple(map(codec.validate_json, texts[kind])) for kind, codec in _PARTS.items()
        }
        event = replace(_EVENT.validate_json(texts[""][0]), **parts)
        return StoredEvent(_checked(event), row.secret, row.live)
    except ValueError as error:
        raise Unreadable(f"Event {number} cannot be read ({type(error).__name__})") from None


def place_of(connection: Connection, number: int) -> Place | None:
    return _place_in(connection.scalar(select(events.c.state).where(events.c.id == number)) or "")


def unsettled(connection: Connection) -> dict[int, Place | None]:
    """The live events, each with its place, or None if that cannot be read."""
    rows = connection.execute(select(*events.c["id", "state"]).where(events.c.live))
    return {number: _place_in(state) for number, state in rows}


def unsettled_naming(connection: Connection, user: int) -> list[int]:
    """The live events that name the user."""
    theirs = select(events.c.id).join(event_people, event_people.c.event_id == events.c.id)
    return list(connection.scalars(theirs.where(event_people.c.user_id == user, events.c.live)))


def readable(connection: Connection, number: int) -> StoredEvent | None:
    """None if the event is missing or damaged."""
    with suppress(Unreadable):
        return load(connection, number)
    return None


def statuses(connection: Connection, event: int, awaited: Collection[int]) -> dict[int, Status]:
    """The status of each of the event's tables that is awaited, open or void. No table is woken."""
    facts = tables.c.live, tables.c.record.is_not(None), tables.c.void, tables.c.wake_at == AWAKE
    query = select(tables.c.id, *facts).where(
        tables.c.event_id == event, or_(tables.c.live, tables.c.void, tables.c.id.in_(awaited))
    )
    return {table: Status(*map(bool, rest)) for table, *rest in connection.execute(query)}


def ratings_of(connection: Connection, realm: int, users: Collection[int]) -> dict[int, int]:
    theirs = members.c.guild_id == realm, members.c.user_id.in_(users), members.c.mu.is_not(None)
    return {
        user: ratings.shown(mu)
        for user, mu in connection.execute(select(members.c.user_id, members.c.mu).where(*theirs))
    }


def _save_parts(
    connection: Connection, event: int, kind: str, old: Sequence[Any], new: Sequence[Any]
) -> None:
    before, codec = {part.id: part for part in old}, _PARTS[kind]
    if changed := [part for part in new if before.pop(part.id, None) is not part]:
        insert = upsert(connection, event_parts)
        connection.execute(
            insert.on_conflict_do_update(
                index_elements=list(event_parts.primary_key), set_={"state": insert.excluded.state}
            ),
            [
                {"event_id": event, "kind": kind, "id": part.id, "state": codec.dump_json(part).decode()}
                for part in changed
            ],
        )
    if before:
        theirs = event_parts.c.event_id == event, event_parts.c.kind == kind
        connection.execute(delete(event_parts).where(*theirs, event_parts.c.id.in_(before)))


def _checked(event: Event) -> Event:
    """Refuses an event that lacks a row: fixtures are found by position, so results would go astray."""
    for number, fixture in enumerate(event.fixtures, 1):
        if fixture.id != number or not event.by_id.keys() >= set(fixture.sides):
            raise ValueError("a part is missing")
    return event


def _place_in(state: str) -> Place | None:
    with suppress(ValueError):
        return _EVENT.validate_json(state).place
    return None
