"""The time of day as Discord has it. Players' apps count deadlines down by that, whatever the host's clock says."""

import logging
import time
from email.utils import parsedate, parsedate_to_datetime

import aiohttp
from discord.utils import utcnow

from bot.delivery.requests.retries import is_blocked

log = logging.getLogger(__name__)

TOLERANCE = 5  # seconds. A Date header has no fraction, and is old by the time it arrives
WORTH_SAYING = 60


class DiscordTime:
    """Runs on the monotonic clock, so that it jumps only when `settle` is called.

    It starts from the host's clock, and learns Discord's from the Date header of each answer.
    """

    def __init__(self) -> None:
        self._offset = self._host_offset = _host_offset()  # each is a time of day less the monotonic clock
        self._heard: tuple[str, float] | None = None

    def now(self) -> float:
        return time.monotonic() + self._offset

    @property
    def is_known(self) -> bool:
        """Whether the latest answer told the time."""
        return bool(self._heard and parsedate(self._heard[0]))

    @property
    def is_off(self) -> bool:
        """Whether the latest answer disagrees with `now`, as after the machine has slept."""
        return abs(self._discord_offset - self._offset) > TOLERANCE

    @property
    def is_doubted(self) -> bool:
        """Whether `now` is off, or the host's clock has jumped."""
        return self.is_off or abs(_host_offset() - self._host_offset) > TOLERANCE

    @property
    def complaint(self) -> str | None:
        """What is wrong with the host's clock, with the cure."""
        ahead = _host_offset() - self._discord_offset
        if abs(ahead) < WORTH_SAYING:
            return None
        return (
            f"This machine's clock is {abs(ahead) / 60:,.0f} min {'ahead of' if ahead > 0 else 'behind'} Discord's. The bot goes by "
            "Discord's time, but its log and its backups' names do not: set the date, time and time zone."
        )

    def settle(self) -> None:
        """Takes the time from the latest answer, which should be fresh. If `is_off`, stop the clocks first."""
        self._host_offset, theirs = _host_offset(), self._discord_offset
        if self.is_off:
            self._offset = self._host_offset if abs(theirs - self._host_offset) < TOLERANCE else theirs
        if complaint := self.complaint:
            log.warning(complaint)

    def asked(self, method: str, path: str) -> None:
        pass

    async def answered(self, response: aiohttp.ClientResponse) -> None:
        if not await is_blocked(response):  # a filter's refusal would carry the filter's time
            self._heard = response.headers.get("Date", ""), time.monotonic()

    @property
    def _discord_offset(self) -> float:
        date, heard_at = self._heard or ("", 0)
        try:
            return parsedate_to_datetime(date).timestamp() + 0.5 - heard_at
        except ValueError:
            return _host_offset()


def _host_offset() -> float:
    return utcnow().timestamp() - time.monotonic()
