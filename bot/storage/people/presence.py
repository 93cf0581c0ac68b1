"""Those who have played in a realm: what they are called now, and whether they are still there."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Select, func, select

from bot.storage.database import put
from bot.storage.people import erasures
from bot.storage.schema import people, players
from bot.table.model import Person


def is_news(connection: Connection, realm: int, person: Person) -> bool:
    """Whether `arrive` would change anything."""
    row = connection.execute(select(people).where(_theirs(realm, person.id))).first()
    if row is None:
        return _has_played(connection, realm, person.id)
    return row.name != person.name or row.gone_at is not None


def arrive(connection: Connection, realm: int, person: Person) -> None:
    if _has_played(connection, realm, person.id):
        row = {"guild_id": realm, "user_id": person.id, "name": person.name, "gone_at": None}
        put(connection, people, row)


def depart(connection: Connection, realm: int, user: int, now: float) -> None:
    if _has_played(connection, realm, user):
        put(connection, people, {"guild_id": realm, "user_id": user, "gone_at": now})


def gone(realm: int) -> Select[int]:
    return select(people.c.user_id).where(people.c.guild_id == realm, people.c.gone_at.is_not(None))


def longest_unasked(connection: Connection, realm: int, before: float, count: int) -> list[int]:
    """Departed players whose absence was last confirmed earlier than `before`, the oldest first."""
    stale = gone(realm).where(people.c.gone_at < before)
    return list(connection.scalars(stale.order_by(people.c.gone_at).limit(count)))


def present_names(connection: Connection, realm: int, users: Collection[int]) -> dict[int, Person]:
    named = select(people).where(
        people.c.guild_id == realm, people.c.user_id.in_(users), people.c.name.is_not(None)
    )
    return {row.user_id: Person(row.user_id, row.name) for row in connection.execute(named)}


def matches(
    connection: Connection, realm: int | None, user: int, start: int, count: int
) -> tuple[list[int], int]:
    """A page of the user's tables, newest first, and their total. A `realm` of None means every realm."""
    theirs = _played(realm, user)
    newest = (
        select(players.c.table_id).where(theirs).order_by(players.c.started_at.desc(), players.c.table_id)
    )
    total = connection.scalar(select(func.count()).where(theirs)) or 0
    return list(connection.scalars(newest.offset(start).limit(count))), total


def matches_after(connection: Connection, realm: int | None, user: int, table: int, started_at: float) -> int:
    """How many of the user's matches their history lists above this one."""
    as_old = (players.c.started_at == started_at) & (players.c.table_id < table)
    above = (players.c.started_at > started_at) | as_old
    return connection.scalar(select(func.count()).where(_played(realm, user), above)) or 0


def played_at(connection: Connection, realm: int, user: int, table: int) -> bool:
    return bool(
        connection.scalar(select(func.count()).where(_played(realm, user), players.c.table_id == table))
    )


def _has_played(connection: Connection, realm: int, user: int) -> bool:
    return connection.scalar(select(players.c.table_id).where(_played(realm, user)).limit(1)) is not None


def _played(realm: int | None, user: int) -> ColumnElement[bool]:
    theirs = (players.c.user_id == user) & players.c.started_at.is_not(None) & erasures.spares(user)
    return theirs if realm is None else theirs & (players.c.guild_id == realm)


def _theirs(realm: int, user: int) -> ColumnElement[bool]:
    return (people.c.guild_id == realm) & (people.c.user_id == user)
