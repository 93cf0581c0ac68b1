"""What lies between the bot and Discord: latency, and seeded faults."""

import random
from collections import Counter
from enum import StrEnum


class Fault(StrEnum):
    ROUTE_429 = "429 on a route"
    GLOBAL_429 = "global 429"
    ERROR_500 = "500"
    ERROR_500_AFTER = "500 after the write"
    ERROR_503 = "503"
    RESET = "reset"
    RESET_AFTER = "reset after the write"
    SLOW = "slow request"
    SLOW_AFTER = "slow answer"


class Network:
    def __init__(self, seed: int, latency: float):
        self.latency = latency  # one way, on average
        self.fault_rate = 0.0
        self.faults = list(Fault)
        self.ban: tuple[int, int] | None = (
            None  # the status and code with which Cloudflare refuses every request
        )
        self.discord_ahead = 0.0  # of this machine's clock
        self.injected: Counter[str] = Counter()
        self._random = random.Random(seed)

    def delay(self) -> float:
        return self.latency * self._random.uniform(0.6, 1.4)

    def long_delay(self) -> float:
        """On either side of the 3 s that a first answer may take."""
        return self._random.uniform(0.3, 3.5)

    def draw(self, *, budgeted: bool, bucketed: bool) -> Fault | None:
        if self._random.random() >= self.fault_rate:
            return None
        fault = self._random.choice(self.faults)
        if (fault is Fault.GLOBAL_429 and not budgeted) or (fault is Fault.ROUTE_429 and not bucketed):
            return None
        self.injected[fault.value] += 1
        return fault
