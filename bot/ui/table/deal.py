"""Check the deal: the seal, the cuts, and after the match the secret."""

from bot.table.snapshot import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.components import Part, Screen, boxed, button
from bot.ui.kit.pen import Pen, quoted


def deal_button(pen: Pen, snapshot: Snapshot) -> Part:
    return button(ids.of(snapshot, "deal"), pen.t("Check the deal"))


def deal_screen(pen: Pen, snapshot: Snapshot) -> Screen:
    t, table, secret = pen.t, snapshot.table, snapshot.secret
    cuts = table.cuts if table.started_at is not None else [seat.cut for seat in table.seats if seat.cut]
    return boxed(
        [
            pen.text(
                "### " + t("Check the deal"),
                t("A secret decides every deal here. It is sealed, so it cannot be changed unnoticed."),
            ),
            pen.text("🔒 " + t("**The seal**"), f"`{table.commitment}`"),
            pen.text("✂️ " + t("**The cuts**, which change every deal"), *map(quoted, cuts))
            if cuts
            else None
            if table.board
            else pen.text("✂️ " + t("Nobody has cut the deck.")),
            pen.text("🔑 " + t("**The secret**"), f"`{secret}`") if secret else None,
            pen.text(
                _how_to_check(pen, snapshot),
                "-# " + t("Whoever runs the bot can still see the cards."),
                "-# " + t("Table {number}", number=f"`{table.id}`"),
            ),
        ]
    )


def _how_to_check(pen: Pen, snapshot: Snapshot) -> str:
    t, table = pen.t, snapshot.table
    if table.board and not table.revealed:
        return t("Everyone who plays this board has this seal. Its secret is shown once the boards close.")
    if table.board:
        return t(
            "To check, put the secret into any SHA-256 calculator: it must give the seal that you saw before. "
            "**Export the record** gives a file in which `hokm-bot replay` checks the deal."
        )
    if not table.conditions.reveals_deals:
        return t("This table does not show its secret, even after the match.")
    if not table.ending:
        return t("Keep a screenshot of this. After the match, this button shows the secret too.")
    if table.started_at is None:
        return t("No cards were dealt at this table.")
    return t(
        "To check, put the secret into any SHA-256 calculator: it must give the seal that you saw before. "
        "A player can also export the match from `/hokm history`, and `hokm-bot replay` then checks every deal."
    )
