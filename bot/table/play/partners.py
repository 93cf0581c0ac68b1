"""What a seat's partner makes of the computers' conventions, which decides what advice may say of them."""

from bot.table.model import Table
from bot.table.play.holders import holder
from bot.table.setup import Level, Partner

COVER_LEVEL = Level.NORMAL  # of a computer that moves for a person


def partner_at(table: Table, seat: int, step: int) -> Partner:
    """In a game without partners the answer does not matter."""
    if table.rules.sides < table.rules.players and holder(table, table.rules.after(seat, 2), step):
        return Partner.PERSON
    return Partner.DEAF if table.setup.level is Level.EASY else Partner.SIGNALLING
