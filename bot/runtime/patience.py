"""Waiting for what is down, such as the router after a power cut."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

FIRST_WAIT, LONGEST_WAIT = 1, 30
FORGOTTEN_AFTER = 300


class Backoff:
    def __init__(self) -> None:
        self._wait = self._asked_at = 0.0

    def delay(self) -> float:
        """Twice the last one, unless that was long ago."""
        now = time.monotonic()
        last = self._wait if now - self._asked_at < FORGOTTEN_AFTER else 0
        self._wait, self._asked_at = min(LONGEST_WAIT, last * 2 or FIRST_WAIT), now
        return self._wait


async def patiently(
    attempt: Callable[[], Awaitable[T]],
    passing: tuple[type[Exception], ...],
    explain: Callable[[Exception], object],
) -> T:
    """Tries until it works, with a line in the log for each `passing` error."""
    backoff = Backoff()
    while True:
        try:
            return await attempt()
        except passing as error:
            wait = backoff.delay()
            log.warning("%s Trying again in %d s.", explain(error), wait)
        await asyncio.sleep(wait)
