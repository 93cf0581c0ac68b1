"""Discord's two global limits: requests a second, and invalid requests in ten minutes."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from contextvars import Context
from dataclasses import dataclass, field

import aiohttp

from bot.runtime import metrics

PER_SECOND = 48  # of Discord's 50; the rest covers start-up and discord.py's own retries
KEPT_FOR_URGENT = 0.15
MOST_INVALID = 2500  # Discord bans an address at 10,000
INVALID_WINDOW = 600


@dataclass(eq=False)
class Ticket:
    """One request's place in the budget's queue."""

    lane: Hashable
    urgent: Callable[[], bool]
    granted: "asyncio.Future[bool]" = field(
        default_factory=lambda: asyncio.get_running_loop().create_future()
    )


class Budget:
    """Keeps the bot's own requests under Discord's limit. Those made with an interaction's token are free.

    Urgent requests go first and the rest in order of arrival, one at a time in each lane. A lane is one of
    Discord's own buckets, so while discord.py waits one out, that lane holds a single place.
    A place comes free a second after its answer, so no jitter can bunch too many into one of Discord's seconds.
    """

    def __init__(self, share: float = 1) -> None:
        self._limit = max(1, int(PER_SECOND * share))
        self._waiting: list[Ticket] = []
        self._busy: set[Hashable] = set()
        self._answered: deque[float] = deque()
        self._timer: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    def has_room(self, requests: int, *, urgent: bool) -> bool:
        """Whether that many more requests would go without waiting for a place to come free."""
        return self._free() - requests + 1 > (0 if urgent else self._limit * KEPT_FOR_URGENT)

    def queue(self, lane: Hashable, urgent: Callable[[], bool]) -> Ticket:
        ticket = Ticket(lane, urgent)
        self._waiting.append(ticket)
        self._grant()
        return ticket

    @asynccontextmanager
    async def place(self, lane: Hashable, *, urgent: bool) -> AsyncIterator[None]:
        ticket = self.queue(lane, lambda: urgent)
        await ticket.granted
        try:
            yield
        finally:
            self.release(ticket)

    def withdraw(self, ticket: Ticket) -> None:
        if not ticket.granted.done():
            self._waiting.remove(ticket)
            ticket.granted.set_result(False)

    def release(self, ticket: Ticket, *, used: bool = True) -> None:
        self._busy.discard(ticket.lane)
        if used:
            self._answered.append(time.perf_counter())
        self._grant()

    def _free(self) -> int:
        while self._answered and self._answered[0] <= time.perf_counter() - 1:
            self._answered.popleft()
        return self._limit - len(self._busy) - len(self._answered)

    def _grant(self) -> None:
        while ticket := self._next(self._free()):
            self._waiting.remove(ticket)
            if not ticket.granted.cancelled():
                self._busy.add(ticket.lane)
                ticket.granted.set_result(True)
        if self._timer:
            self._timer.cancel()
        if self._waiting and self._answered:
            # The timer serves every waiter, so it gets an empty context. That also keeps it on real time in the demo.
            loop, wait = asyncio.get_running_loop(), self._answered[0] + 1.001 - time.perf_counter()
            self._timer = Context().run(loop.call_later, wait, self._grant)

    def _next(self, free: int) -> Ticket | None:
        if free <= 0:
            return None
        ready = [ticket for ticket in self._waiting if ticket.lane not in self._busy]
        spare = ready[0] if ready and free > self._limit * KEPT_FOR_URGENT else None
        return next((ticket for ticket in ready if ticket.urgent()), spare)


class NearBan(aiohttp.ClientError):
    """The request was not sent, to keep clear of the ban."""


class BanGuard:
    """Counts every 401, 403 and 429, and stops writes well short of the ban."""

    def __init__(self) -> None:
        self._invalid: deque[float] = deque(maxlen=MOST_INVALID)

    @property
    def overdrawn(self) -> bool:
        invalid = self._invalid
        return len(invalid) == MOST_INVALID and invalid[0] > time.perf_counter() - INVALID_WINDOW

    def asked(self, method: str, path: str) -> None:
        if self.overdrawn and method != "GET" and not path.endswith("/callback"):
            raise NearBan

    async def answered(self, response: aiohttp.ClientResponse) -> None:
        metrics.REQUESTS.labels(response.status).inc()
        if response.status in (401, 403, 429):
            self._invalid.append(time.perf_counter())
