"""Check the deal: the seal, the cuts, and after the match the secret."""

from bot.table.snapshot import Snapshot
from bot.ui.kit.components import Screen, boxed
from bot.ui.kit.pen import Pen, quoted
from bot.ui.kit.table_name import name_and_number
from bot.ui.table import kind_screens


def deal_screen(pen: Pen, snapshot: Snapshot) -> Screen:
    t, table, secret = pen.t, snapshot.table, snapshot.secret
    cuts = table.start.cuts if table.start.at is not None else [seat.cut for seat in table.seats if seat.cut]
    kind = kind_screens.of(table)
    cut_lines = ["✂️ " + t(kind.uncut)] if kind.uncut else []
    if cuts:
        cut_lines = ["✂️ " + t("**The cuts**, which change every deal"), *map(quoted, cuts)]
    return boxed(
        [
            pen.text(
                "### " + t("Check the deal"),
                t("A secret decides every deal here. It is sealed, so it cannot be changed unnoticed."),
            ),
            pen.text("🔒 " + t("**The seal**"), f"`{table.commitment}`"),
            pen.text(*cut_lines) if cut_lines else None,
            pen.text("🔑 " + t("**The secret**"), f"`{secret}`") if secret else None,
            pen.text(
                kind.how_to_check(pen, snapshot),
                "-# " + t("Whoever runs the bot can still see the cards."),
                "-# " + name_and_number(pen, table),
            ),
        ]
    )
