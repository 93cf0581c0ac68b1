"""What players and realms have chosen: language, DMs, options and house rules."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sqlalchemy import Column, Connection, Row, select, update

from bot.engine.rules import Value
from bot.locales.months import month_of
from bot.storage.database import put, upsert
from bot.storage.schema import players, preferences, servers
from bot.table.setup import Setup

PING_EVERY = 600
POST_EVERY = 300
_LEVEL_CHOSEN = "level_chosen"  # stored among the house rules


@dataclass(frozen=True)
class Preferences:
    language: str | None = None
    in_dm: bool = False
    dm_channel_id: int | None = None
    card_words: bool = False  # cards are written out, in place of their pictures
    auto_play: bool = False  # an only legal card plays itself
    dm_alerts: bool | None = None  # whether they want to be told of their turn by DM; None until asked
    hints_stay: bool = False  # a hint comes with every turn, where hints are on
    first_time: bool = False  # no choice: they have never had a seat in a match, in any realm
    app_language: str | None = None  # no choice: their Discord app's at its last use, if we have it

    @property
    def own_language(self) -> str | None:
        """That of what they open, where the realm has set none."""
        return self.language or self.app_language


@dataclass(frozen=True)
class RealmSettings:
    language: str | None = None
    rules: Mapping[str, Value] | None = None
    level_chosen: bool = False  # `rules` name a level even if nobody picked one
    no_guests: bool = False  # a code seats nobody from outside the server
    role_id: int | None = None  # which a lobby may ping for players
    time_zone: str | None = None  # an IANA name
    earliest_month: int | None = None  # so that a change of zone reopens no month that has closed

    @property
    def house(self) -> Setup:
        return Setup().changed(self.rules or {})

    @property
    def zone(self) -> tzinfo:
        """In which the realm's days and months begin."""
        try:
            return ZoneInfo(self.time_zone) if self.time_zone else UTC
        except (ZoneInfoNotFoundError, ValueError, OSError):  # stored by a host with other zones
            return UTC

    def month_at(self, moment: float) -> int:
        return max(month_of(moment, self.zone), self.earliest_month or 0)

    def moved_to(self, time_zone: str, now: float) -> "RealmSettings":
        if time_zone == (self.time_zone or "UTC"):
            return self
        return replace(self, time_zone=time_zone, earliest_month=self.month_at(now))


def of_players(connection: Connection, users: Collection[int]) -> dict[int, Preferences]:
    rows = connection.execute(select(preferences).where(preferences.c.user_id.in_(users)))
    found = {
        row.user_id: Preferences(
            **{name: value for name, value in row._mapping.items() if _is_chosen(name, value)}
        )
        for row in rows
    }
    seated = select(players.c.user_id).where(players.c.user_id.in_(users), players.c.started_at.is_not(None))
    played = set(connection.scalars(seated.distinct()))
    return {user: replace(found.get(user, Preferences()), first_time=user not in played) for user in users}


def of_realm(connection: Connection, realm: int) -> RealmSettings:
    return of_realms(connection, [realm])[realm]


def of_realms(connection: Connection, realms: Collection[int]) -> dict[int, RealmSettings]:
    rows = connection.execute(select(servers).where(servers.c.guild_id.in_(realms)))
    return dict.fromkeys(realms, RealmSettings()) | {row.guild_id: _settings(row) for row in rows}


def _settings(row: Row[Any]) -> RealmSettings:
    rules = json.loads(row.rules or "null")
    level_chosen = bool(rules and rules.pop(_LEVEL_CHOSEN, False))
    return RealmSettings(
        row.language, rules, level_chosen, bool(row.no_guests), row.role_id, row.time_zone, row.earliest_month
    )


def prefer(connection: Connection, user: int, /, **changes: object) -> None:
    put(connection, preferences, {"user_id": user, **changes})


def set_realm(connection: Connection, realm: int, settings: RealmSettings) -> None:
    rules = (
        {**settings.rules, _LEVEL_CHOSEN: True}
        if settings.rules and settings.level_chosen
        else settings.rules
    )
    row = {
        name: getattr(settings, name)
        for name in ("language", "no_guests", "role_id", "time_zone", "earliest_month")
    }
    put(connection, servers, {"guild_id": realm, "rules": json.dumps(rules), **row})


def claim_ping(connection: Connection, realm: int, now: float) -> float | None:
    """None if the realm's role may be pinged now, which uses up its turn. Else the time from which it may."""
    return _claim(connection, realm, now, servers.c.pinged_at, PING_EVERY)


def claim_post(connection: Connection, realm: int, now: float) -> float | None:
    """The same for posting a board."""
    connection.execute(upsert(connection, servers).on_conflict_do_nothing(), {"guild_id": realm})
    return _claim(connection, realm, now, servers.c.posted_at, POST_EVERY)


def return_post(connection: Connection, realm: int) -> None:
    connection.execute(update(servers).where(servers.c.guild_id == realm).values(posted_at=None))


def _claim(
    connection: Connection, realm: int, now: float, used_at: Column[float], every: int
) -> float | None:
    this, rested = servers.c.guild_id == realm, used_at.is_(None) | (used_at <= now - every)
    if connection.execute(update(servers).where(this, rested).values({used_at: now})).rowcount:
        return None
    return (connection.scalar(select(used_at).where(this)) or now) + every


def _is_chosen(column: str, value: object) -> bool:
    return column != "user_id" and value is not None
