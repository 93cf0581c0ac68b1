"""When a computer says a line of its own. It is worked out from what a bystander saw, and is never stored."""

from enum import Enum, auto
from typing import NamedTuple
from zlib import crc32

from bot.engine.view import SeatView
from bot.table.model import Table

ONE_CROWN_IN = 4  # a crown is lost every other hand, and a line each time would soon be tiresome


class Occasion(Enum):
    GAVE_KOT = auto()
    SUFFERED_KOT = auto()
    LOST_CROWN = auto()


class Remark(NamedTuple):
    """Which computer speaks, and about what."""

    seat: int
    occasion: Occasion


def remark(table: Table, view: SeatView) -> Remark | None:
    """The line about the last hand. It stands through the next hand's first trick, or for good after the last.

    `view` is a bystander's. A computer that only covers for a person says nothing.
    """
    over = view.winner is not None
    just_ended = table.in_play and view.previous and view.previous.outcome and not view.tricks
    if not (over or just_ended):
        return None
    rules, outcome = view.rules, view.outcomes[-1]
    computers = [number for number, seat in enumerate(table.seats) if seat.person is None]
    lot = crc32(bytes([len(view.outcomes) % 256, outcome.hakem, *outcome.tricks, *view.score]))
    if outcome.kot and computers:
        seat = computers[lot % len(computers)]
        return Remark(
            seat, Occasion.GAVE_KOT if rules.side(seat) == outcome.winner else Occasion.SUFFERED_KOT
        )
    dethroned = outcome.winner != rules.side(outcome.hakem) and not over
    if dethroned and outcome.hakem in computers and lot % ONE_CROWN_IN == 0:
        return Remark(outcome.hakem, Occasion.LOST_CROWN)
    return None
