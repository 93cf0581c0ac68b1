"""The times when players cannot play. No clock, wait or round runs until every outage has ended."""

import logging
from collections.abc import Callable
from enum import Enum

log = logging.getLogger(__name__)


class Outage(Enum):
    """Why players cannot make a move that lasts."""

    START = "the bot is starting"
    DISCORD = "Discord is out of reach"
    DATABASE = "the database is out of reach"
    WRITES = "the database cannot keep a move"


class Outages:
    """The present outages. Whatever keeps a timer adds its callbacks to the three lists."""

    def __init__(self) -> None:
        self.on_stop: list[Callable[[float], None]] = []  # called with the moment when play stopped
        self.on_resume: list[Callable[[], None]] = []
        self.on_halt: list[Callable[[], None]] = []
        self.halted = False
        self._reasons: dict[Outage, str] = {}

    @property
    def playable(self) -> bool:
        return not (self._reasons or self.halted)

    @property
    def reason(self) -> str | None:
        return "the bot is stopping" if self.halted else "; ".join(self._reasons.values()) or None

    def begin(self, outage: Outage, since: float, why: str | None = None) -> None:
        if outage not in self._reasons and outage is not Outage.START:
            log.warning("Players cannot play: %s. Clocks stand still.", why or outage.value)
        self._reasons[outage] = why or outage.value
        for stop in self.on_stop:
            stop(since)

    def end(self, outage: Outage) -> None:
        self._reasons.pop(outage, None)
        if self.playable:
            if outage is not Outage.START:
                log.warning("Players can play again, and whoever is to move has a full turn.")
            for resume in self.on_resume:
                resume()

    def halt(self) -> None:
        """Stops every clock and computer player for good, as the process is about to exit."""
        self.halted = True
        for halt in self.on_halt:
            halt()
