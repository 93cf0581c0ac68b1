"""What messages and menus call a table."""

from datetime import datetime, tzinfo

from bot.table.model import Table
from bot.table.names import cleaned, told_apart
from bot.table.naming import name_of
from bot.ui.kit import words
from bot.ui.kit.components import Choice
from bot.ui.kit.pen import Pen, quoted

SHORT_TITLE = 24


def table_name(pen: Pen, table: Table) -> str:
    """Such as "🦚 Peacock 42". It has no markdown, so it suits a menu too, and never breaks across lines."""
    return name_by_number(pen, table.id)


def name_by_number(pen: Pen, number: int) -> str:
    emblem, digits = name_of(number)
    return "\u00a0".join((emblem.emoji, pen.t(emblem.word), pen.t.number(digits)))


def short_title(table: Table) -> str:
    return table.title and quoted(cleaned(table.title, SHORT_TITLE))


def name_and_title(pen: Pen, table: Table) -> str:
    """A title never replaces the name, since it can change, and a rematch or a tournament shares it."""
    return words.dotted(table_name(pen, table), short_title(table))


def name_and_number(pen: Pen, table: Table) -> str:
    """For the few screens that lead to a record, where the number is needed."""
    return words.dotted(table_name(pen, table), pen.t("Table {number}", number=f"`{table.id}`"))


def match_choice(pen: Pen, table: Table, zone: tzinfo) -> Choice:
    """A past match in a menu or an autocomplete. Its players and its start tell it from others of its name."""
    t, seats = pen.t, told_apart(table).seats
    players = words.listed(t, (pen.plain_name(seat.person, 12) for seat in seats if seat.person))
    started = f"{datetime.fromtimestamp(table.start.at or 0, zone):%Y-%m-%d %H:%M}"
    if t.language.rtl:  # or the figures would change places
        started = "\u2066" + started.translate(str.maketrans("0123456789", t.language.digits)) + "\u2069"
    details = words.dotted(started, cleaned(table.title, SHORT_TITLE))
    return Choice(str(table.id), words.dotted(table_name(pen, table), players), details)
