"""Short-lived background tasks that are neither lost to the garbage collector nor silent when they fail."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    """A set of background tasks that can be awaited or cancelled together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self.follow(asyncio.create_task(work))

    def follow(self, task: "asyncio.Task[None] | None") -> None:
        """Counts a task that something else started."""
        if task:
            self._running.add(task)
            task.add_done_callback(self._done)

    async def idle(self) -> None:
        """Returns once none is left, those that they started included."""
        while self._running:
            await asyncio.wait(self._running)

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    def _done(self, task: "asyncio.Task[None]") -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)
