"""What every synced message needs in order to reach Discord."""

from dataclasses import dataclass, field

from bot.delivery.requests.api import Api
from bot.delivery.requests.budget import Budget
from bot.delivery.requests.emoji import CardEmoji
from bot.delivery.requests.follow_ups import FollowUps
from bot.delivery.sync.fallbacks import RefusedContent
from bot.delivery.sync.write_queue import WriteQueue
from bot.runtime.tasks import Tasks
from bot.runtime.time import Time


@dataclass
class Outbox:
    """The API, the limits and the queue that all messages share."""

    api: Api
    budget: Budget
    time: Time
    card_emoji: CardEmoji
    tasks: Tasks = field(default_factory=Tasks)
    write_queue: WriteQueue = field(default_factory=WriteQueue)
    closed: bool = False

    def __post_init__(self) -> None:
        self.refusals = RefusedContent(self.time, self.card_emoji)
        self.follow_ups = FollowUps(self.api, self.time)

    def close(self) -> None:
        """Gives up what is still unsent. The next start-up redraws it."""
        self.closed = True
        self.tasks.cancel()
