"""A table that is open to anyone: who waits at it, and for how long."""

from collections.abc import Iterable
from dataclasses import replace

from bot.locales.voice import N_
from bot.table.lobby import seating
from bot.table.model import Ending, Person, Seat, Series, Table
from bot.table.place import Place
from bot.table.refusal import NO_SEAT_OPEN, Refusal, need_lobby, seat_of
from bot.table.setup import Clock, Level, Setup

# The place of a table that the bot opened because no lobby was waiting. No real chat has so small an id.
NOWHERE = Place.shared_dm(1)
SETUP = Setup(level=Level.NORMAL)
PATIENCE = 5 * 60  # well within a token's life, so that the cards can still be shown to whoever is dealt in


def need_openable(table: Table, person: Person) -> None:
    seating.need_opener(table, person)
    seat_of(table, person)
    if not table.kind.admits_strangers:
        raise Refusal(NO_SEAT_OPEN)
    if table.awaited:
        raise Refusal(N_("Seats are held for others. Open the table to anyone once they have sat down."))
    if not _free_seats(table):
        raise Refusal(N_("Every seat is taken. Press **Start**."))


def open_up(table: Table, now: float, person: Person) -> Table:
    need_openable(table, person)
    return opened(table, now)


def opened(table: Table, now: float) -> Table:
    """Opens the lobby to anyone. Whatever people typed is cleared, and a clock is on so that nobody can stall."""
    return replace(
        table.with_lobby(open_since=now, invited=(), amended=False),
        title="",
        series=Series(),
        seats=tuple(replace(seat, cut="", back_at=now if seat.person else None) for seat in table.seats),
        setup=table.setup._replace(clock=Clock.FAST if table.setup.clock is Clock.FAST else Clock.NORMAL),
        conditions=replace(table.conditions, counts=False),
    )


def sit(table: Table, now: float, person: Person, realm: int) -> Table:
    """Seats someone who asked in `realm`, or keeps their seat for longer."""
    need_lobby(table)
    if table.seat_of(person.id) is not None:
        return wait_on(table, now, person)
    table = without_absent(table, now)
    if not (_is_waiting(table, now) and (free := _free_seats(table))):
        raise Refusal(NO_SEAT_OPEN)
    return table.put(free[0], Seat(person, back_at=now, guest_from=realm))


def wait_on(table: Table, now: float, person: Person) -> Table:
    seat = table.seat_of(person.id)
    return table if seat is None or not table.in_lobby else table.with_seat(seat, back_at=now)


def after_outage(table: Table, now: float) -> Table:
    """Restarts each person's wait, unless the token that would show them their cards is about to expire."""
    for number, seat in enumerate(table.seats if table.in_lobby and table.lobby.open_since else ()):
        if seat.back_at is not None and now < seat.back_at + 2 * PATIENCE:
            table = table.with_seat(number, back_at=now)
    return table


def kept_until(seat: Seat) -> float | None:
    return seat.back_at + PATIENCE if seat.person and seat.back_at is not None else None


def first_to_go(table: Table) -> float | None:
    return min(filter(None, map(kept_until, table.seats)), default=None) if table.lobby.open_since else None


def without_absent(table: Table, now: float) -> Table:
    for seat in table.seats:
        if seat.person and _waited_too_long(seat, now):
            table = seating.leave(table, now, seat.person)
    return replace(table, end=replace(table.end, ending=Ending.EXPIRED)) if table.ending else table


def settled(table: Table, now: float, secret: str) -> Table:
    """Follows every change to an open lobby: unseats whoever has waited too long, and starts it once full."""
    table = without_absent(table, now)
    for number, seat in enumerate(table.seats):
        if seat.person and seat.back_at is None:
            table = table.with_seat(number, back_at=now)
    return table if _free_seats(table) else seating.start(table, now, table.opener, secret)


def own(tables: Iterable[Table], user: int) -> Table | None:
    """The table open to anyone at which the user is waiting or playing."""
    return next(
        (
            one
            for one in tables
            if one.lobby.open_since and one.tempo.takes_live_seat and user in one.occupants
        ),
        None,
    )


def best(tables: Iterable[Table], now: float) -> Table | None:
    """The lobby that is nearest to starting, and of those the one that has waited longest."""

    def lacking(table: Table) -> int:
        return sum(not seat.person or _waited_too_long(seat, now) for seat in table.seats)

    waiting = [table for table in tables if _is_waiting(table, now) and _free_seats(table)]
    return min(waiting, key=lambda table: (lacking(table), table.lobby.open_since), default=None)


def waits_alone(table: Table, user: int) -> bool:
    """Whether the user is alone in a lobby that the bot opened, and so may as well move to a fuller one."""
    return table.place == NOWHERE and table.in_lobby and table.occupants == {user}


def give_up(table: Table, now: float, person: Person) -> Table:
    """Leaves the lobby, unless someone has just joined the person there."""
    return seating.leave(table, now, person) if waits_alone(table, person.id) else table


def _is_waiting(table: Table, now: float) -> bool:
    anyone_there = any(seat.person and not _waited_too_long(seat, now) for seat in table.seats)
    return table.in_lobby and table.lobby.open_since is not None and anyone_there


def _waited_too_long(seat: Seat, now: float) -> bool:
    until = kept_until(seat)
    return until is not None and until <= now


def _free_seats(table: Table) -> list[int]:
    return [number for number, seat in enumerate(table.seats) if not seat.person]
