"""Which tables are asleep, and until when."""

from sqlalchemy import ColumnElement, Connection, func, select, true, update

from bot.storage.matches.tables import AWAKE
from bot.storage.ownership import Shards
from bot.storage.schema import events, tables

_ASLEEP = tables.c.wake_at > AWAKE


def put_to_sleep(connection: Connection, table: int, until: float) -> None:
    connection.execute(update(tables).where(tables.c.id == table).values(wake_at=until))


def rouse(connection: Connection, table: int) -> float:
    """Marks a table as awake, and returns the time until which it was to sleep."""
    until: float | None = connection.scalar(select(tables.c.wake_at).where(tables.c.id == table))
    connection.execute(update(tables).where(tables.c.id == table, _ASLEEP).values(wake_at=AWAKE))
    return until or AWAKE


def first_to_wake(connection: Connection, shards: Shards, count: int) -> list[tuple[int, float]]:
    query = select(tables.c.id, tables.c.wake_at).where(_ASLEEP, _owned(shards)).order_by(tables.c.wake_at)
    return [(row.id, row.wake_at) for row in connection.execute(query.limit(count))]


def any_open(connection: Connection) -> bool:
    return any(connection.scalar(select(one.c.id).where(one.c.live).limit(1)) for one in (tables, events))


def any_deadline(connection: Connection, shards: Shards) -> bool:
    query = select(tables.c.id).where(tables.c.waiting_for.is_not(None), _owned(shards))
    return connection.scalar(query.limit(1)) is not None


def _owned(shards: Shards) -> ColumnElement[bool]:
    if shards.ids is None:
        return true()
    return (func.coalesce(tables.c.server_id, 0) // (1 << 22) % (shards.count or 1)).in_(shards.ids)
