"""What a format decides. Whoever runs an event asks nothing else of it."""

import hmac
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from bot.events.model import Event, Fixture, Standing
from bot.table.snapshot import Snapshot
from bot.table.spec import TableSpec


class Seeding(NamedTuple):
    """What a draw is made from."""

    ratings: Mapping[int, int]  # by user; empty unless the event is taking entries
    shuffle: Callable[[list[Any]], None]


class FormatRules(Protocol):
    def advance(self, event: Event, now: float, seeding: Seeding) -> Event:
        """Whatever now follows by itself. It may be slow, and gives the same object if nothing does."""

    def due_at(self, event: Event) -> float | None:
        """When `advance` next has something to do, even if no table ends."""

    def after_outage(self, event: Event, now: float, lost: float) -> Event:
        """Gives back `lost` seconds. That is 0 after a short outage, whose length is not stored."""

    def table(self, event: Event, fixture: Fixture, secret: str) -> TableSpec:
        """`secret` is the event's own. The table's must come out the same each time."""

    def judge(self, event: Event, fixture: Fixture, table: Snapshot, now: float) -> Event:
        """Takes in a fixture's table that has started, ended, been voided, or is still gathering when due."""

    def standings(self, event: Event) -> list[Standing]: ...


def derived(secret: str, purpose: str) -> str:
    """A secret that tells nothing of the event's, or of another made from it."""
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()
