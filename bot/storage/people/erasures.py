"""Erases a forgotten person from their past, a small batch in each transaction, so that no table waits long.

The plan is stored, so a kill loses nothing. Until it is carried out, readers see the past through `mask`, and
whatever sums that person's figures must first call `finish`.

A backup is finished at its own revision, so use only the tables and columns that revision 0013 has.
"""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Table,
    bindparam,
    case,
    delete,
    select,
    tuple_,
    update,
)

from bot.storage import migrate
from bot.storage.matches.tables import untitle
from bot.storage.schema import (
    erasures,
    event_parts,
    event_people,
    events,
    head_to_head,
    messages,
    pairs,
    players,
    ratings,
    results,
    reviews,
    standings,
    tables,
)
from bot.table.forgetting import scrubbed, untitled

# Of each in one batch.
ROWS, TABLES, EVENTS = 200, 40, 2

Job = Callable[[Connection], float]  # does at most one batch, and returns its size as a share of a full one
Mask = Callable[[int, int, str], str]


class Erasure(NamedTuple):
    """What is to become of one user."""

    user: int
    dms: list[int]  # the realms of their DM with the bot
    aliases: dict[int, int]  # by realm
    titled: list[int]  # other people's tables, whose title the user wrote

    def scrub(self, state: str, realm: int) -> str:
        try:
            return scrubbed(state, self.user, self.aliases[realm], self.dms)
        except ValueError:  # not even JSON, so nothing more is lost
            return ""


def are_stored(connection: Connection) -> bool:
    """Whether the database is at a revision that has plans, and that this release knows."""
    revision = migrate.revision_of(connection) or ""
    return revision >= "0013" and revision in migrate.revisions()


def add(connection: Connection, erasure: Erasure) -> None:
    plan = json.dumps({"dms": erasure.dms, "aliases": [*erasure.aliases.items()], "titled": erasure.titled})
    connection.execute(erasures.insert(), {"user_id": erasure.user, "plan": plan})


def unfinished(connection: Connection, users: Collection[int] | None = None) -> list[Erasure]:
    query = select(erasures) if users is None else select(erasures).where(erasures.c.user_id.in_(users))
    plans = ((user, json.loads(plan)) for user, plan in connection.execute(query))
    return [Erasure(user, plan["dms"], dict(plan["aliases"]), plan["titled"]) for user, plan in plans]


def waiting() -> Select[int]:
    """The users who are being erased."""
    return select(erasures.c.user_id)


def spares(user: int) -> ColumnElement[bool]:
    """Holds unless the user is being erased. It hides the rows that are still filed under their id."""
    return ~select(erasures).where(erasures.c.user_id == user).exists()


def mask(connection: Connection) -> Mask:
    """Takes an ended table's or event's number, realm and JSON, and gives the JSON as it will be.

    Ask for it before reading the JSON, or the erasure could end in between.
    """
    plans = unfinished(connection)
    titled = {number for erasure in plans for number in erasure.titled}

    def masked(number: int, realm: int, state: str) -> str:
        for erasure in plans:
            if realm in erasure.aliases and (realm in erasure.dms or str(erasure.user) in state):
                state = erasure.scrub(state, realm)
        return untitled(state) if number in titled else state

    return masked


def go_on(connection: Connection, erasure: Erasure, done: int = 0) -> int | None:
    """Does about one batch. Returns the `done` for the next call, which only saves time, or None at the end."""
    # Every plan is locked, since two processes that erased two partners at once would each miss their rows.
    connection.execute(select(erasures.c.user_id).order_by(erasures.c.user_id).with_for_update())
    if erasure not in unfinished(connection, [erasure.user]):
        return None
    spent = 0.0
    for number, job in list(enumerate(_jobs(erasure)))[done:]:
        if (spent := spent + job(connection)) >= 1:
            return number
    connection.execute(delete(erasures).where(erasures.c.user_id == erasure.user))
    return None


def finish(connection: Connection, users: Collection[int] | None = None) -> None:
    """Does all that is left for those users, or for everyone."""
    for erasure in unfinished(connection, users):
        done: int | None = 0
        while done is not None:
            done = go_on(connection, erasure, done)


def scrub_tables(connection: Connection, erasure: Erasure, realm: int, numbers: Collection[int]) -> None:
    """Erases the user from those tables of the realm, which have ended or are damaged."""
    these = select(*tables.c["id", "state"]).where(tables.c.id.in_(numbers))
    stored = connection.execute(these.with_for_update())
    states = {number: erasure.scrub(state, realm) for number, state in stored}
    changes = [{"table": number, "state": state} for number, state in states.items()]
    connection.execute(update(tables).where(tables.c.id == bindparam("table")), changes)
    seats = update(players).where(players.c.user_id == erasure.user, players.c.table_id.in_(numbers))
    connection.execute(seats.values(user_id=erasure.aliases[realm]))
    for number, state in states.items() if realm in erasure.dms else ():
        refile(connection, number, realm_in(state) or erasure.aliases[realm])


def scrub_event(connection: Connection, erasure: Erasure, number: int) -> None:
    """It edits the rows, since an event can be damaged, and a year of daily deals is too much to load."""
    user, this, its_parts = erasure.user, events.c.id == number, event_parts.c.event_id == number
    realm, state = connection.execute(select(*events.c["guild_id", "state"]).where(this)).one()
    refiled = {"guild_id": erasure.aliases[realm]} if realm in erasure.dms else {}
    connection.execute(update(events).where(this).values(state=erasure.scrub(state, realm), **refiled))
    theirs = select(event_parts).where(its_parts, event_parts.c.state.contains(str(user)))
    for part in connection.execute(theirs).all():
        row = update(event_parts).where(
            its_parts, event_parts.c.kind == part.kind, event_parts.c.id == part.id
        )
        connection.execute(row.values(state=erasure.scrub(part.state, realm)))
    named = event_people.c.event_id == number, event_people.c.user_id == user
    connection.execute(update(event_people).where(*named).values(user_id=erasure.aliases[realm]))


def refile(connection: Connection, table: int, realm: int) -> None:
    """Moves a table of the user's DM to the realm that its state now names. Only guests' messages remain."""
    connection.execute(update(tables).where(tables.c.id == table).values(guild_id=realm, result_message=None))
    connection.execute(update(players).where(players.c.table_id == table).values(guild_id=realm))
    connection.execute(delete(messages).where(messages.c.table_id == table, messages.c.user_id == 0))


def _jobs(erasure: Erasure) -> Iterator[Job]:
    user = erasure.user
    for start in range(0, len(erasure.titled), TABLES):
        yield partial(_untitle, erasure.titled[start : start + TABLES])
    for realm, alias in erasure.aliases.items():
        yield partial(_scrub_tables, erasure, realm)
        for column in (
            *(table.c.user_id for table in (results, ratings, standings)),
            *head_to_head.c["winner_id", "loser_id"],
        ):
            theirs = (column.table.c.guild_id == realm) & (column == user)
            yield partial(_change, column.table, theirs, {column.name: alias})
        for column, other in (pairs.c["low_id", "high_id"], pairs.c["high_id", "low_id"]):
            yield partial(
                _change, pairs, (pairs.c.guild_id == realm) & (column == user), _pair_of(other, alias)
            )
        for table in (results, ratings, standings, pairs, head_to_head) if realm in erasure.dms else ():
            yield partial(_change, table, table.c.guild_id == realm, {"guild_id": alias})
    yield partial(_scrub_events, erasure)
    yield partial(_change, reviews, reviews.c.user_id == user, None)


def _pair_of(other: ColumnElement[int], alias: int) -> dict[str, Any]:
    return {
        "low_id": case((other < alias, other), else_=alias),
        "high_id": case((other > alias, other), else_=alias),
    }


def _untitle(numbers: list[int], connection: Connection) -> float:
    return untitle(connection, tables.c.id.in_(numbers)) / TABLES


def _change(
    table: Table, which: ColumnElement[bool], values: dict[str, Any] | None, connection: Connection
) -> float:
    """Gives some of those rows the values, or with None deletes them."""
    some = tuple_(*table.primary_key).in_(select(*table.primary_key).where(which).limit(ROWS).correlate(None))
    statement = update(table).values(values) if values else delete(table)
    return connection.execute(statement.where(some)).rowcount / ROWS


def _scrub_tables(erasure: Erasure, realm: int, connection: Connection) -> float:
    theirs = players.c.user_id == erasure.user
    if realm in erasure.dms:
        which = select(tables.c.id).where(tables.c.guild_id == realm)
    else:
        which = select(tables.c.id).join(players, players.c.table_id == tables.c.id)
        which = which.where(theirs, players.c.guild_id == realm).order_by(players.c.started_at.desc())
    if numbers := connection.scalars(which.where(tables.c.live.is_not(True)).limit(TABLES)).all():
        scrub_tables(connection, erasure, realm, numbers)
    return len(numbers) / TABLES


def realm_in(state: str) -> int | None:
    with suppress(ValueError, LookupError, TypeError):  # a damaged table spoils no other
        return int(json.loads(state)["guild"])
    return None


def _scrub_events(erasure: Erasure, connection: Connection) -> float:
    theirs = select(events.c.id).join(event_people, event_people.c.event_id == events.c.id)
    past = events.c.guild_id.in_(erasure.aliases), events.c.live.is_not(True)
    numbers = connection.scalars(
        theirs.where(event_people.c.user_id == erasure.user, *past).limit(EVENTS)
    ).all()
    for number in numbers:
        scrub_event(connection, erasure, number)
    return len(numbers) / EVENTS
