"""The order of background writes, when there are more than the processor has time for."""

import asyncio
import logging
import math
import time
from collections import OrderedDict
from collections.abc import Callable
from contextvars import Context
from enum import IntEnum

from bot.runtime.allowance import Allowance

log = logging.getLogger(__name__)

AT_ONCE = 2  # writes in one turn of the event loop, so that a press never waits behind many
PRESSES_EACH = 4  # one more write goes for this many presses, so that a flood cannot starve the hands
# Spare writes go while the loop has used under this share of a core, with a burst in seconds.
# The rest is for the database's thread, the search and sudden presses.
SHARE, BURST = 0.8, 0.1
FEW = 24  # this many waiting writes cost too little to be worth holding back
TRICKLE = 0.02  # seconds between the writes that go even with no time to spare
LASTING = 3  # seconds after which a queue is no passing burst
WARN_EVERY = 600

Turn = asyncio.Future[None]


class Priority(IntEnum):
    URGENT = 0  # the mover's hand, alerts and results
    HAND = 1  # the hands of those who wait
    SPARE = 2  # public tables, pictures and tidying up


def grant(turn: Turn) -> None:
    if not turn.done():
        turn.set_result(None)


class WriteQueue:
    """Lets writes go in order of priority. A message that waits skips to the newest move.

    Nobody can press before they have their hand, so too much load slows the matches, and not the answers
    to presses.
    """

    def __init__(self, gives_way: Callable[[], bool] = lambda: False) -> None:
        """`gives_way` is true while moves wait for their commit. Even a mover's hand would only add to them."""
        self._gives_way = gives_way
        self._queues: list[OrderedDict[Turn, None]] = [OrderedDict() for _ in Priority]
        self._spare, self._used = Allowance(SHARE, BURST), time.thread_time()
        self._next: asyncio.Handle | None = None
        self._trickling = False
        self._presses, self._warned_at = 0, -math.inf
        self._trickled_at = self._clear_at = self._roomy_at = 0.0

    def __len__(self) -> int:
        return sum(map(len, self._queues))

    @property
    def overloaded(self) -> bool:
        """Whether urgent writes have been waiting for some time. New tables are then refused."""
        return bool(self._queues[Priority.URGENT]) and time.perf_counter() > self._clear_at + LASTING

    @property
    def crowded(self) -> bool:
        """Whether so many writes wait that some may be held back."""
        return len(self) > FEW

    @property
    def strained(self) -> bool:
        """Whether it has been crowded for some time. Tables then give up their pictures."""
        return self.crowded and time.perf_counter() > self._roomy_at + LASTING

    def queue(self, priority: Priority) -> Turn:
        turn: Turn = asyncio.get_running_loop().create_future()
        self._add(turn, priority)
        return turn

    def hurry(self, turn: Turn, priority: Priority) -> None:
        """Moves a turn up, if it waits at a lower priority."""
        for lower in self._queues[priority + 1 :]:
            if turn in lower:
                del lower[turn]
                self._add(turn, priority)

    def count_press(self) -> None:
        self._presses += bool(self._queues[Priority.URGENT] or self._queues[Priority.HAND])

    def _add(self, turn: Turn, priority: Priority) -> None:
        if not self._queues[Priority.URGENT]:
            self._clear_at = time.perf_counter()
        if not self.crowded:
            self._roomy_at = time.perf_counter()
        self._queues[priority][turn] = None
        if not self._next or (self._trickling and priority is not Priority.SPARE):
            self._plan()

    def _plan(self, *, slowly: bool = False) -> None:
        if self._next:
            self._next.cancel()
        # The timer serves every waiter, so it gets an empty context. That also keeps it on real time in the demo.
        loop, self._trickling = asyncio.get_running_loop(), slowly
        self._next = Context().run(loop.call_later, TRICKLE if slowly else 0, self._let_through)

    def _let_through(self) -> None:
        self._next, now = None, time.perf_counter()
        used, self._used = self._used, time.thread_time()
        self._spare.spend(self._used - used)
        most, self._presses = AT_ONCE + self._presses // PRESSES_EACH, 0
        for _ in range(most):
            if queue := self._open_queue():
                grant(queue.popitem(last=False)[0])
        if now >= self._trickled_at + TRICKLE:
            self._trickled_at = now
            for queue in filter(None, self._queues):
                grant(queue.popitem(last=False)[0])
        if self.overloaded and now > self._warned_at + WARN_EVERY:
            self._warned_at = now
            log.warning("The processor cannot keep up, so matches are slower and new tables are refused.")
        if len(self):
            self._plan(slowly=not self._open_queue())

    def _open_queue(self) -> OrderedDict[Turn, None] | None:
        """The queue from which a write may go now."""
        return next((queue for n, queue in enumerate(self._queues) if queue and self._has_time_for(n)), None)

    def _has_time_for(self, priority: int) -> bool:
        if not self.crowded:
            return True
        return not self._gives_way() and (priority != Priority.SPARE or self._spare.left > BURST / 2)
