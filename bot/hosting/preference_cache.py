"""Caches players' options and realms' settings for as long as a table or an answer needs them."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from bot.locales.voice import Voice, voice
from bot.storage import Connection
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.people import preferences
from bot.storage.people.preferences import Preferences, RealmSettings

T = TypeVar("T")

SHARED_FOR = 30  # seconds before a choice that another process could have changed is read again


def voice_for(player: Preferences, realm: RealmSettings, *, public: bool = False) -> Voice:
    """The language of a message. A private one prefers its reader's, and a public one the realm's."""
    chosen = realm.language or player.language if public else player.language or realm.language
    return voice(chosen or player.app_language)


@dataclass
class Held(Generic[T]):
    """A cached value, which stays in the cache for as long as someone keeps a reference to it."""

    value: T
    read_at: float | None = None


class PreferenceCache:
    """Reads and changes options and settings, so that screens can use them without waiting."""

    def __init__(self, database: Database, *, shared: bool) -> None:
        self._database, self._shared = database, shared
        self._players: WeakValueDictionary[int, Held[Preferences]] = WeakValueDictionary()
        self._realms: WeakValueDictionary[int, Held[RealmSettings]] = WeakValueDictionary()
        self._changing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.on_realm_changed: list[Callable[[int], None]] = []

    def player(self, user: int) -> Held[Preferences]:
        return self._players.get(user) or self._players.setdefault(user, Held(Preferences()))

    def realm(self, realm: int) -> Held[RealmSettings]:
        return self._realms.get(realm) or self._realms.setdefault(realm, Held(RealmSettings()))

    async def load(self, users: Collection[int], realms: Collection[int]) -> None:
        """Reads the stale entries, which the caller must be holding. If the database is down, defaults are used."""
        users = [user for user in users if self._is_stale(self.player(user))]
        realms = [realm for realm in realms if self._is_stale(self.realm(realm))]
        if users or realms:
            with suppress(StorageError):
                players, settings = await self._database.read(_read, users, realms)
                for user, chosen in players.items():
                    _fill(self.player(user), chosen)
                for realm, house in settings.items():
                    _fill(self.realm(realm), house)

    async def prefer(self, user: int, **changes: Any) -> None:
        await self._database.write(preferences.prefer, user, **changes)
        held = self.player(user)
        held.value = replace(held.value, **changes)

    async def follow_app(self, user: int, language: str | None) -> None:
        """Notes the language of the user's app. If the write fails, the next interaction tries it again."""
        held = self.player(user)
        try:
            if held.read_at is not None:  # else the database has just failed
                await self._database.write(preferences.prefer, user, app_language=language)
        except StorageError:
            held.read_at = None
        held.value = replace(held.value, app_language=language)

    async def change_realm(
        self, realm: int, change: Callable[[RealmSettings], RealmSettings]
    ) -> tuple[RealmSettings, RealmSettings]:
        """Returns the settings before and after. Changes run one at a time, each from what is stored."""
        async with self._changing.setdefault(realm, asyncio.Lock()):
            before = await self._database.read(preferences.of_realm, realm)
            if (after := change(before)) != before:
                await self._database.write(preferences.set_realm, realm, after)
            _fill(held := self.realm(realm), after)
            for listener in self.on_realm_changed if held.value != before else ():
                listener(realm)
        return before, after

    async def claim_ping(self, realm: int, now: float) -> float | None:
        """Uses up the realm's turn to ping its role, and returns None. If it is too soon, returns when it may."""
        return await self._database.write(preferences.claim_ping, realm, now)

    def has_played(self, user: int) -> None:
        if (held := self._players.get(user)) and held.value.first_time:
            held.value = replace(held.value, first_time=False)

    def forget(self, user: int) -> None:
        self.player(user).value = Preferences(first_time=True)

    def _is_stale(self, held: Held[Any]) -> bool:
        return held.read_at is None or (self._shared and time.monotonic() - held.read_at > SHARED_FOR)


def _fill(held: Held[T], value: T) -> None:
    held.value, held.read_at = value, time.monotonic()


def _read(
    connection: Connection, users: list[int], realms: list[int]
) -> tuple[dict[int, Preferences], dict[int, RealmSettings]]:
    players = preferences.of_players(connection, users) if users else {}
    return players, preferences.of_realms(connection, realms) if realms else {}
