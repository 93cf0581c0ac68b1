"""What hosting needs from outside."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random, SystemRandom

from bot.hosting.admission import Admission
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


async def _always_connected() -> None:
    pass


@dataclass(frozen=True)
class Services:
    """The database, the clock and the other things that all tables and events of a process share."""

    database: Database
    time: Time
    computers: Computers
    pace: float = 1
    # Returns once Discord is known to be in reach, or an outage has begun.
    check_connection: Callable[[], Awaitable[None]] = _always_connected
    auto_plays: Callable[[int], bool] = lambda _: False  # whether that user has an only card played for them
    hand_is_queued: Callable[[int], bool] = lambda _: False  # whether that table's mover still awaits it
    overloaded: Callable[[], bool] = lambda: False
    chance: Random = field(default_factory=SystemRandom)
    seats: SeatIndex = field(default_factory=SeatIndex)
    tasks: Tasks = field(default_factory=Tasks)
    shards: Shards = field(default_factory=Shards)
    outages: Outages = field(default_factory=Outages)
    heartbeat: float = BEAT

    def need_time_to_spare(self) -> None:
        """Refuses a new table while the bot is overloaded, since matches in play come first."""
        if self.overloaded():
            raise Refusal(
                N_(
                    "Too many matches are being played right now to open another table. Try again in a few minutes."
                )
            )

    @cached_property
    def admission(self) -> Admission:
        return Admission(self.database, self.time)

    @cached_property
    def uptime(self) -> Uptime:
        uptime = Uptime(self.database, self.time, self.shards, self.tasks, self.heartbeat)
        self.outages.on_stop.append(uptime.stop)
        self.outages.on_resume.append(uptime.start)
        return uptime
