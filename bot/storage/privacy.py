"""Forgets a person."""

import secrets

from sqlalchemy import ColumnElement, Connection, bindparam, delete, select, update

from bot.storage.schema import (
    members,
    messages,
    people,
    players,
    preferences,
    ratings,
    results,
    standings,
    tables,
)
from bot.table.model import without


def live_tables(connection: Connection, user: int) -> list[int]:
    """Those that name the user."""
    return list(connection.scalars(select(tables.c.id).where(_naming(user), tables.c.live)))


def forget(connection: Connection, user: int) -> bool:
    """Removes the user's id and name everywhere. False, changing nothing, while a live table names them.

    In each server their seats pass to a random negative id with no name. Other people's matches
    stay whole that way, and their ratings can still be rebuilt.
    """
    if live_tables(connection, user):
        return False
    rows = connection.execute(
        select(tables.c.id, tables.c.guild_id, tables.c.state).where(_naming(user))
    ).all()
    aliases = {row.guild_id: new_alias() for row in rows}
    if states := [
        {"table": row.id, "state": without(row.state, user, aliases[row.guild_id])} for row in rows
    ]:
        connection.execute(update(tables).where(tables.c.id == bindparam("table")), states)
    for realm, alias in aliases.items():
        for table in (players, members, results, standings, ratings):
            theirs = update(table).where(table.c.guild_id == realm, table.c.user_id == user)
            connection.execute(theirs.values(user_id=alias, **({"name": ""} if "name" in table.c else {})))
    for table in (messages, people, preferences):
        connection.execute(delete(table).where(table.c.user_id == user))
    return True


def flush(connection: Connection) -> None:
    """Empties SQLite's write-ahead log, which still holds the rows as they were."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def new_alias() -> int:
    return -1 - secrets.randbelow(2**62)


def _naming(user: int) -> ColumnElement[bool]:
    return tables.c.id.in_(select(players.c.table_id).where(players.c.user_id == user))
