"""What players and realms have chosen: language, DMs, options and house rules."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import UTC, tzinfo
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sqlalchemy import Column, Connection, Row, select, update

from bot.engine.rules import Value
from bot.locales.months import month_of
from bot.locales.voice import N_
from bot.storage.database import put, upsert
from bot.storage.schema import players, preferences, servers
from bot.table.setup import Setup

PING_EVERY = 600
POST_EVERY = 300
_LEVEL_CHOSEN = "level_chosen"  # stored among the house rules


class Switch(NamedTuple):
    """The words of an on/off option: its button's label, and the line under the button."""

    label: str
    effect: str


def _switch(label: str, effect: str, *, default: bool | None = False) -> Any:
    return field(default=default, metadata={"switch": Switch(label, effect)})


@dataclass(frozen=True)
class Preferences:
    """A player's options. They are stored as one JSON object, so a new field needs only a default.

    Each `_switch` gets a button on the More screen, in this order. A field's name is stored, and is
    part of its button's id, so never rename one.
    """

    language: str | None = None
    in_dm: bool = False
    dm_channel_id: int | None = None
    auto_play: bool = _switch(
        N_("Play my only card"), N_("If on, a card is played for you when no other is allowed.")
    )
    hints_stay: bool = _switch(
        N_("Hint on every turn"), N_("You need not press Hint, at tables that allow hints.")
    )
    two_taps: bool = _switch(
        N_("Two taps for a card"), N_("The first tap picks a card. The second plays it.")
    )
    cards_played: bool = False  # their view lists the cards that have gone, at tables that allow hints
    card_words: bool = _switch(N_("Cards as words"), N_("Cards are written out, as for a screen reader."))
    # None shows it only where they see no public table.
    table_picture: bool | None = _switch(
        N_("Table picture"), N_("The table is drawn above your cards."), default=None
    )
    muted: bool = _switch(N_("Mute phrases"), N_("Your hand shows nothing that players or computers say."))
    dm_alerts: bool | None = None  # whether they want to be told of their turn by DM; None until asked
    first_time: bool = False  # derived, not stored: they have never had a seat in a match, in any realm
    app_language: str | None = None  # of their Discord app at its last use, if the bot speaks it

    @property
    def own_language(self) -> str | None:
        """The language of a table or event that they open, where the realm has set none."""
        return self.language or self.app_language


SWITCHES: dict[str, Switch] = {
    one.name: one.metadata["switch"] for one in fields(Preferences) if one.metadata
}


@dataclass(frozen=True)
class RealmSettings:
    """The house rules and other settings of a server or a chat. A new field needs only a default."""

    language: str | None = None
    rules: Mapping[str, Value] | None = None
    level_chosen: bool = False  # `rules` name a level even if nobody picked one
    no_guests: bool = False  # a code seats nobody from outside the server
    role_id: int | None = None  # which a lobby may ping for players
    time_zone: str | None = None  # an IANA name
    earliest_month: int | None = None  # so that a change of zone reopens no month that has closed
    home: int | None = None  # the channel that has the panel
    home_only: bool = False  # games are opened only there
    rates_drawn_only: bool = False  # a match is rated only if its partners were drawn
    home_posts: bool = False  # the home gets a post each day and each month
    champion_role: int | None = None

    @property
    def house(self) -> Setup:
        return Setup().changed(self.rules or {})

    @property
    def zone(self) -> tzinfo:
        """The time zone in which the realm's days and months begin."""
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


_COLUMNS = ("language", "no_guests", "role_id", "time_zone", "earliest_month")
_OPTIONS = [one.name for one in fields(RealmSettings) if one.name not in (*_COLUMNS, "rules", "level_chosen")]


def of_players(connection: Connection, users: Collection[int]) -> dict[int, Preferences]:
    rows = connection.execute(select(preferences).where(preferences.c.user_id.in_(users)))
    found = {row.user_id: _preferences(row.options) for row in rows}
    seated = select(players.c.user_id).where(players.c.user_id.in_(users), players.c.started_at.is_not(None))
    played = set(connection.scalars(seated.distinct()))
    return {user: replace(found.get(user, Preferences()), first_time=user not in played) for user in users}


def _preferences(options: str) -> Preferences:
    """Skips any option that only another release knows."""
    stored = json.loads(options)
    return Preferences(**{one.name: stored[one.name] for one in fields(Preferences) if one.name in stored})


def of_realm(connection: Connection, realm: int) -> RealmSettings:
    return of_realms(connection, [realm])[realm]


def of_realms(connection: Connection, realms: Collection[int]) -> dict[int, RealmSettings]:
    rows = connection.execute(select(servers).where(servers.c.guild_id.in_(realms)))
    return dict.fromkeys(realms, RealmSettings()) | {row.guild_id: _settings(row) for row in rows}


def _settings(row: Row[Any]) -> RealmSettings:
    rules = json.loads(row.rules or "null")
    level_chosen = bool(rules and rules.pop(_LEVEL_CHOSEN, False))
    stored = json.loads(row.options or "{}")
    return RealmSettings(
        row.language,
        rules,
        level_chosen,
        bool(row.no_guests),
        row.role_id,
        row.time_zone,
        row.earliest_month,
        **{name: stored[name] for name in _OPTIONS if name in stored},
    )


def prefer(connection: Connection, user: int, /, **changes: object) -> None:
    """Changes these options only. The row is made and locked first, as another process may be changing others."""
    connection.execute(
        upsert(connection, preferences).on_conflict_do_nothing(), {"user_id": user, "options": "{}"}
    )
    locked = select(preferences.c.options).where(preferences.c.user_id == user).with_for_update()
    options = json.loads(connection.scalar(locked) or "{}") | changes
    put(connection, preferences, {"user_id": user, "options": json.dumps(options)})


def set_realm(connection: Connection, realm: int, settings: RealmSettings) -> None:
    rules = (
        {**settings.rules, _LEVEL_CHOSEN: True}
        if settings.rules and settings.level_chosen
        else settings.rules
    )
    row, options = ({name: getattr(settings, name) for name in names} for names in (_COLUMNS, _OPTIONS))
    put(
        connection,
        servers,
        {"guild_id": realm, "rules": json.dumps(rules), "options": json.dumps(options), **row},
    )


def claim_ping(connection: Connection, realm: int, now: float) -> float | None:
    """Uses up the realm's turn to ping its role, and returns None. If it is too soon, returns when it may."""
    return _claim(connection, realm, now, servers.c.pinged_at, PING_EVERY)


def claim_post(connection: Connection, realm: int, now: float) -> float | None:
    """Like `claim_ping`, for posting a leaderboard."""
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
