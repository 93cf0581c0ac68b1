"""A token bucket."""

import time


class Allowance:
    """Begins full, and fills again at `rate` a second. It goes below zero only if `may_owe`.

    A caller with a clock of its own passes `now` every time. The others get `time.perf_counter`.
    """

    def __init__(self, rate: float, full: float, *, may_owe: bool = False) -> None:
        self.rate, self.full, self._may_owe = rate, full, may_owe
        self._left, self._at = full, 0.0

    @property
    def left(self) -> float:
        return self.left_at(time.perf_counter())

    def left_at(self, now: float) -> float:
        return min(self.full, self._left + max(0, now - self._at) * self.rate)

    def wait_for(self, amount: float, now: float) -> float:
        """The seconds until `amount` is left. For 0, that is until a debt is paid."""
        return max(0, amount - self.left_at(now)) / self.rate

    def spend(self, amount: float, now: float | None = None) -> None:
        """A negative amount is a refund."""
        now = time.perf_counter() if now is None else now
        left = self.left_at(now) - amount
        self._left, self._at = left if self._may_owe else max(0.0, left), now
