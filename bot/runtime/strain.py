"""How far behind the event loop is running, so that optional work gives way before a press is late."""

import asyncio
import time

EASY, HARD = 0.004, 0.016  # seconds that a callback waits for its turn
SMOOTHING = 0.03
FORGOTTEN_AFTER = 2


class Strain:
    """A moving average of how long a callback waits for the event loop."""

    def __init__(self) -> None:
        self._wait = self._measured_at = 0.0

    @property
    def level(self) -> float:
        """From 0, at ease, to 1."""
        if time.perf_counter() - self._measured_at > FORGOTTEN_AFTER:
            self._wait = 0
        return min(1.0, max(0.0, (self._wait - EASY) / (HARD - EASY)))

    def measure(self) -> None:
        """Takes one sample. It is called as work arrives, so an idle bot runs no timer."""
        asyncio.get_running_loop().call_soon(self._note, time.perf_counter())

    def _note(self, asked_at: float) -> None:
        self._measured_at = time.perf_counter()
        self._wait += SMOOTHING * (min(self._measured_at - asked_at, 4 * HARD) - self._wait)
