"""What the messages of every table and event share."""

from dataclasses import dataclass

from bot.delivery.painter import Painter
from bot.delivery.sync.outbox import Outbox
from bot.hosting.preference_cache import PreferenceCache
from bot.storage.database import Database


@dataclass(frozen=True)
class DeliveryServices:
    outbox: Outbox
    database: Database
    preferences: PreferenceCache
    painter: Painter
    pace: float  # multiplies the gap between edits of a public message
