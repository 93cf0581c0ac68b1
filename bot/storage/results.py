"""Counts a result once, and takes it back if a moderator voids it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, case, delete, func, select, update

from bot.storage import ratings as rating
from bot.storage.database import upsert
from bot.storage.schema import FIGURES, members, ratings, results, standings, tables
from bot.table.figures import Result, Verdict

ALL_TIME = 0
DAY = 86_400
SHORTEST_RECORD = 2  # one hand is no streak to announce


def count(connection: Connection, result: Result) -> None:
    """The keys of `results` make a second count of one table fail."""
    last = connection.scalar(select(func.max(tables.c.ordinal)).where(tables.c.guild_id == result.realm))
    connection.execute(update(tables).where(tables.c.id == result.table).values(ordinal=(last or 0) + 1))
    recount(connection, result, (last or 0) + 1)


def recount(connection: Connection, result: Result, ordinal: int) -> None:
    insert = upsert(connection, members)
    connection.execute(
        insert.on_conflict_do_update(
            index_elements=list(members.primary_key), set_={"name": insert.excluded.name}
        ),
        [{"guild_id": result.realm, "user_id": user, "name": name} for user, name in result.names.items()],
    )
    holder = _record_holder(connection, result)
    rated = {entry.user for entry in result.entries}
    match = {"table_id": result.table, "guild_id": result.realm, "ended_at": result.ended_at}
    rows = [
        {**match, "user_id": user, "game": result.game, "computers": result.computers, **asdict(figures)}
        | {"rated": int(user in rated), "new_record": user == holder}
        for user, figures in result.figures.items()
    ]
    connection.execute(results.insert(), rows)
    _add_to_standings(connection, rows)
    if result.entries:
        rating.add(connection, result.table, result.realm, ordinal, result.entries)


def verdict(connection: Connection, table: int) -> Verdict:
    changes = connection.execute(select(ratings).where(ratings.c.table_id == table))
    return Verdict(
        {row.user_id: (rating.shown(row.mu_before), rating.shown(row.mu)) for row in changes},
        connection.scalar(select(results.c.user_id).where(results.c.table_id == table, results.c.new_record)),
    )


def void(connection: Connection, table: int, realm: int) -> bool:
    """False if that server has no such result."""
    this = tables.c.id == table, tables.c.guild_id == realm, tables.c.void.is_not(True)
    if (ordinal := connection.scalar(select(tables.c.ordinal).where(*this))) is None:
        return False
    connection.execute(update(tables).where(*this).values(void=True))
    users = list(connection.scalars(select(results.c.user_id).where(results.c.table_id == table)))
    connection.execute(delete(results).where(results.c.table_id == table))
    # A best streak cannot be subtracted, so these players' standings are summed afresh.
    connection.execute(delete(standings).where(standings.c.guild_id == realm, standings.c.user_id.in_(users)))
    theirs = select(results).where(results.c.guild_id == realm, results.c.user_id.in_(users))
    if rows := [dict(row) for row in connection.execute(theirs).mappings()]:
        _add_to_standings(connection, rows)
    rating.remove(connection, table, realm, ordinal)
    return True


def clear(connection: Connection) -> None:
    for table in (results, standings, ratings, members):
        connection.execute(delete(table))


def _record_holder(connection: Connection, result: Result) -> int | None:
    user, figures = max(result.figures.items(), key=lambda item: item[1].streak)
    if figures.streak < SHORTEST_RECORD:
        return None
    best = select(func.max(standings.c.streak)).where(
        standings.c.guild_id == result.realm,
        standings.c.computers == result.computers,
        standings.c.day == ALL_TIME,
    )
    return user if figures.streak > (connection.scalar(best) or 0) else None


def _add_to_standings(connection: Connection, rows: Sequence[dict[str, Any]]) -> None:
    insert = upsert(connection, standings)
    old, new = standings.c, insert.excluded
    sums: dict[str, Any] = {name: old[name] + new[name] for name in ("matches", "rated", *FIGURES)}
    sums["streak"] = case((new.streak > old.streak, new.streak), else_=old.streak)
    connection.execute(
        insert.on_conflict_do_update(index_elements=list(standings.primary_key), set_=sums),
        [
            {name: value for name, value in row.items() if name in old} | {"day": day, "matches": 1}
            for row in rows
            for day in (ALL_TIME, int(row["ended_at"] // DAY))
        ],
    )
