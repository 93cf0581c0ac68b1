"""Judges the connection by Discord's answers to the bot's requests."""

import math
import time
from collections import deque

import aiohttp

from bot.delivery.requests.retries import code_of, is_blocked

PATIENCE = 4.0  # seconds for any request's answer
REMEMBERED = 90.0  # a message that failed is sent again within a minute
UNKNOWN_INTERACTION = 10062  # the code for a press that was answered too late
LATELY = 10.0
FEWEST_MISSED, MISSED_SHARE = 3, 0.05


class Answers:
    """Follows every request, to know whether Discord is answering them."""

    def __init__(self) -> None:
        self.last = -math.inf
        self._open: dict[str, float] = {}  # by path: its first request since the last good answer
        self._presses = deque[tuple[float, bool]](maxlen=200)  # when each was answered, and if too late

    @property
    def overdue(self) -> int:
        """How many different paths have failed or hung, with no write going through since."""
        now = time.perf_counter()
        self._open = {path: at for path, at in self._open.items() if at > now - REMEMBERED}
        return sum(at < now - PATIENCE for at in self._open.values())

    @property
    def missing_presses(self) -> bool:
        """Whether Discord has lately given up on several presses before the bot answered them."""
        since = time.perf_counter() - LATELY
        missed = [late for at, late in self._presses if at > since]
        return sum(missed) >= max(FEWEST_MISSED, MISSED_SHARE * len(missed))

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
            if response.url.raw_path.endswith("/callback"):
                self._presses.append((self.last, await code_of(response) == UNKNOWN_INTERACTION))
