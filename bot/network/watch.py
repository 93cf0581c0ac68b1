"""Notices when players cannot reach the bot, also when no error says so."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from bot.delivery.requests.budget import BanGuard
from bot.network.answers import Answers
from bot.network.discord_time import DiscordTime
from bot.network.trouble import UNREACHED

# All times are seconds.
BEAT = 1.0  # between checks. Each sends at most one frame, and a shard may send 120 a minute
QUIET = 3.0  # of silence, before a shard is asked for a sign of life
PATIENCE = 4.0  # for that sign, and for a probe's answer
DEAD = 15.0  # of silence, before a connection is given up
STARVED, OVER_CHECKS = 3.0, 8  # so many checks may be this late in all. No press waits longer than that
LONGEST_CHECK = 20.0
_STARVED = "the bot is starved of processor time"


class Gateway(Protocol):
    answers: Answers
    guard: BanGuard
    time: DiscordTime

    def unheard(self, since: float) -> list[int]: ...
    async def nudge(self, shard: int) -> None: ...
    def hang_up(self, shard: int) -> None: ...


class Watch:
    """Calls `lost` with the last good moment and the reason when trouble begins, and `found` when it ends."""

    def __init__(
        self,
        gateway: Gateway,
        now: Callable[[], float],
        probe: Callable[[], Awaitable[None]],
        *,
        lost: Callable[[float, str], None],
        found: Callable[[], None],
    ) -> None:
        self._gateway, self._now, self._probe = gateway, now, probe
        self._answers, self._guard, self._time = gateway.answers, gateway.guard, gateway.time
        self._lost, self._found = lost, found
        self.trouble: str | None = None
        self._next_check: asyncio.Event | None = None  # there is one while somebody waits for it
        self._running = self._was_cut = False

    async def confirm(self) -> None:
        """Returns after a fresh proof that Discord is in reach, or once `lost` has been called."""
        if self._running and not self.trouble:
            self._next_check = self._next_check or asyncio.Event()
            await self._next_check.wait()

    async def run(self, needed: Callable[[], bool]) -> None:
        """Checks for ever. While `needed` is false, as with no open table, discord.py's own heartbeats will do."""
        self._running, well_at = True, self._now()
        delays = deque[float](maxlen=OVER_CHECKS)
        try:
            while True:
                began = time.perf_counter()
                await asyncio.sleep(BEAT)
                delays.append(time.perf_counter() - began - BEAT)
                late = sum(delays)
                asked, self._next_check, doubted = self._next_check, None, self._time.is_doubted
                if late > STARVED:
                    self._report(_STARVED, well_at)
                trouble = await self._find_trouble(afresh=bool(asked or doubted), needed=needed())
                if not trouble and doubted:
                    if self._time.is_off:
                        self._report("this machine was asleep", well_at)
                    self._time.settle()
                if late > STARVED or (not trouble and time.perf_counter() - began > LONGEST_CHECK):
                    trouble = _STARVED
                self._report(trouble, well_at)
                well_at = well_at if trouble else self._now()
                if asked:
                    asked.set()
        finally:
            self._running = False

    def _report(self, trouble: str | None, well_at: float) -> None:
        before, self.trouble = self.trouble, trouble
        if trouble and trouble != before:
            self._lost(well_at - QUIET, trouble)
        elif before and not trouble:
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
        if self._guard.overdrawn:
            return "Discord has refused so many requests that more would bring a ban"
        if self._answers.missing_presses:
            return "presses are answered too late, for want of processor time or of a faster line"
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
        for _ in range(2):  # a single failure is normal
            with suppress(*UNREACHED):
                await asyncio.wait_for(self._probe(), PATIENCE)
            if self._answers.last >= asked_at:
                return True
        if self.trouble:
            await asyncio.sleep(QUIET)  # a refused request counts towards a ban
        return False
