"""The interface between a format and the code that runs events."""

import hmac
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, Protocol

from bot.events.model import Event, Fixture, Standing
from bot.table.snapshot import Snapshot
from bot.table.spec import TableSpec


class Seeding(NamedTuple):
    """What a draw is made from."""

    ratings: Mapping[int, int]  # by user; empty unless the event is taking entries
    shuffle: Callable[[list[Any]], None]
    apart: Collection[tuple[int, int]] = ()  # users with a block between them, each pair both ways round


class FormatRules(Protocol):
    """All that differs between formats. Every method is pure."""

    def advance(self, event: Event, now: float, seeding: Seeding) -> Event:
        """Applies what now follows by itself, such as the next round. May be slow. Else returns `event` itself."""

    def due_at(self, event: Event) -> float | None:
        """When `advance` next has something to do, even if no table ends."""

    def after_outage(self, event: Event, now: float, lost: float) -> Event:
        """Gives back `lost` seconds. That is 0 after a short outage, whose length is not stored."""

    def table(self, event: Event, fixture: Fixture, secret: str) -> TableSpec:
        """The fixture's table. `secret` is the event's, and the table's secret must be the same on each call."""

    def judge(self, event: Event, fixture: Fixture, table: Snapshot, now: float) -> Event:
        """Updates the event for a table that has started, ended, been voided, or is still gathering when due."""

    def standings(self, event: Event) -> list[Standing]: ...


def derived(secret: str, purpose: str) -> str:
    """A new secret that reveals neither `secret` nor any other derived from it."""
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()
