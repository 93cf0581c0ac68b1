"""Trying again, with longer and longer waits."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


class Backoff:
    """The waits between tries, in seconds. Each is twice the last, from `first` up to `longest`.

    It starts over once nobody has asked for `reset_after` seconds.
    """

    def __init__(self, first: float = 1, longest: float = 30, *, reset_after: float = math.inf) -> None:
        self._first, self._longest, self._reset_after = first, longest, reset_after
        self._wait = self._asked_at = 0.0

    def delay(self) -> float:
        now = time.monotonic()
        last = self._wait if now - self._asked_at < self._reset_after else 0
        self._wait, self._asked_at = min(self._longest, last * 2 or self._first), now
        return self._wait


async def patiently(
    attempt: Callable[[], Awaitable[T]],
    passing: tuple[type[Exception], ...],
    explain: Callable[[Exception], object],
) -> T:
    """Tries until it works, with a line in the log for each `temporary` error."""
    backoff = Backoff(reset_after=300)
    while True:
        try:
            return await attempt()
        except passing as error:
            wait = backoff.delay()
            log.warning("%s Trying again in %d s.", explain(error), wait)
        await asyncio.sleep(wait)
