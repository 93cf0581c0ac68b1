"""Draws pictures in a worker, and caps how many the whole bot draws."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from bot.runtime import metrics
from bot.runtime.allowance import Allowance
from bot.ui.art.chart import draw_chart
from bot.ui.art.emoji import draw_emoji
from bot.ui.art.scene import Scene
from bot.ui.art.tabletop import draw_table

SAVED_SECONDS = 4
MOST_WAITING = 4  # beyond this a table would wait for its picture


class Painter:
    def __init__(self, per_second: float) -> None:
        self._pictures = Allowance(per_second, per_second * SAVED_SECONDS)
        self._waiting = 0
        self._worker = ThreadPoolExecutor(1, "painter")

    def allows(self, *, had_one: bool) -> bool:
        """Takes one picture from the allowance, if there is one.

        Its lower half is kept for tables that already show a picture, so under load the same tables
        keep theirs, and no message flickers between text and picture.
        """
        kept = max(1, 0 if had_one else self._pictures.full / 2)
        if self._pictures.left < kept or self._waiting >= MOST_WAITING:
            return False
        self._pictures.spend(1)
        return True

    async def table(self, scene: Scene) -> bytes:
        metrics.PICTURES.inc()
        return await self._draw(lambda: draw_table(scene))

    async def chart(self, ratings: Sequence[float], digits: str) -> bytes:
        return await self._draw(lambda: draw_chart(ratings, digits))

    async def emoji(self, card: str) -> bytes:
        return await self._draw(lambda: draw_emoji(card))

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def _draw(self, draw: Callable[[], bytes]) -> bytes:
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, draw)
        finally:
            self._waiting -= 1
