"""Declares an outage while the database refuses writes."""

import asyncio
from typing import NoReturn

from bot.hosting.outages.outage import Outage
from bot.hosting.services import Services
from bot.storage.errors import StorageError

WHILE_WELL, WHILE_FAILING = 20, 1  # seconds between two checks


class DatabaseWatch:
    """Tests the database after a failed write, since one table's bad row must not stop every clock."""

    def __init__(self, services: Services) -> None:
        self._services, self._outages = services, services.outages
        self._checking = self._failing = False
        services.database.on_failure = self._suspect

    async def run(self) -> NoReturn:
        """Also checks while nobody plays, when a deleted file would go unnoticed."""
        while True:
            await asyncio.sleep(WHILE_WELL)
            self._suspect()

    def _suspect(self) -> None:
        if not self._checking:
            self._checking = True
            self._start_check()

    def _start_check(self) -> None:
        if not self._outages.halted:
            self._services.tasks.spawn(self._check())

    async def _check(self) -> None:
        time = self._services.time
        began = time.now()
        try:
            await self._services.database.check()
        except StorageError:
            self._failing = True
            self._outages.begin(Outage.WRITES, began)
            time.call_later(WHILE_FAILING, self._start_check)
        else:
            was_failing, self._checking, self._failing = self._failing, False, False
            if was_failing:
                self._outages.end(Outage.WRITES)
