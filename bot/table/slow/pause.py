"""A pause that everyone has agreed to.

It lasts until all are back. They may come back days apart, and a live clock would then time out whoever
is asleep. So play goes on by the daily clock, until all have shown up within minutes of each other.
"""

from dataclasses import replace

from bot.locales.voice import N_
from bot.table.model import MOST_MISSES, Person, Presence, Table
from bot.table.play import absence
from bot.table.refusal import Refusal, need_play, seat_of
from bot.table.setup import Clock

LIFE = 14 * 24 * 3600
TOGETHER = 10 * 60  # players who all show up within this many seconds are at the table together
PAUSED = N_("This match is paused. It goes on when everyone has pressed **I'm back**.")


def begin(table: Table, now: float) -> Table:
    return replace(_with_misses_cleared(table), paused_at=now, proposals=table.proposals.closed(), asks=())


def come_back(table: Table, now: float, person: Person) -> Table:
    need_play(table)
    return seen(table, now, seat_of(table, person))


def seen(table: Table, now: float, number: int) -> Table:
    return table if table.paused_at is None else table.with_seat(number, back_at=now)


def awaited(table: Table) -> list[int]:
    return [
        n for n, seat in enumerate(table.seats) if table.on_pause and seat.present and seat.back_at is None
    ]


def anyone_back(table: Table) -> bool:
    return any(seat.occupant and seat.back_at is not None for seat in table.seats)


def run_out(table: Table, now: float) -> Table:
    """Computers cover those who never came back, and their opponents may take the win."""
    for number in awaited(table):
        table = absence.begin(table, now, number, Presence.COVERED).with_seat(number, misses=MOST_MISSES)
    return table


def overstayed(table: Table, number: int) -> bool:
    """Whether that seat is overdue because the pause ran out on it, and not for missed moves."""
    seat = table.seats[number]
    still_out = table.paused_at is not None and not table.on_pause and seat.back_at is None
    return seat.overdue and (seat.came_late or still_out)


def win_is_open(table: Table) -> bool:
    return any(absence.outlasted(table, number) for number in range(len(table.seats)))


def over(table: Table, now: float) -> Table | None:
    """The table back on its own clock, or None if it is not yet time for that."""
    if table.paused_at is None or table.paused or not table.in_play:
        return None
    together = all((seat.back_at or 0) >= now - TOGETHER for seat in table.seats if seat.present)
    if win_is_open(table) or not (together or table.setup.clock is Clock.DAILY):
        return None
    return replace(_with_misses_cleared(table), paused_at=None)


def need_unpaused(table: Table) -> None:
    if table.on_pause:
        raise Refusal(PAUSED)


def _with_misses_cleared(table: Table) -> Table:
    """Timeouts on the live clock do not add to those on the daily one, nor the other way round."""
    seats = (
        replace(one, misses=0, missed=None, came_late=False) if one.present else one for one in table.seats
    )
    return replace(table, seats=tuple(replace(seat, back_at=None) for seat in seats))
