"""The order of background writes, when there are more than the processor has time for."""

import asyncio
import logging
import math
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from contextvars import Context
from itertools import islice

from bot.runtime.allowance import Allowance

log = logging.getLogger(__name__)

AT_ONCE = 2  # writes in one turn of the event loop, so that a press never waits behind many
PRESSES_EACH = 4  # one more write goes for this many presses, so that a flood cannot starve the hands
# Writes that are not urgent go while the loop has used under this share of a core, with a burst in seconds.
# The other half is for the search and the pictures, as many hosts have one core.
SHARE, BURST = 0.5, 0.1
FEW = 24  # this many waiting writes cost too little to be worth holding back
TRICKLE = 0.02  # seconds between the writes that go even with no time to spare
OVERLOADED_AFTER = 3  # seconds in which the urgent queue never emptied; new tables are then refused
WARN_EVERY = 600

Turn = asyncio.Future[None]


def grant(turn: Turn) -> None:
    if not turn.done():
        turn.set_result(None)


class WriteQueue:
    """Urgent writes go first, and the rest in time that is left over. A message that waits skips to the newest move.

    The mover's hand, alerts and results are urgent. Nobody can press before they have their hand, so too
    much load slows the matches, and not the answers to presses.
    """

    def __init__(self, gives_way: Callable[[], bool] = lambda: False) -> None:
        """`gives_way` is true while something else needs the spare time."""
        self._gives_way = gives_way
        self._urgent: deque[Turn] = deque()
        self._normal: OrderedDict[Turn, None] = OrderedDict()
        self._spare, self._used = Allowance(SHARE, BURST), time.thread_time()
        self._next: asyncio.Handle | None = None
        self._trickling = False
        self._presses, self._warned_at = 0, -math.inf
        self._trickled_at = self._clear_at = 0.0

    def __len__(self) -> int:
        return len(self._urgent) + len(self._normal)

    @property
    def overloaded(self) -> bool:
        return bool(self._urgent) and time.perf_counter() > self._clear_at + OVERLOADED_AFTER

    @property
    def crowded(self) -> bool:
        """Whether so many writes wait that some are being held back."""
        return len(self) > FEW

    def queue(self, *, urgent: bool) -> Turn:
        turn: Turn = asyncio.get_running_loop().create_future()
        self._normal[turn] = None
        if urgent:
            self.hurry(turn)
        elif not self._next:
            self._plan()
        return turn

    def hurry(self, turn: Turn) -> None:
        if turn in self._normal:
            del self._normal[turn]
            if not self._urgent:
                self._clear_at = time.perf_counter()
            self._urgent.append(turn)
            if self._trickling or not self._next:
                self._plan()

    def count_press(self) -> None:
        self._presses += bool(self._urgent)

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
        going = [self._urgent.popleft() for _ in range(min(most, len(self._urgent)))]
        room = most - len(going) if self._may_spare else 0
        if not room and now >= self._trickled_at + TRICKLE:
            room, self._trickled_at = 1, now
        for turn in list(islice(self._normal, room)):
            del self._normal[turn]
            going.append(turn)
        for turn in going:
            grant(turn)
        if self.overloaded and now > self._warned_at + WARN_EVERY:
            self._warned_at = now
            log.warning("The processor cannot keep up, so matches are slower and new tables are refused.")
        if len(self):
            self._plan(slowly=not (self._urgent or self._may_spare))

    @property
    def _may_spare(self) -> bool:
        return len(self._normal) <= FEW or (self._spare.left > BURST / 2 and not self._gives_way())
