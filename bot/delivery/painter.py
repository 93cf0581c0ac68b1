"""Draws pictures in a worker, and caps how many the whole bot draws."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from bot.art.chart import draw_chart
from bot.art.emoji import draw_emoji
from bot.art.scene import Scene
from bot.art.tabletop import draw_table
from bot.runtime import metrics
from bot.runtime.allowance import Allowance

SAVED_SECONDS = 4  # of unspent allowance, for a burst
LONGEST_WAIT = 2  # seconds; while pictures take longer, tables give theirs up as their hands end
SECONDS_A_MOVE = 3  # so three tables are admitted for each picture a second
IDLE_AFTER = 60  # seconds without a picture, after which a table is no longer counted
MOST_WAITING = 4  # for the worker, when a press waits for the picture
MOST_LATE = 24  # the same, when the text has gone ahead
KEPT_FROM_VIEWS = 0.6  # of the allowance; more than the half that a new table needs to be admitted
BEHIND_AFTER = 10  # seconds in which the worker never caught up, as on a machine too slow for the allowance


class Painter:
    """Shares out an allowance of pictures. Over it, a pictured table waits, and skips to its newest move."""

    def __init__(self, per_second: float) -> None:
        # It is in debt while pictures are booked ahead.
        self._allowance = Allowance(per_second, per_second * SAVED_SECONDS, may_owe=True)
        self._tables: dict[int, float] = {}  # when each table last booked a picture
        self._waiting, self._idle_at = 0, 0.0
        self._worker = ThreadPoolExecutor(1, "painter")

    @property
    def draws_tables(self) -> bool:
        return self._allowance.full >= 1

    def admits(self, now: float, had_one: bool) -> bool:
        """Whether a table may have pictures for a whole hand.

        A new table needs half of the allowance to be unspent, so under load the same tables keep theirs.
        Tables are counted too, or a crowd that began together would all get in before any had moved.
        """
        if self._waiting and time.perf_counter() > self._idle_at + BEHIND_AFTER:
            return False
        if had_one:
            return self._allowance.left_at(now) >= -self._allowance.rate * LONGEST_WAIT
        self._tables = {table: at for table, at in self._tables.items() if now < at + IDLE_AFTER}
        has_room = len(self._tables) < self._allowance.rate * SECONDS_A_MOVE
        return has_room and self._allowance.left_at(now) >= max(1, self._allowance.full / 2)

    def book(self, now: float, table: int) -> float:
        """Takes one picture from the allowance, and returns the time from which it may be drawn."""
        self._tables[table] = now
        self._allowance.spend(1, now)
        return now + self._allowance.wait_for(0, now)

    def take_if_free(self, now: float, most_waiting: int = MOST_WAITING) -> bool:
        """Takes one picture from the allowance if it can be drawn at once."""
        if spare := self._allowance.left_at(now) >= 1 and self._waiting < most_waiting:
            self._allowance.spend(1, now)
        return spare

    def take_if_plenty(self, now: float) -> bool:
        """Takes one picture for a private view, if that leaves enough for every public table."""
        plenty = self._allowance.left_at(now) - 1 >= self._allowance.full * KEPT_FROM_VIEWS
        return plenty and self.take_if_free(now, MOST_LATE)

    async def picture(self, draw: Callable[[], bytes]) -> bytes:
        """Draws one that has been taken from the allowance."""
        metrics.PICTURES.inc()
        return await self._draw(draw)

    async def table(self, scene: Scene) -> bytes:
        return await self.picture(lambda: draw_table(scene))

    async def chart(self, ratings: Sequence[float], digits: str) -> bytes:
        return await self._draw(lambda: draw_chart(ratings, digits))

    async def emoji(self, card: str) -> bytes:
        return await self._draw(lambda: draw_emoji(card))

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def _draw(self, draw: Callable[[], bytes]) -> bytes:
        if not self._waiting:
            self._idle_at = time.perf_counter()
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, draw)
        finally:
            self._waiting -= 1
