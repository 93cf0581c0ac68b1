"""Whether a player is a guest from another realm, and whether they can see the public table."""

from bot.table.model import Table


def is_guest(table: Table, user: int) -> bool:
    seat = table.seat_of(user)
    return seat is not None and table.seats[seat].guest_from is not None


def played_as_guest(table: Table, user: int) -> bool:
    """Unlike `is_guest`, it stays true once someone else has their seat."""
    return any(tenure.guest and tenure.person.id == user for tenure in table.tenures)


def sees_public_table(table: Table, user: int) -> bool:
    """A player who cannot has only their private view, and nothing may point them to the table's channel."""
    return table.posted and not is_guest(table, user)
