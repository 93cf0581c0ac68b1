"""Taking a seat without picking one, perhaps from another server or chat than the table's."""

from dataclasses import replace

from bot.locales.voice import N_
from bot.table.lobby import codes, seating
from bot.table.model import Person, Seat, Series, Table
from bot.table.refusal import Refusal, need_lobby
from bot.table.whereabouts import is_guest


def sit(table: Table, now: float, person: Person, realm: int, *, no_guests: bool = False) -> Table:
    """Seats someone who asks from `realm`: where a seat is held for them, else in the lowest free one."""
    need_lobby(table)
    if (seat := table.seat_of(person.id)) is not None:
        return table.with_seat(seat, guest_from=None) if realm == table.realm else table
    guest_from, seat = origin(table, realm, no_guests=no_guests), seating.seat_for(table, person)
    return seating.sit(table, now, person, seat).with_seat(seat, guest_from=guest_from)


def origin(table: Table, realm: int, *, no_guests: bool) -> int | None:
    """The `guest_from` of someone who plays from `realm`."""
    if realm == table.realm:
        return None
    if no_guests:
        raise Refusal(N_("That table's server takes no guests. If you are a member, sit down from there."))
    return realm


def sit_by_code(table: Table, now: float, person: Person, realm: int, code: str, *, no_guests: bool) -> Table:
    if not (table.in_lobby and table.lobby.code == code):
        raise Refusal(codes.NO_SUCH_CODE)
    return sit(table, now, person, realm, no_guests=no_guests)


def sent_home(old: Table) -> Table:
    """The ended table without its guests, so that its rematch holds them no seats and keeps no tally."""
    seats = tuple(Seat() if one.guest_from else one for one in old.seats)
    if seats == old.seats:
        return old
    return replace(old.without_winner(), seats=seats, series=Series())


def realm_again(old: Table, user: int, pressed_in: int) -> int:
    """The realm from which the user plays a rematch. A member who merely keeps their hand in a DM is no guest."""
    return pressed_in if is_guest(old, user) else old.realm
