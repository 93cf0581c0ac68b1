"""Makes one lobby of two that each wait for whoever comes."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, permutations

from bot.table.lobby import pickup, strangers
from bot.table.model import Ending, Seat, Table
from bot.table.play import endings


def waits_for_anyone(table: Table) -> bool:
    anyone = table.kind.runs_itself or table.lobby.open_since is not None
    return anyone and table.in_lobby and bool(table.free_seats) and not pickup.asked(table)


def pairs(tables: Iterable[Table]) -> list[tuple[Table, Table]]:
    """Each lobby that could move, with the one that would take it in. The fullest results come first."""

    def worth(pair: tuple[Table, Table]) -> tuple[object, ...]:
        source, target = pair
        left_free = len(target.free_seats) - len(source.occupants)
        return left_free, _is_among_friends(source), len(source.occupants), target.opened_at

    waiting = filter(waits_for_anyone, tables)
    return sorted((pair for pair in permutations(waiting, 2) if _seats_for(*pair)), key=worth)


def closed(source: Table, now: float) -> Table:
    return endings.end(replace(source, seats=(Seat(),) * len(source.seats)), now, Ending.CANCELLED)


def joined(source: Table, target: Table) -> Table:
    """The target, with the source's people in it. Each keeps the time that they have waited."""
    for old, new in _seats_for(source, target).items():
        seat = source.seats[old]
        guest_from = (seat.guest_from or source.realm) if target.lobby.open_since else None
        target = target.put(new, Seat(seat.person, back_at=seat.back_at, guest_from=guest_from))
    return target


def _is_among_friends(table: Table) -> bool:
    """Whether people opened it themselves, and chose its rules and their seats."""
    return not table.kind.runs_itself and table.place != strangers.NOWHERE


def _seats_for(source: Table, target: Table) -> dict[int, int]:
    """Where each of the source's people would sit, by their present seat. It is empty if they cannot move."""
    taken = [number for number, seat in enumerate(source.seats) if seat.person]
    same_game = (source.rules, source.setup.clock) == (target.rules, target.setup.clock)
    if source.occupants & target.occupants or source.kind is not target.kind:
        return {}
    if source.kept_out:  # or its people could be moved to whoever was removed, or followed by them
        return {}
    # Only a press tells which channels someone can see, so a lobby of Play's stays in its channel.
    if source.kind.runs_itself and not (same_game and source.place == target.place):
        return {}
    friends = _is_among_friends(source)  # they give up their own lobby only for a match that starts at once
    if friends and not (same_game and len(taken) == len(target.free_seats)):
        return {}
    side = target.rules.side
    for free in permutations(target.free_seats, len(taken)):
        seats = dict(zip(taken, free, strict=True))
        kept = all(
            (side(a) == side(b)) == (side(seats[a]) == side(seats[b])) for a, b in combinations(taken, 2)
        )
        if kept or not friends:
            return seats
    return {}
