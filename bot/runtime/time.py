"""Time, passed in so that tests can supply their own."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


@dataclass(frozen=True)
class Time:
    """The clock and the timers. In a running bot `now` is Discord's time, and jumps only during an outage."""

    now: Callable[[], float]
    call_later: Callable[[float, Callable[[], None]], Timer] = lambda delay, call: (
        asyncio.get_running_loop().call_later(delay, call)
    )
