"""Forgets a person. `dms` is the realm of their DM with the bot, whose id is as good as their own."""

import json
import secrets
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, delete, select, union, update

from bot.storage.matches import states
from bot.storage.matches.events import readable, unsettled_naming
from bot.storage.people import erasures, mod_log
from bot.storage.people.erasures import Erasure
from bot.storage.people.preferences import of_players
from bot.storage.schema import (
    bans,
    blocks,
    event_people,
    events,
    members,
    messages,
    people,
    ping_requests,
    players,
    preferences,
    puzzles,
    servers,
    standings,
    tables,
)
from bot.storage.stats.results import ALL_TIME
from bot.table.forgetting import title_by
from bot.table.model import Table


def own_dms(connection: Connection, user: int) -> list[int]:
    known = of_players(connection, [user])[user].dm_channel_id
    return [known] if known else []


def live_tables(connection: Connection, user: int, dms: Collection[int] = ()) -> list[int]:
    """Those that name the user, or were opened in their DM."""
    return list(
        connection.scalars(select(tables.c.id).where(_concerning(user, dms), tables.c.live.is_(True)))
    )


def ended_in_named_threads(connection: Connection, user: int) -> list[Table]:
    """The user's ended tournament matches that were posted, which is in a thread named after their players."""
    reserved, posted = tables.c.state.contains('"strangers":false'), tables.c.state.contains('"posted":true')
    theirs, found = select(tables.c.state).where(_concerning(user, ()), ~tables.c.live, reserved, posted), []
    for state in connection.scalars(theirs):
        with suppress(ValueError, LookupError, TypeError):  # a damaged table spoils no other
            found.append(Table.from_json(state))
    return found


def with_their_title(connection: Connection, user: int) -> dict[int, bool]:
    """The tables that took over a title or a tournament's name that the user wrote, and whether each is open."""
    stored, found = select(*tables.c["id", "live", "state", "rematch_id"]), {}
    titled = ~tables.c.state.contains('"title":""')
    for first in connection.execute(
        stored.where(_concerning(user, ()), titled, tables.c.rematch_id > 0)
    ).all():
        with suppress(ValueError, AttributeError):  # a damaged table spoils no other
            title, following = title_by(first.state, user), first.rematch_id
            while title and following not in found:
                row = connection.execute(stored.where(tables.c.id == following)).first()
                if row is None or json.loads(row.state).get("title") != title:
                    break
                found[row.id], following = row.live, row.rematch_id
    theirs = select(events.c.id, events.c.state).join(event_people, event_people.c.event_id == events.c.id)
    theirs = theirs.where(event_people.c.user_id == user)
    organised = [number for number, state in connection.execute(theirs) if _is_named_by(state, user)]
    of_events = select(*tables.c["id", "live"]).where(tables.c.event_id.in_(organised), titled)
    return found | {row.id: row.live for row in connection.execute(of_events)}


def forget(
    connection: Connection, user: int, dms: Collection[int] = (), titled: Collection[int] = ()
) -> Erasure | None:
    """Removes the user's choices and standing, and stores the plan for their past, which `erasures` carries out.

    In each realm their seats pass to a random negative id with no name. Other people's matches stay whole that
    way, and their ratings can still be rebuilt. None, changing nothing, while a live table or event keeps them.
    `titled` is from `with_their_title`, which reads too much to hold the writer meanwhile.
    """
    named = select(players.c.user_id).where(players.c.user_id == user, players.c.table_id == tables.c.id)
    open_ones = select(tables.c.id, tables.c.guild_id, tables.c.state, named.exists())
    rows = connection.execute(open_ones.where(tables.c.id.in_(live_tables(connection, user, dms)))).all()
    keeping = [number for number, _, state, is_named in rows if is_named or erasures.realm_in(state) in dms]
    if any(_is_readable(connection, number) for number in keeping):
        return None
    if any(readable(connection, number) for number in unsettled_naming(connection, user)):
        return None
    erasures.finish(connection, [user])
    in_events = connection.execute(
        select(*events.c["id", "guild_id", "live"])
        .join(event_people, event_people.c.event_id == events.c.id)
        .where(event_people.c.user_id == user)
    ).all()
    played_in = connection.scalars(select(players.c.guild_id).where(players.c.user_id == user).distinct())
    realms = {*played_in, *dms, *(event.guild_id for event in in_events)}
    erasures.add(
        connection, erasure := Erasure(user, [*dms], {realm: new_alias() for realm in realms}, [*titled])
    )
    for number, realm, state, _ in rows:
        if number in keeping:  # it is damaged, so nobody could leave it
            erasures.scrub_tables(connection, erasure, realm, [number])
            connection.execute(update(tables).where(tables.c.id == number).values(waiting_for=None))
        else:
            erasures.refile(connection, number, erasures.realm_in(state) or new_alias())
    for damaged in (event for event in in_events if event.live):
        erasures.scrub_event(connection, erasure, damaged.id)
    for realm, alias in erasure.aliases.items():
        _leave_leaderboards(connection, realm, user, alias)
    for realm in dms:
        connection.execute(delete(messages).where(messages.c.place.contains(f":{realm},")))
        refiled = update(members).where(members.c.guild_id == realm)
        connection.execute(refiled.values(guild_id=erasure.aliases[realm]))
        for table in (servers, people):
            connection.execute(delete(table).where(table.c.guild_id == realm))
    _leave_only_marks(connection, user)
    mod_log.forget(connection, user)
    for table in (messages, people, preferences, ping_requests, blocks, puzzles):
        connection.execute(delete(table).where(table.c.user_id == user))
    return erasure


def flush(connection: Connection) -> None:
    """Empties SQLite's write-ahead log, which still holds the rows as they were."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def new_alias() -> int:
    return -1 - secrets.randbelow(2**62)


def _is_readable(connection: Connection, table: int) -> bool:
    with suppress(states.Unreadable):
        return states.load(connection, table) is not None
    return False


def _leave_leaderboards(connection: Connection, realm: int, user: int, alias: int) -> None:
    """Their sums for each month and for all time move together, so that a closed month keeps its order."""
    theirs = update(members).where(members.c.guild_id == realm, members.c.user_id == user)
    connection.execute(theirs.values(user_id=alias, name=""))
    sums = standings.c.guild_id == realm, standings.c.user_id == user, standings.c.day <= ALL_TIME
    connection.execute(update(standings).where(*sums).values(user_id=alias))


def _leave_only_marks(connection: Connection, user: int) -> None:
    """A ban, and other people's blocks, go on holding without the user's id or name."""
    connection.execute(update(bans).where(bans.c.user_id == user).values(user_id=None))
    connection.execute(update(blocks).where(blocks.c.blocked_id == user).values(blocked_id=None, name=None))


def _is_named_by(event: str, user: int) -> bool:
    with suppress(ValueError, LookupError, TypeError):  # a damaged event spoils no other
        fields = json.loads(event)
        return bool(fields["name"] and fields["organiser"]["id"] == user)
    return False


def _concerning(user: int, dms: Collection[int]) -> ColumnElement[bool]:
    naming = select(players.c.table_id).where(players.c.user_id == user)
    return tables.c.id.in_(
        union(naming, select(tables.c.id).where(tables.c.guild_id.in_(dms)).correlate(None))
    )
