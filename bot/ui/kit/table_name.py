"""What messages call a table."""

from bot.table.model import Table
from bot.table.naming import name_of
from bot.ui.kit.pen import Pen


def table_name(pen: Pen, table: Table) -> str:
    """Such as "🦚 Peacock 42". It has no markdown, so it suits a menu too, and never breaks across lines."""
    emblem, digits = name_of(table.id)
    return "\u00a0".join((emblem.emoji, pen.t(emblem.word), pen.t.number(digits)))


def table_number(pen: Pen, table: Table) -> str:
    return pen.t("Table {number}", number=f"`{table.id}`")
