"""When a player is alerted to their turn. A live and a slow table each have their own rules."""

import zlib
from typing import NamedTuple

from bot.delivery.sync.message import SyncedMessage
from bot.storage.matches.messages import Handle
from bot.table.clocks import Due
from bot.table.snapshot import Snapshot

AT_THE_TABLE = 120  # seconds after a press, for which someone counts as looking


class LiveTiming(NamedTuple):
    """Alerts once a move: when the player is late, or at once if they have no view. The topic is the step."""

    snapshot: Snapshot
    view: SyncedMessage | None

    @property
    def topic(self) -> int:
        return self.snapshot.step

    @property
    def last_chance(self) -> bool:
        return Due.ALERT in self.snapshot.passed

    def is_reminder(self, alert: Handle) -> bool:
        return False

    def wants(self, alert: Handle) -> bool:
        if alert.exists:
            return alert.topic == self.topic
        table, has_view = self.snapshot.table, self.view and self.view.reachable
        return not has_view or (self.last_chance and not (table.solo and table.place.private))


class SlowTiming(NamedTuple):
    """Alerts once for a turn or a pause, and reminds once before the deadline.

    The topic is an even number for the turn or the pause, plus one for the reminder. It stays stored
    after the message has gone, so a deleted alert is not posted again.
    """

    snapshot: Snapshot
    view: SyncedMessage | None

    @property
    def topic(self) -> int:
        snapshot, table = self.snapshot, self.snapshot.table
        occasion = table.paused_at if table.on_pause else (snapshot.step, snapshot.due.get(Due.ALERT))
        return zlib.crc32(repr(occasion).encode()) >> 2 << 1 | self.last_chance

    @property
    def last_chance(self) -> bool:
        return Due.REMINDER in self.snapshot.passed

    def is_reminder(self, alert: Handle) -> bool:
        return bool((alert.topic or 0) % 2)

    def wants(self, alert: Handle) -> bool:
        told = alert.topic in (self.topic, self.topic | 1)
        return told if alert.exists else not told and self._is_due

    @property
    def _is_due(self) -> bool:
        snapshot, table = self.snapshot, self.snapshot.table
        if table.on_pause or self.last_chance:
            return True
        just_pressed = self.view and self.view.handle.token_at > snapshot.due.get(Due.ALERT, 0) - AT_THE_TABLE
        return Due.ALERT in snapshot.passed and not (table.solo and just_pressed)


def timing_for(snapshot: Snapshot, view: SyncedMessage | None) -> LiveTiming | SlowTiming:
    """Neither depends on the player's cards or queued card, since the others may see an alert."""
    return (LiveTiming if snapshot.table.tempo.watched else SlowTiming)(snapshot, view)
