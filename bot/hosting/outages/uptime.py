"""Records long outages, which put off the deadlines that count in hours and days."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress

from bot.runtime.tasks import Tasks
from bot.runtime.time import Time, Timer
from bot.storage import Connection
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.matches import outages, sleeping
from bot.storage.matches.outages import Gap
from bot.storage.ownership import Shards

BEAT = 60  # seconds between heartbeats, while a daily turn is running
EVENT_BEATS = (
    10  # times as long while only a tournament runs: its waits have ten minutes left after any outage
)
IDLE_BEATS = 60  # times as long while any other table or event is open
SLACK = 30  # seconds: a kill is taken to have come this long before the first missing heartbeat


class Uptime:
    """Writes a heartbeat, so that a kill or a laptop's sleep is an outage too.

    A long gap is stored once, and each deadline adds the gaps since it began, so an outage rewrites no table.
    """

    def __init__(
        self, database: Database, time: Time, shards: Shards, tasks: Tasks, beat: float = BEAT
    ) -> None:
        self._database, self._time, self._shards, self._tasks = database, time, shards, tasks
        self._every = beat
        self.on_gap: list[Callable[[], None]] = []  # called once a long outage has been stored
        self.event_is_running: Callable[[], bool] = lambda: False
        self.grace_ends = 0.0  # a short outage moves no deadline, so none may fall due just after it
        self._gaps: list[Gap] = []
        self._up = False
        self._down_since: float | None = None  # of an outage that this process saw begin, until stored
        self._next = 0.0  # when a beat is due
        self._timer: Timer | None = None
        self._lock = asyncio.Lock()

    def lost_since(self, server: int | None, moment: float) -> float:
        return outages.lost_since(self._gaps, server, moment)

    def start(self) -> None:
        self._up, self.grace_ends = True, self._time.now() + outages.LONG
        self._set_timer(self._time.now())

    def stop(self, since: float) -> None:
        if self._up and self._down_since is None:
            self._down_since = since
        self._up = False
        if self._timer:
            self._timer.cancel()

    def hurry(self, beats: int = 1) -> None:
        """A table or an event has changed, and may need a heartbeat within so many beats."""
        if self._up and self._next > self._time.now() + self._every * beats:
            self._set_timer(self._time.now())

    async def check(self) -> None:
        """Returns once every outage until now is known."""
        async with self._lock:
            if self._up and self._next <= self._time.now():
                gaps, wait = await self._database.write(
                    self._beat, self._time.now(), self._down_since, self.event_is_running()
                )
                self._down_since = None if self._up else self._down_since
                self._set_timer(self._time.now() + wait)
                if gaps != self._gaps:
                    self._gaps = gaps
                    for listener in self.on_gap:
                        listener()

    async def sign_off(self) -> None:
        """Records a clean stop, so that the outage's start is known to the second."""
        if self._up:
            self.stop(now := self._time.now())
            with suppress(StorageError):
                await self._database.write(outages.settle, self._shards, now, now)

    def _beat(
        self, connection: Connection, now: float, down_since: float | None, event_is_running: bool
    ) -> tuple[list[Gap], float]:
        beats = EVENT_BEATS if event_is_running else IDLE_BEATS if sleeping.any_open(connection) else math.inf
        wait = self._every * (1 if sleeping.any_deadline(connection, self._shards) else beats)
        return outages.settle(connection, self._shards, now, now + wait - SLACK, down_since), wait

    def _set_timer(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._next = at
        if self._up and at < math.inf:
            self._timer = self._time.call_later(
                at - self._time.now(), lambda: self._tasks.spawn(self._ring(at))
            )

    async def _ring(self, at: float) -> None:
        if self._next == at:
            self._next = min(at, self._time.now())  # a timer may fire a moment early
        try:
            await self.check()
        except StorageError:
            if self._up:
                self._timer = self._time.call_later(SLACK, lambda: self._tasks.spawn(self._ring(at)))
