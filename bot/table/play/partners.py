"""Who plays beside a seat: that decides what advice may say of the conventions, and what a computer may expect."""

from bot.table.model import Table
from bot.table.play.holders import holder
from bot.table.setup import Level, Partner

COVER_LEVEL = Level.NORMAL  # of a computer that moves for a person


def partner_at(table: Table, seat: int, step: int) -> Partner:
    """In a game without partners the answer does not matter."""
    if table.rules.sides < table.rules.players and holder(table, table.rules.after(seat, 2), step):
        return Partner.PERSON
    return Partner.DEAF if table.setup.level is Level.EASY else Partner.SIGNALLING


def experts_at(table: Table) -> list[int]:
    """The seats that `expert` plays. A seat that was ever a person's has been played in other ways too."""
    held = {tenure.seat for tenure in table.tenures}
    seats = range(table.rules.players) if table.setup.level is Level.EXPERT else ()
    return [seat for seat in seats if seat not in held]
