"""Runs the computer players off the event loop, and rations their time."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random
from typing import TypeVar

from bot import ai
from bot.engine.cards import Move
from bot.engine.presets import amend, full_target
from bot.engine.view import SeatView
from bot.locales.voice import N_
from bot.runtime.allowance import Allowance
from bot.runtime.strain import Strain
from bot.table.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

CORE_SHARE = 0.4  # of one core, for all searches together
BURST = 2.0  # seconds of search that an idle bot saves up
HARD_PRESSED = 0.5  # the share of spare time below which a search without numba is skipped
REST = (
    2  # under strain, a search that cannot be cut short first waits this many times as long as the last took
)


@dataclass
class _Position:
    view: SeatView
    level: ai.Level
    seed: int
    move: Move | None = None

    def solve(self) -> Move:
        self.move = self.move or ai.choose(self.view, self.level, self.seed, ai.LIGHT)
        return self.move


_remembered = lru_cache(4096)(_Position)  # many players of a board reach the same positions


class NotReady(Exception):
    """A board began with `expert`, and this host cannot run it."""


class Computers:
    """Chooses computers' moves, gives hints and judges moves, each in a worker thread."""

    def __init__(self, chance: Random, strain: Strain) -> None:
        self._chance, self._strain = chance, strain
        self._players = ThreadPoolExecutor(1, "computer")
        self._reviewer = ThreadPoolExecutor(1, "review")
        self._boards = ThreadPoolExecutor(1, "board")  # so that a crowd at the daily deal holds up no match
        self._reviews: set[int] = set()
        self._one_review = asyncio.Lock()
        self._seconds = Allowance(CORE_SHARE, BURST)
        self._last_study = self._last_solve = 0.0  # seconds: a review's latest step, and a board's

    @property
    def searching(self) -> bool:
        """Whether `expert` and the review can run on this host."""
        return ai.ready()

    @property
    def effort(self) -> float:
        """How hard `expert` thinks now. Without numba even a light search takes long enough to be rationed."""
        if ai.is_compiled():
            return max(self._spare, ai.LIGHT)
        return ai.LIGHT if self._spare >= HARD_PRESSED else 0.0

    @property
    def _spare(self) -> float:
        """1 on a quiet host, and less as the searches' time runs out or the event loop falls behind."""
        return min(1 - self._strain.level, 2 * self._seconds.left / BURST)

    async def choose(
        self,
        view: SeatView,
        level: ai.Level,
        partner: ai.Partner = ai.Partner.SIGNALLING,
        experts: Collection[int] = (),
    ) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        seed = self._chance.getrandbits(31)
        try:
            return await self._think(
                self._players, lambda: ai.choose(view, level, seed, self.effort, partner, experts)
            )
        except Exception:
            log.exception("A computer player failed, and makes its first legal move instead")
            return view.legal[0]

    @property
    def best_level(self) -> ai.Level:
        return ai.Level.EXPERT if self.searching else ai.Level.NORMAL

    async def choose_steadily(self, view: SeatView, level: ai.Level, secret: str) -> Move:
        """The same move for the same view of the same deal, whatever the load. Raises `NotReady` rather than weaken.

        The search is the light one even where numba could do more, so that a change of host changes no move.
        """
        if level is ai.Level.EXPERT and not self.searching:
            raise NotReady
        if len(view.legal) == 1:
            return view.legal[0]
        # A board's target is one point, so that it ends after one hand, but every point counts in the ranking.
        view = view._replace(rules=amend(view.rules, {"target": full_target(view.rules)}))
        digest = hashlib.sha256(f"computer {secret} {view.step}".encode()).digest()
        position = _remembered(view, level, int.from_bytes(digest[:4]) >> 1)
        return position.move or await self._think(self._boards, partial(self._solve_gently, position))

    async def advise(self, view: SeatView, partner: ai.Partner) -> ai.Hint:
        return await self._think(self._players, lambda: ai.advise(view, view.step, self.effort, partner))

    @contextmanager
    def reviewing(self, user: int) -> Iterator[None]:
        if user in self._reviews:
            raise Refusal(N_("Your review is still being made. Wait for it to finish."))
        self._reviews.add(user)
        try:
            yield
        finally:
            self._reviews.remove(user)

    async def study(self, work: Callable[[], T]) -> T:
        """Does one step of a review. It takes none of the tables' allowance, and rests while they are busy."""
        async with self._one_review:
            if self._spare < 1:
                await asyncio.sleep(REST * self._last_study)
            value, self._last_study = await _timed(self._reviewer, work)
            return value

    def close(self) -> None:
        for worker in (self._players, self._reviewer, self._boards):
            worker.shutdown(wait=False, cancel_futures=True)

    def _solve_gently(self, position: _Position) -> Move:
        """A board's search cannot be cut short, so under strain it waits, and leaves the GIL to the event loop."""
        if position.move:
            return position.move
        time.sleep(REST * self._last_solve * self._strain.level)
        began = time.thread_time()
        move = position.solve()
        self._last_solve = time.thread_time() - began
        return move

    async def _think(self, worker: ThreadPoolExecutor, work: Callable[[], T]) -> T:
        value, seconds = await _timed(worker, work)
        self._seconds.spend(seconds)
        return value


async def _timed(worker: ThreadPoolExecutor, work: Callable[[], T]) -> tuple[T, float]:
    def timed() -> tuple[T, float]:
        began = time.perf_counter()
        return work(), time.perf_counter() - began

    return await asyncio.get_running_loop().run_in_executor(worker, timed)
