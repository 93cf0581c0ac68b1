"""When a lobby is worth calling someone to."""

from bot.table.model import Table


def lacks_one(table: Table) -> bool:
    """Whether one more player would fill a live lobby, and anyone may be that player."""
    empty = [seat for seat in table.seats if seat.person is None]
    open_lobby = table.in_lobby and table.kind.admits_strangers and table.tempo.watched
    return open_lobby and len(empty) == 1 and empty[0].held_for is None
