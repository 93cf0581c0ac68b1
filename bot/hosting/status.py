"""What the bot's owner is told of how it is running."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from bot.runtime.version import version
from bot.storage.backends import backups
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.matches import counting


class Report(NamedTuple):
    version: str
    running_for: float  # seconds
    tables: int | None  # open in every process; None while the database does not answer
    last_backup: float | None
    makes_backups: bool


class Status:
    """Made as the process starts, which is when its version is read: an update may replace the files later."""

    def __init__(self, database: Database, *, backs_up: bool) -> None:
        self._database, self._backs_up = database, backs_up
        self._version, self._started = version(), time.monotonic()

    async def report(self) -> Report:
        tables, path = None, self._database.path
        with suppress(StorageError):
            tables = await self._database.read(counting.open_tables)
        made = await asyncio.to_thread(backups.last_made, path)
        return Report(
            self._version,
            time.monotonic() - self._started,
            tables,
            made.timestamp() if made else None,
            makes_backups=self._backs_up and path is not None,
        )
