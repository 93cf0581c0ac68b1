"""Loads tables and events at the start, and again when a lost database comes back."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from bot.events.model import Event
from bot.hosting.events.event_host import EventHost
from bot.hosting.outages.outage import Outage
from bot.hosting.services import Services
from bot.hosting.tables.host import Host
from bot.hosting.tables.live_table import LiveTable
from bot.runtime.backoff import patiently
from bot.runtime.tasks import Tasks
from bot.storage.errors import StorageError
from bot.table.snapshot import Snapshot


class DatabaseRecovery:
    """Brings memory up to date with the database. Its callbacks do the same for the stored messages."""

    def __init__(
        self,
        services: Services,
        host: Host,
        events: EventHost,
        tasks: Tasks,
        *,
        tables_loaded: Callable[[Iterable[Snapshot]], Awaitable[None]],
        events_loaded: Callable[[Iterable[Event]], Awaitable[None]],
    ) -> None:
        self._services, self._host, self._events, self._tasks = services, host, events, tasks
        self._tables_loaded, self._events_loaded = tables_loaded, events_loaded
        self.loaded = False  # the first load is complete
        self._unshown: list[LiveTable] = []  # kept across tries
        self._reloading: asyncio.Task[None] | None = None

    async def load(self) -> None:
        self._unshown += await self._host.restore()
        await self._tables_loaded(live.snapshot for live in self._unshown)
        self._unshown = []
        await self._events.restore()
        await self._events_loaded(live.event for live in self._events.live.values())

    def database_is_lost(self) -> None:
        if self._reloading:
            self._reloading.cancel()
        self._services.outages.begin(Outage.DATABASE, self._services.time.now())

    def database_is_back(self, then: Callable[[], None]) -> None:
        async def reload() -> None:
            await self._host.read_back()
            await self.load()  # what was opened by a process that stood in meanwhile

        async def recover() -> None:
            if self.loaded:
                await patiently(reload, (StorageError,), "Cannot read the tables back: {}.".format)
            self._services.outages.end(Outage.DATABASE)
            then()

        self._host.doubt()
        self._events.doubt()
        self._reloading = asyncio.create_task(recover())
        self._tasks.follow(self._reloading)
