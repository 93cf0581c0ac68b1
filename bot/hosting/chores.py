"""Runs each server's chores on time, and keeps what they have done."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

from bot.hosting.services import Services
from bot.runtime.time import Timer
from bot.storage import chores
from bot.storage.errors import StorageError
from bot.storage.people import preferences
from bot.storage.people.preferences import RealmSettings

log = logging.getLogger(__name__)

RETRY = 60  # seconds, after a fault that should pass
POLL = 3600  # between looks for what sends no news, such as a permission that was granted

# Does what is due in a server. Returns when to look again, or None if the server has no chores.
Work = Callable[[int, RealmSettings], Awaitable[float | None]]


class Chores:
    """Keeps one timer for each server of this process that has chores. None runs during an outage."""

    def __init__(self, services: Services) -> None:
        self._services, self._database, self.now = services, services.database, services.time.now
        self._timers: dict[int, Timer] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def start(self, work: Work) -> None:
        self._work = work
        self._services.outages.on_resume.append(self._resume)

    def wake(self, server: int) -> None:
        if self._services.shards.own(server):
            self._services.tasks.spawn(self._run(server))

    def has_any(self, server: int) -> bool:
        return server in self._timers or server in self._locks

    def lock_of(self, server: int) -> asyncio.Lock:
        """Held while the server's chores run."""
        return self._locks.setdefault(server, asyncio.Lock())

    async def servers(self) -> list[int]:
        """This process's servers that want a chore done, or in which the bot has given a role."""
        return [one for one in await self._database.read(chores.servers) if self._services.shards.own(one)]

    async def read(self, server: int, kind: str) -> Any:
        return await self._database.read(chores.read, server, kind)

    async def write(self, server: int, kind: str, value: Any) -> None:
        await self._database.write(chores.write, server, kind, value)

    def _resume(self) -> None:
        async def wake_all() -> None:
            try:
                for server in await self.servers():
                    await self._run(server)
            except StorageError:
                self._services.time.call_later(RETRY, self._resume)

        if self._services.outages.playable:
            self._services.tasks.spawn(wake_all())

    async def _run(self, server: int) -> None:
        async with self.lock_of(server):
            if timer := self._timers.pop(server, None):
                timer.cancel()
            if not self._services.outages.playable:
                return
            try:
                again = await self._work(server, await self._database.read(preferences.of_realm, server))
            except StorageError:
                again = self.now() + RETRY
            except Exception:
                log.exception("The chores of server %s failed", server)
                again = self.now() + POLL
            if again is not None:
                delay = max(again - self.now(), 1)
                self._timers[server] = self._services.time.call_later(delay, lambda: self.wake(server))
