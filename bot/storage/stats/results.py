"""Counts a result once, and takes it back if a moderator voids it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC
from typing import Any

from sqlalchemy import ColumnElement, Connection, TableClause, case, delete, func, select, update

from bot.locales.months import month_of
from bot.storage import schema
from bot.storage.database import upsert
from bot.storage.people import preferences
from bot.storage.schema import FIGURES, members, ratings, results, standings, tables
from bot.storage.stats import pairs, together
from bot.storage.stats import ratings as rating
from bot.table.model import Table
from bot.table.results.figures import CountedMatch, Figures, Stake, Verdict, partners
from bot.table.results.together import opponents

ALL_TIME = 0
DAY = 86_400
SHORTEST_RECORD = 2  # one hand is no streak to announce


def count(connection: Connection, result: CountedMatch) -> None:
    """Counts a result, and fixes its month for good. The keys of `results` make a second count fail."""
    last = connection.scalar(select(func.max(tables.c.ordinal)).where(tables.c.guild_id == result.realm))
    month = preferences.of_realm(connection, result.realm).month_at(result.ended_at)
    connection.execute(
        update(tables).where(tables.c.id == result.table).values(ordinal=(last or 0) + 1, month=month)
    )
    store_names(connection, [result])
    recount(connection, result.realm, {(last or 0) + 1: result})


def store_names(connection: Connection, counted: Iterable[CountedMatch]) -> None:
    """Stores the players' latest names, which is all that is kept of a void result."""
    names = {(result.realm, user): name for result in counted for user, name in result.names.items()}
    if names:
        insert = upsert(connection, members)
        connection.execute(
            insert.on_conflict_do_update(
                index_elements=list(members.primary_key), set_={"name": insert.excluded.name}
            ),
            [{"guild_id": realm, "user_id": user, "name": name} for (realm, user), name in names.items()],
        )


def recount(connection: Connection, realm: int, counted: Mapping[int, CountedMatch]) -> None:
    """Adds one realm's next results, by ordinal. However many there are, it takes the same few statements."""
    numbers = [result.table for result in counted.values()]
    stored = connection.execute(select(tables.c.id, tables.c.month).where(tables.c.id.in_(numbers)))
    months, holders = (
        {row.id: row.month for row in stored},
        _record_holders(connection, realm, counted.values()),
    )
    rows, pair_rows, beaten = [], [], []
    for result in counted.values():
        rated = {entry.user for entry in result.entries}
        match = {
            "table_id": result.table,
            "guild_id": realm,
            "ended_at": result.ended_at,
            "game": result.game,
        }
        match |= {"computers": result.computers, "month": months[result.table]}
        theirs = [
            {**match, "user_id": user, **vars(figures)}
            | {"rated": int(user in rated), "new_record": user == holders.get(result.table)}
            for user, figures in result.figures.items()
        ]
        rows += theirs
        pair_rows += _pair_rows(result.partners, theirs)
        beaten += together.beaten(result.opponents, _wins(theirs))
    connection.execute(results.insert(), [_columns_of(results, row) for row in rows])
    _add_to_standings(connection, rows)
    pairs.add(connection, pair_rows)
    together.add(connection, realm, beaten)
    if rated_matches := {ordinal: result for ordinal, result in counted.items() if result.entries}:
        rating.add(connection, realm, rated_matches)


def verdict(connection: Connection, table: int) -> Verdict:
    changes = connection.execute(select(ratings).where(ratings.c.table_id == table))
    theirs = select(*results.c["user_id", "guild_id", "new_record"]).where(results.c.table_id == table)
    counted = connection.execute(theirs).all()
    return Verdict(
        {
            row.user_id: (rating.shown(row.mu_before), rating.shown(row.mu))
            for row in changes
            if not (row.won and row.stake == Stake.NONE)
        },
        next((row.user_id for row in counted if row.new_record), None),
        together.among(connection, counted[0].guild_id, [row.user_id for row in counted]) if counted else {},
    )


def unmarked_records(connection: Connection, realm: int, *, computers: bool) -> list[int]:
    """The tables whose streak is a record only now that an earlier one is void."""
    rows = connection.execute(
        select(results.c.table_id, results.c.streak, results.c.new_record)
        .join(tables, tables.c.id == results.c.table_id)
        .where(
            results.c.guild_id == realm, results.c.computers == computers, results.c.streak >= SHORTEST_RECORD
        )
        .order_by(tables.c.ordinal, results.c.streak.desc(), results.c.new_record.desc())
    )
    best, found = 0, []
    for table, streak, marked in rows:
        if streak > best:
            best = streak
            found += [] if marked else [table]
    return found


def mark_record(connection: Connection, result: CountedMatch) -> None:
    holder = results.c.table_id == result.table, results.c.user_id == _longest(result)[0]
    connection.execute(update(results).where(*holder).values(new_record=True))


def void(connection: Connection, table: int, realm: int) -> bool:
    """Takes a result out of all statistics. Returns False if that realm has no such result."""
    this = tables.c.id == table, tables.c.guild_id == realm, tables.c.void.is_not(True)
    if (ordinal := connection.scalar(select(tables.c.ordinal).where(*this))) is None:
        return False
    connection.execute(update(tables).where(*this).values(void=True))
    counted = _counted(connection, results.c.table_id == table)
    users = [row["user_id"] for row in counted]
    state = connection.execute(select(tables.c.state).where(tables.c.id == table)).scalar_one()
    seating = Table.from_json(state)
    pairs.take_back(connection, _pair_rows(partners(seating), counted))
    together.take_back(connection, realm, together.beaten(opponents(seating), _wins(counted)))
    connection.execute(delete(results).where(results.c.table_id == table))
    # A best streak cannot be subtracted, so these players' standings are summed afresh.
    connection.execute(delete(standings).where(standings.c.guild_id == realm, standings.c.user_id.in_(users)))
    if rows := _counted(connection, results.c.guild_id == realm, results.c.user_id.in_(users)):
        _add_to_standings(connection, rows)
    rating.remove(connection, table, realm, ordinal)
    return True


def clear(connection: Connection) -> None:
    for table in (results, standings, schema.pairs, schema.head_to_head, ratings, members):
        connection.execute(delete(table))


def _counted(connection: Connection, *which: ColumnElement[bool]) -> list[dict[str, Any]]:
    query = select(results, tables.c.month).join(tables, tables.c.id == results.c.table_id).where(*which)
    return [dict(row) for row in connection.execute(query).mappings()]


def _month(row: dict[str, Any]) -> int:
    """The month in which a result was counted. A later change of time zone does not move it."""
    return int(row["month"] or month_of(row["ended_at"], UTC))


def _wins(rows: Sequence[dict[str, Any]]) -> dict[int, int]:
    return {row["user_id"]: row["wins"] for row in rows}


def _pair_rows(couples: Sequence[tuple[int, int]], rows: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    if not rows:
        return []
    wins, match = _wins(rows), rows[0]
    return pairs.rows_of(couples, wins, match["guild_id"], match["computers"], _month(match), match["game"])


def _longest(result: CountedMatch) -> tuple[int, Figures]:
    return max(result.figures.items(), key=lambda item: item[1].streak)


def _record_holders(connection: Connection, realm: int, counted: Iterable[CountedMatch]) -> dict[int, int]:
    """By table, who set a record in these results, which are not yet in the standings."""
    best: dict[bool, int] = {}
    holders = {}
    for result in counted:
        user, figures = _longest(result)
        if figures.streak < SHORTEST_RECORD:
            continue
        if result.computers not in best:
            so_far = select(func.max(standings.c.streak)).where(
                standings.c.guild_id == realm,
                standings.c.computers == result.computers,
                standings.c.day == ALL_TIME,
            )
            best[result.computers] = connection.scalar(so_far) or 0
        if figures.streak > best[result.computers]:
            best[result.computers], holders[result.table] = figures.streak, user
    return holders


def _columns_of(table: TableClause, row: dict[str, Any]) -> dict[str, Any]:
    return {name: row[name] for name in row.keys() & table.c.keys()}


def _add_to_standings(connection: Connection, rows: Sequence[dict[str, Any]]) -> None:
    insert = upsert(connection, standings)
    old, new = standings.c, insert.excluded
    sums: dict[str, Any] = {name: old[name] + new[name] for name in ("matches", "rated", *FIGURES)}
    sums["streak"] = case((new.streak > old.streak, new.streak), else_=old.streak)
    connection.execute(
        insert.on_conflict_do_update(index_elements=list(standings.primary_key), set_=sums),
        [
            figures | {"day": day, "matches": 1}
            for row in rows
            for figures in [_columns_of(standings, row)]
            for day in (ALL_TIME, int(row["ended_at"] // DAY), -_month(row))
        ],
    )
