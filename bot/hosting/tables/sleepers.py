"""Takes idle daily and paused tables out of memory, and wakes them at their deadlines."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.hosting.services import Services
from bot.hosting.tables.live_table import LiveTable
from bot.runtime.backoff import patiently
from bot.runtime.time import Timer
from bot.storage.errors import StorageError
from bot.storage.matches import sleeping
from bot.table.model import Table
from bot.table.snapshot import Snapshot

SLEEP_AFTER = 120  # seconds without a press, before a table sleeps
AT_ONCE, GAP, RETRY = 10, 0.25, 30  # tables woken together; seconds between batches, and after a failure


class MessageKeeper(Protocol):
    """Holds a table's messages in memory, which must sleep and wake with the table."""

    def is_idle(self, table: int) -> bool: ...

    def unload(self, table: int) -> None: ...

    async def fetch(self, table: Table) -> Callable[[Snapshot], None]:
        """Reads the stored messages. Returns a function that attaches them to the table, without awaiting."""


class Sleepers:
    """One timer serves all sleeping tables: the database knows which is next."""

    def __init__(
        self,
        services: Services,
        awake: dict[int, LiveTable],
        find: Callable[[int], Awaitable[object]],
        lock_of: Callable[[int], asyncio.Lock],
        keeper: MessageKeeper | None,
    ) -> None:
        """`find` wakes a table, and holds its lock meanwhile."""
        self._services, self._time, self._keeper = services, services.time, keeper
        self._awake, self._find, self._lock_of = awake, find, lock_of
        self._dozing: dict[int, Timer] = {}
        self._alarm: tuple[float, Timer] | None = None
        self._running = False
        services.outages.on_resume.append(self._start)
        services.outages.on_stop.append(lambda _: self._stop())
        services.outages.on_halt.append(self._stop)

    def _start(self) -> None:
        self._running = True
        self.wake_by(self._time.now())

    def _stop(self) -> None:
        self._running = False
        if self._alarm:
            self._alarm[1].cancel()
        self._alarm = None

    def stir(self, table: int) -> None:
        """Notes a use of the table, which restarts the wait before it may sleep."""
        if timer := self._dozing.get(table):
            timer.cancel()
        self._dozing[table] = self._time.call_later(
            SLEEP_AFTER, lambda: self._services.tasks.spawn(self._doze(table))
        )

    def wake_by(self, moment: float) -> None:
        if self._running and (self._alarm is None or moment < self._alarm[0]):
            if self._alarm:
                self._alarm[1].cancel()
            delay = max(0, moment - self._time.now())
            self._alarm = (
                moment,
                self._time.call_later(delay, lambda: self._services.tasks.spawn(self._ring())),
            )

    async def _doze(self, table: int) -> None:
        self._dozing.pop(table, None)
        async with self._lock_of(table):
            live = self._awake.get(table)
            if live is None or not live.table.tempo.sleeps or table in self._dozing:
                return
            busy = self._keeper and not self._keeper.is_idle(table)
            if (
                busy
                or not self._running
                or (until := live.next_due) is None
                or until < self._time.now() + SLEEP_AFTER
            ):
                self.stir(table)
            else:
                await self._put_to_sleep(live, until)

    async def _put_to_sleep(self, live: LiveTable, until: float) -> None:
        table, services = live.table.id, self._services
        del self._awake[table]  # from here on, a press waits for the lock and wakes it
        live.asleep = True
        live.agenda.close()
        if self._keeper:
            self._keeper.unload(table)
        try:
            await services.database.write(sleeping.put_to_sleep, table, until)
        except StorageError:  # the time to wake it may not be stored, so load it back
            self._time.call_later(SLEEP_AFTER, lambda: services.tasks.spawn(self._fetch_back(table)))
        else:
            self.wake_by(until)
            services.uptime.hurry()

    async def _fetch_back(self, table: int) -> None:
        await patiently(lambda: self._find(table), (StorageError,), "Cannot wake a table: {}.".format)

    async def _ring(self) -> None:
        self._alarm, services = None, self._services
        try:
            await services.uptime.check()
            for table, at in await services.database.read(sleeping.first_to_wake, services.shards, AT_ONCE):
                if at > self._time.now() or not self._running:
                    return self.wake_by(at)
                await self._find(table)
                await services.database.write(sleeping.rouse, table)  # even if it is unreadable
                self.wake_by(self._time.now() + GAP)
        except StorageError:
            self.wake_by(self._time.now() + RETRY)
