"""Forgets a person. `dms` is the realm of their DM with the bot, whose id is as good as their own."""

import json
import secrets
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, bindparam, delete, select, union, update

from bot.storage.matches.events import naming, unsettled_naming, untitle
from bot.storage.people import mod_log
from bot.storage.people.preferences import of_players
from bot.storage.schema import (
    bans,
    blocks,
    event_parts,
    event_people,
    events,
    members,
    messages,
    people,
    ping_requests,
    players,
    preferences,
    puzzles,
    ratings,
    results,
    reviews,
    servers,
    standings,
    tables,
)
from bot.storage.stats import pairs, together
from bot.table.forgetting import scrubbed, title_by
from bot.table.model import Table

_DERIVED = (members, results, standings, ratings)


def own_dms(connection: Connection, user: int) -> list[int]:
    known = of_players(connection, [user])[user].dm_channel_id
    return [known] if known else []


def live_tables(connection: Connection, user: int, dms: Collection[int] = ()) -> list[int]:
    """Those that name the user, or were opened in their DM."""
    return list(connection.scalars(select(tables.c.id).where(_concerning(user, dms), tables.c.live)))


def ended_in_named_threads(connection: Connection, user: int) -> list[Table]:
    """The user's ended tournament matches that were posted, which is in a thread named after their players."""
    reserved, posted = tables.c.state.contains('"strangers":false'), tables.c.state.contains('"posted":true')
    theirs, found = select(tables.c.state).where(_concerning(user, ()), ~tables.c.live, reserved, posted), []
    for state in connection.scalars(theirs):
        with suppress(ValueError, LookupError, TypeError):  # a damaged table spoils no other
            found.append(Table.from_json(state))
    return found


def rematches_with_their_title(connection: Connection, user: int) -> dict[int, str]:
    """The stored state, by number, of each rematch that inherited a title that the user wrote."""
    stored, found = select(*tables.c["id", "state", "rematch_id"]), {}
    for first in connection.execute(stored.where(_concerning(user, ()), tables.c.rematch_id > 0)).all():
        with suppress(ValueError, AttributeError):  # a damaged table spoils no other
            title, following = title_by(first.state, user), first.rematch_id
            while title and following not in found:
                row = connection.execute(stored.where(tables.c.id == following)).first()
                if row is None or json.loads(row.state).get("title") != title:
                    break
                found[row.id], following = row.state, row.rematch_id
    return found


def forget(connection: Connection, user: int, dms: Collection[int] = ()) -> bool:
    """Removes the user's id and name everywhere. False, changing nothing, while a live table or event keeps them.

    In each realm their seats pass to a random negative id with no name. Other people's matches
    stay whole that way, and their ratings can still be rebuilt.
    """
    concerning = select(*tables.c["id", "guild_id", "state", "live"]).where(_concerning(user, dms))
    rows = connection.execute(concerning).all()
    named = set(connection.scalars(select(players.c.table_id).where(players.c.user_id == user)))
    if any(row.live and (row.id in named or _realm_in(row.state) in dms) for row in rows):
        return False
    if unsettled_naming(connection, user):
        return False
    for number, state in rematches_with_their_title(connection, user).items():
        untitled = json.dumps(json.loads(state) | {"title": ""}, separators=(",", ":"))
        connection.execute(update(tables).where(tables.c.id == number, ~tables.c.live).values(state=untitled))
    rows = connection.execute(concerning).all()
    aliases: dict[int, int] = defaultdict(new_alias)
    states = {row.id: scrubbed(row.state, user, aliases[row.guild_id], dms) for row in rows if not row.live}
    if states:
        changes = [{"table": table, "state": state} for table, state in states.items()]
        connection.execute(update(tables).where(tables.c.id == bindparam("table")), changes)
    for realm, alias in aliases.items():
        pairs.rename(connection, realm, user, alias)
        together.rename(connection, realm, user, alias)
        for table in (players, *_DERIVED):
            theirs = update(table).where(table.c.guild_id == realm, table.c.user_id == user)
            connection.execute(theirs.values(user_id=alias, **({"name": ""} if "name" in table.c else {})))
    for row in rows:
        if row.guild_id in dms:
            _refile(connection, row.id, _realm_in(states.get(row.id, row.state)))
    _forget_in_events(connection, user, aliases, dms)
    for realm in dms:
        connection.execute(delete(messages).where(messages.c.place.contains(f":{realm},")))
        for table in _DERIVED:
            connection.execute(update(table).where(table.c.guild_id == realm).values(guild_id=aliases[realm]))
        for table in (servers, people):
            connection.execute(delete(table).where(table.c.guild_id == realm))
    _leave_only_marks(connection, user)
    mod_log.forget(connection, user)
    for table in (messages, people, preferences, ping_requests, blocks, reviews, puzzles):
        connection.execute(delete(table).where(table.c.user_id == user))
    return True


def flush(connection: Connection) -> None:
    """Empties SQLite's write-ahead log, which still holds the rows as they were."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def new_alias() -> int:
    return -1 - secrets.randbelow(2**62)


def _leave_only_marks(connection: Connection, user: int) -> None:
    """A ban, and other people's blocks, go on holding without the user's id or name."""
    connection.execute(update(bans).where(bans.c.user_id == user).values(user_id=None))
    connection.execute(update(blocks).where(blocks.c.blocked_id == user).values(blocked_id=None, name=None))


def _forget_in_events(
    connection: Connection, user: int, aliases: dict[int, int], dms: Collection[int]
) -> None:
    """Scrubs settled and damaged events. It edits their rows, as a year of daily deals is too much to load."""
    for number in naming(connection, user):
        this, its_parts = events.c.id == number, event_parts.c.event_id == number
        realm, state = connection.execute(select(*events.c["guild_id", "state"]).where(this)).one()
        alias = aliases[realm]
        with suppress(ValueError, LookupError, TypeError):
            if (fields := json.loads(state))["organiser"]["id"] == user and fields["name"]:
                state = json.dumps(fields | {"name": ""})
                untitle(connection, number)
        refiled = {"guild_id": alias} if realm in dms else {}
        connection.execute(
            update(events).where(this).values(state=_nameless(state, user, alias, dms), **refiled)
        )
        theirs = select(event_parts).where(its_parts, event_parts.c.state.contains(str(user)))
        for part in connection.execute(theirs).all():
            row = update(event_parts).where(
                its_parts, event_parts.c.kind == part.kind, event_parts.c.id == part.id
            )
            connection.execute(row.values(state=_nameless(part.state, user, alias, dms)))
        named = event_people.c.event_id == number, event_people.c.user_id == user
        connection.execute(update(event_people).where(*named).values(user_id=alias))


def _nameless(state: str, user: int, alias: int, dms: Collection[int]) -> str:
    try:
        return scrubbed(state, user, alias, dms)
    except ValueError:  # not even JSON, so nothing more is lost
        return ""


def _refile(connection: Connection, table: int, realm: int) -> None:
    """Moves a table of the user's DM to the realm that its state now names. Only guests' messages remain."""
    connection.execute(update(tables).where(tables.c.id == table).values(guild_id=realm, result_message=None))
    connection.execute(update(players).where(players.c.table_id == table).values(guild_id=realm))
    connection.execute(delete(messages).where(messages.c.table_id == table, messages.c.user_id == 0))


def _realm_in(state: str) -> int:
    return int(json.loads(state)["guild"])


def _concerning(user: int, dms: Collection[int]) -> ColumnElement[bool]:
    naming = select(players.c.table_id).where(players.c.user_id == user)
    return tables.c.id.in_(
        union(naming, select(tables.c.id).where(tables.c.guild_id.in_(dms)).correlate(None))
    )
