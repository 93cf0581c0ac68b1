"""Notices when players cannot reach the bot, also when no error says so."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

import aiohttp

from bot.delivery.hopeless import is_blocked
from bot.network.trouble import UNREACHED

log = logging.getLogger(__name__)

BEAT = 1.0  # between looks. Each sends at most one frame, and a shard may send 120 a minute
QUIET = 3.0  # of silence, before a shard is asked for a sign of life
PATIENCE = 4.0  # for that sign, and for any request's answer
DEAD = 15.0  # of silence, before a connection is given up
ASLEEP = 20.0  # between two looks, which only a suspended machine takes
REMEMBERED = 90.0  # a message that failed is sent again within a minute


class Gateway(Protocol):
    def unheard(self, since: float) -> list[int]: ...
    async def nudge(self, shard: int) -> None: ...
    def hang_up(self, shard: int) -> None: ...


class Answers:
    """Follows every request, to know whether Discord is answering them."""

    def __init__(self) -> None:
        self.last = -math.inf
        self._open: dict[str, float] = {}  # by path: when it was first asked for since the last good answer

    @property
    def overdue(self) -> int:
        """How many different things have failed, or hung, with nothing going through since."""
        now = time.perf_counter()
        self._open = {path: at for path, at in self._open.items() if at > now - REMEMBERED}
        return sum(at < now - PATIENCE for at in self._open.values())

    def forgive(self) -> None:
        self._open.clear()

    def asked(self, method: str, path: str) -> None:
        if method != "GET":
            self._open.setdefault(path, time.perf_counter())

    async def answered(self, response: aiohttp.ClientResponse) -> None:
        if response.status < 500 and not await is_blocked(response):
            self.last = time.perf_counter()
            if response.method != "GET":  # Discord can be read while it takes no messages
                self._open.clear()


class Watch:
    """Calls `lost` with the last moment at which all was well, and `found` when it is again."""

    def __init__(
        self,
        gateway: Gateway,
        answers: Answers,
        probe: Callable[[], Awaitable[None]],
        now: Callable[[], float],
        *,
        lost: Callable[[float], None],
        found: Callable[[], None],
    ) -> None:
        self._gateway, self._answers, self._probe, self._now = gateway, answers, probe, now
        self._lost, self._found = lost, found
        self.trouble: str | None = None
        self._next_look: asyncio.Event | None = None  # there is one while somebody waits for it
        self._running = self._was_cut = False

    async def look(self) -> None:
        """Returns after a fresh proof that the line is up, or once `lost` has been called."""
        if self._running and not self.trouble:
            self._next_look = self._next_look or asyncio.Event()
            await self._next_look.wait()

    async def run(self, needed: Callable[[], bool]) -> None:
        """While nothing is `needed`, discord.py's own heartbeats will do."""
        self._running, well_at = True, self._now()
        try:
            while True:
                await asyncio.sleep(BEAT)
                asked, self._next_look = self._next_look, None
                trouble = await self._find_trouble(afresh=bool(asked), needed=needed())
                if not self.trouble and self._now() - well_at > ASLEEP:
                    trouble = trouble or "this machine was asleep, or its time was set"
                self._report(trouble, well_at)
                well_at = well_at if trouble else self._now()
                if asked:
                    asked.set()
        finally:
            self._running = False

    def _report(self, trouble: str | None, well_at: float) -> None:
        before, self.trouble = self.trouble, trouble
        if trouble and not before:
            log.warning("Players cannot reach the bot: %s. Clocks stand still.", trouble)
            self._lost(well_at - QUIET)
        elif before and not trouble:
            log.warning("Players can reach the bot again, after %d s.", self._now() - well_at)
            self._found()

    async def _find_trouble(self, *, afresh: bool, needed: bool) -> str | None:
        now = time.perf_counter()
        since = now if afresh or self.trouble else now - QUIET if needed else -math.inf
        if silent := await self._silent(since):
            for shard in set(silent) & set(self._gateway.unheard(now - DEAD)):
                self._gateway.hang_up(shard)
            self._was_cut = True
            return "the gateway is silent"
        doubted = afresh or self.trouble or self._answers.overdue
        if doubted and self._answers.last < now - QUIET * (not afresh) and not await self._answering():
            self._was_cut = True
            return "Discord fails every request"
        if self._was_cut:  # what failed meanwhile says nothing of the present
            self._was_cut = False
            self._answers.forgive()
        # One message that Discord keeps failing must not stop every table.
        return "Discord takes no messages" if self._answers.overdue > 1 else None

    async def _silent(self, since: float) -> list[int]:
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                for shard in self._gateway.unheard(since):
                    await self._gateway.nudge(shard)
                while self._gateway.unheard(since):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        return self._gateway.unheard(since)

    async def _answering(self) -> bool:
        asked_at = time.perf_counter()
        for _ in range(2):  # one failure is an ordinary day
            with suppress(*UNREACHED):
                await asyncio.wait_for(self._probe(), PATIENCE)
            if self._answers.last >= asked_at:
                return True
        if self.trouble:
            await asyncio.sleep(QUIET)  # a refused request counts towards a ban
        return False
