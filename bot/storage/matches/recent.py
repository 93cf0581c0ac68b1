"""The numbers of the tables among which a name is sought, or from whose names a new table's must differ."""

from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import Connection, select

from bot.storage.people import erasures
from bot.storage.schema import players, tables
from bot.table.model import Table

SEARCHED = 5000  # the latest matches that a name can find, which bounds the work of each keystroke


def open_near(connection: Connection, realm: int, users: Collection[int]) -> list[int]:
    """The open tables of the realm, and those of these users anywhere."""
    theirs = tables.c.id.in_(select(players.c.table_id).where(players.c.user_id.in_(users)))
    near = select(tables.c.id).where(tables.c.live.is_(True), (tables.c.guild_id == realm) | theirs)
    return list(connection.scalars(near))


def results(connection: Connection, realm: int) -> list[int]:
    """The realm's latest results that still count, newest first."""
    counted = tables.c.guild_id == realm, tables.c.ordinal.is_not(None), tables.c.void.is_not(True)
    newest = select(tables.c.id).where(*counted).order_by(tables.c.ordinal.desc())
    return list(connection.scalars(newest.limit(SEARCHED)))


def started(connection: Connection) -> list[int]:
    """Every table that has a record."""
    return list(connection.scalars(select(tables.c.id).where(tables.c.record.is_not(None))))


def tables_of(connection: Connection, numbers: Collection[int]) -> list[Table]:
    """Those tables in that order, without their cards."""
    mask, found = erasures.mask(connection), {}
    for number, realm, live, state in connection.execute(
        select(*tables.c["id", "guild_id", "live", "state"]).where(tables.c.id.in_(numbers))
    ):
        with suppress(ValueError, LookupError, TypeError):  # a damaged table spoils no other
            found[number] = Table.from_json(state if live else mask(number, realm, state))
    return [found[number] for number in numbers if number in found]
