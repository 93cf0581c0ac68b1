"""A token bucket."""

import time


class Allowance:
    """Begins full, and fills again at `rate` a second. It never runs into debt."""

    def __init__(self, rate: float, full: float) -> None:
        self.full, self._rate = full, rate
        self._left, self._at = full, time.perf_counter()

    @property
    def left(self) -> float:
        return min(self.full, self._left + (time.perf_counter() - self._at) * self._rate)

    def spend(self, amount: float) -> None:
        self._left, self._at = max(0.0, self.left - amount), time.perf_counter()
