"""The few things that a live table needs."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random, SystemRandom

from bot.hosting.computers import Computers
from bot.hosting.outages.outage import Outages
from bot.hosting.outages.uptime import BEAT, Uptime
from bot.hosting.tables.seat_index import SeatIndex
from bot.locales.voice import N_
from bot.runtime.tasks import Tasks
from bot.runtime.time import Time
from bot.storage.database import Database
from bot.storage.ownership import Shards
from bot.table.refusal import Refusal


async def _trusting() -> None:
    pass


@dataclass(frozen=True)
class Services:
    database: Database
    time: Time
    computers: Computers
    pace: float = 1
    check_line: Callable[[], Awaitable[None]] = _trusting  # stops the clocks if players cannot reach the bot
    auto_plays: Callable[[int], bool] = lambda _: False  # whether that user has an only card played for them
    hand_is_queued: Callable[[int], bool] = lambda _: (
        False
    )  # whether that table's mover is still waiting for it
    overloaded: Callable[[], bool] = lambda: False
    chance: Random = field(default_factory=SystemRandom)
    seats: SeatIndex = field(default_factory=SeatIndex)
    tasks: Tasks = field(default_factory=Tasks)
    shards: Shards = field(default_factory=Shards)
    outages: Outages = field(default_factory=Outages)
    heartbeat: float = BEAT

    def need_time_to_spare(self) -> None:
        """For a new table. Matches in play come first."""
        if self.overloaded():
            raise Refusal(
                N_(
                    "Too many matches are being played right now to open another table. Try again in a few minutes."
                )
            )

    @cached_property
    def uptime(self) -> Uptime:
        uptime = Uptime(self.database, self.time, self.shards, self.tasks, self.heartbeat)
        self.outages.on_stop.append(uptime.stop)
        self.outages.on_resume.append(uptime.start)
        return uptime
