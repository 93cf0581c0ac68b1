"""The questions before a result is voided, and the news of it."""

from collections.abc import Sequence
from datetime import tzinfo

from bot.table.model import Person, Table
from bot.table.names import told_apart
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Screen, Style, button, menu, rows
from bot.ui.kit.paging import MOST_CHOICES
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.table_name import match_choice, short_title, table_name
from bot.ui.table import result


def picker(pen: Pen, tables: Sequence[Table], zone: tzinfo) -> Screen:
    t, choices = pen.t, [match_choice(pen, table, zone) for table in tables[:MOST_CHOICES]]
    which = menu(ids.of_page("void:which"), t("Choose", "in an empty menu"), choices)
    return Screen([pen.text(t("Which table?")), which])


def question(pen: Pen, table: Table) -> Screen:
    t, table = pen.t, told_apart(table)
    asked = t("Void the result of **{table}**? That cannot be undone.", table=table_name(pen, table))
    buttons = [
        button(ids.of_page("void:do", table.id), t("Void it", "a result"), Style.RED),
        button(ids.of_page("void:keep"), t("Never mind")),
    ]
    first, *rest = _whose(pen, table, (0,) * table.rules.sides)
    return Screen([pen.text(asked, f"{first} 🏆" if table.winners else first, *rest), *rows(buttons)])


def announcement(pen: Pen, voided: Snapshot, by: Person) -> Screen:
    table = voided.table
    said = pen.t(
        "{name} voided the result of **{table}**. It no longer counts.",
        name=pen.name(by),
        table=table_name(pen, table),
    )
    return Screen([pen.text(f"🚫 {said}", *_whose(pen, table, voided.view(None).score))])


def _whose(pen: Pen, table: Table, score: Sequence[int]) -> list[str]:
    """Who played, the winners first, and then what and when."""
    game, title = pen.t(words.PRESETS[table.rules.preset]), short_title(table)
    played = words.dotted(title, game, when(table.start.at or 0, "f"))
    return [*result.sides(pen, table, table.winner or 0, score), f"-# {played}"]
