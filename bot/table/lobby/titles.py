"""A table's title."""

from dataclasses import replace

from bot.locales.voice import N_
from bot.table.lobby import seating
from bot.table.model import Person, Table
from bot.table.names import cleaned
from bot.table.refusal import Refusal

LONGEST_TITLE = 40


def read(typed: str) -> str:
    """Cleans a typed title into one line with nothing invisible in it."""
    title = cleaned(typed, LONGEST_TITLE + 1)
    if len(title) > LONGEST_TITLE:
        raise Refusal(N_("A title has up to {n} letters. Type a shorter one."), n=LONGEST_TITLE)
    return title


def retitle(table: Table, now: float, person: Person, typed: str) -> Table:
    """Typing nothing removes the title."""
    seating.need_opener(table, person)
    return replace(table, title=read(typed))
