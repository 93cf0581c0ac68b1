"""Finds open tables without waking them, whichever process owns them."""

from collections.abc import Collection
from contextlib import suppress

from bot.hosting.tables.host import Host
from bot.hosting.tables.live_table import LiveTable
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.matches import directory
from bot.storage.matches.directory import Listed
from bot.table.clocks import Due

__all__ = ["Directory", "Listed"]


class Directory:
    """Lists tables from the database, and prefers memory's copy of any that is awake."""

    def __init__(self, host: Host, database: Database) -> None:
        self._host, self._database = host, database

    async def naming(self, user: int, *, or_in_memory: bool = False) -> list[Listed]:
        """The user's open tables in every realm. Whom a live table waits for is known only in its own process.

        With `or_in_memory`, the tables in memory serve while the database is down, if there are any.
        """
        try:
            return self._freshest(await self._database.read(directory.naming, user))
        except StorageError:
            awake = [_listed(live) for live in self._host.live.values() if user in live.table.named]
            if or_in_memory and awake:
                return awake
            raise

    async def in_realm(self, realm: int) -> list[Listed]:
        """Works in the process that owns the realm. While the database is down, it omits sleeping tables."""
        asleep = []
        with suppress(StorageError):
            asleep = await self._database.read(directory.asleep_in, realm)
        awake = [_listed(live) for live in self._host.in_realm(realm)]
        return awake + [one for one in asleep if one.table.id not in self._host.live]

    async def numbered(self, number: int) -> Listed | None:
        if live := self._host.live.get(number):
            return _listed(live)
        return next(iter(await self._database.read(directory.numbered, number)), None)

    async def with_code(self, code: str) -> Listed | None:
        return next(iter(self._freshest(await self._database.read(directory.with_code, code))), None)

    async def open_to_anyone(self) -> list[Listed]:
        return self._freshest(await self._database.read(directory.open_to_anyone))

    async def posted_as(self, tables: Collection[int]) -> dict[int, int]:
        """The id of each table's public message, where that is known."""
        return await self._database.read(directory.posted_as, tables) if tables else {}

    def _freshest(self, stored: list[Listed]) -> list[Listed]:
        lives = ((one, self._host.live.get(one.table.id)) for one in stored)
        return [_listed(live) if live else one for one, live in lives]


def _listed(live: LiveTable) -> Listed:
    return Listed(live.table, live.state.mover, live.snapshot.due.get(Due.TIMEOUT))
