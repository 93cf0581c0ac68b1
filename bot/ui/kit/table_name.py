"""What messages call a table."""

from bot.table.model import Table
from bot.ui.kit.pen import Pen


def table_number(pen: Pen, table: Table) -> str:
    return pen.t("Table {number}", number=f"`{table.id}`")
