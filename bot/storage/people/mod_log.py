"""The log of what each server's moderators and organisers have done to others."""

import json
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, or_, select, update

from bot.storage.database import put
from bot.storage.schema import mod_log
from bot.table.model import Person

KEPT, KEPT_FOR = 500, 90 * 24 * 3600  # entries for each server, and seconds
FORGOTTEN = Person(-1, "")


class Action(StrEnum):
    """What an entry records. The values are stored."""

    REMOVED = "removed"
    UNSEATED = "unseated"
    BANNED = "banned"
    LIFTED = "lifted"
    CLOSED = "closed"
    MOVED = "moved"
    VOIDED = "voided"
    OFFERED_PLACE = "offered-place"
    WITHDREW = "withdrew"
    RULED = "ruled"
    MORE_TIME = "more-time"
    CALLED_OFF = "called-off"
    MOVED_TOURNAMENT = "moved-tournament"
    STOPPED_REPEAT = "stopped-repeat"


class Entry(NamedTuple):
    """Who did what. It holds no title or other typed text, which could name someone."""

    at: float
    action: Action
    moderator: Person
    player: Person | None = None
    number: int = 0  # of the table or the tournament, or of a ban's days


def add(connection: Connection, server: int, interaction: int, entry: Entry) -> None:
    deed = {"action": entry.action, "number": entry.number, "moderator": entry.moderator.name}
    deed |= {"player": entry.player.name} if entry.player else {}
    row = {"guild_id": server, "id": interaction, "at": entry.at, "deed": json.dumps(deed)}
    player = entry.player.id if entry.player and entry.player.id > 0 else None
    put(connection, mod_log, row | {"moderator_id": entry.moderator.id, "player_id": player})
    here = mod_log.c.guild_id == server
    surplus = connection.scalar(
        select(mod_log.c.id).where(here).order_by(mod_log.c.id.desc()).offset(KEPT).limit(1)
    )
    if surplus is not None:
        connection.execute(delete(mod_log).where(here, mod_log.c.id <= surplus))


def page(connection: Connection, server: int, start: int, count: int) -> tuple[list[Entry], int]:
    """Some entries, newest first, and how many there are."""
    here = mod_log.c.guild_id == server
    rows = connection.execute(
        select(mod_log).where(here).order_by(mod_log.c.id.desc()).offset(start).limit(count)
    )
    entries = []
    for row in rows:
        deed = json.loads(row.deed)
        player = _person(row.player_id, deed["player"]) if "player" in deed else None
        moderator = _person(row.moderator_id, deed["moderator"])
        entries.append(Entry(row.at, Action(deed["action"]), moderator, player, deed["number"]))
    return entries, connection.scalar(select(func.count()).where(here)) or 0


def names(connection: Connection, server: int) -> dict[int, str]:
    """The latest name of each player whom the log mentions."""
    entries, _ = page(connection, server, 0, KEPT)
    return {one.player.id: one.player.name for one in reversed(entries) if one.player and one.player.name}


def oldest(connection: Connection) -> float | None:
    at: float | None = connection.scalar(select(func.min(mod_log.c.at)))
    return at


def expire(connection: Connection, now: float) -> None:
    connection.execute(delete(mod_log).where(mod_log.c.at <= now - KEPT_FOR))


def forget(connection: Connection, user: int) -> None:
    """The entries stay, without the user's id and name."""
    naming = select(mod_log).where(or_(mod_log.c.moderator_id == user, mod_log.c.player_id == user))
    for row in connection.execute(naming).all():
        roles = [role for role in ("moderator", "player") if getattr(row, f"{role}_id") == user]
        deed = json.dumps(json.loads(row.deed) | dict.fromkeys(roles, ""))
        this = update(mod_log).where(mod_log.c.guild_id == row.guild_id, mod_log.c.id == row.id)
        connection.execute(this.values(deed=deed, **{f"{role}_id": None for role in roles}))


def _person(user: int | None, name: str) -> Person:
    return Person(user, name) if user else FORGOTTEN
