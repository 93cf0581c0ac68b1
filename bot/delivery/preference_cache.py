"""Players' and servers' choices, kept in memory for as long as a table or an answer needs them."""

import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from bot.storage import Connection, preferences
from bot.storage.database import Database, StorageError
from bot.storage.preferences import Preferences, Server

T = TypeVar("T")

SHARED_FOR = 30  # seconds before a choice that another process could have changed is read again


@dataclass
class Held(Generic[T]):
    value: T
    read_at: float | None = None


class PreferenceCache:
    def __init__(self, database: Database, *, shared: bool) -> None:
        self._database, self._shared = database, shared
        self._players: WeakValueDictionary[int, Held[Preferences]] = WeakValueDictionary()
        self._servers: WeakValueDictionary[int, Held[Server]] = WeakValueDictionary()

    def player(self, user: int) -> Held[Preferences]:
        return self._players.get(user) or self._players.setdefault(user, Held(Preferences()))

    def server(self, guild: int) -> Held[Server]:
        return self._servers.get(guild) or self._servers.setdefault(guild, Held(Server()))

    async def load(self, users: Collection[int], guilds: Collection[int]) -> None:
        """Fills in those that the caller holds. If the database is down, the defaults serve."""
        users = [user for user in users if self._is_stale(self.player(user))]
        guilds = [guild for guild in guilds if self._is_stale(self.server(guild))]
        if users or guilds:
            with suppress(StorageError):
                players, servers = await self._database.read(_read, users, guilds)
                for user, chosen in players.items():
                    _fill(self.player(user), chosen)
                for guild, server in servers.items():
                    _fill(self.server(guild), server)

    async def prefer(self, user: int, **changes: Any) -> None:
        await self._database.write(preferences.prefer, user, **changes)
        held = self.player(user)
        held.value = replace(held.value, **changes)

    async def set_server(self, guild: int, server: Server) -> None:
        await self._database.write(preferences.set_server, guild, server)
        _fill(self.server(guild), server)

    def forget(self, user: int) -> None:
        self.player(user).value = Preferences()

    def _is_stale(self, held: Held[Any]) -> bool:
        return held.read_at is None or (self._shared and time.monotonic() - held.read_at > SHARED_FOR)


def _fill(held: Held[T], value: T) -> None:
    held.value, held.read_at = value, time.monotonic()


def _read(
    connection: Connection, users: list[int], guilds: list[int]
) -> tuple[dict[int, Preferences], dict[int, Server]]:
    players = preferences.of_players(connection, users) if users else {}
    return players, {guild: preferences.of_server(connection, guild) for guild in guilds}
