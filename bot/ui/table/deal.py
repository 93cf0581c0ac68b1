"""The Check the deal button, and what its page says to do at a match."""

from bot.table.snapshot import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.components import Part, button
from bot.ui.kit.pen import Pen


def deal_button(pen: Pen, snapshot: Snapshot) -> Part:
    return button(ids.of(snapshot, "deal"), pen.t("Check the deal"))


def how_to_check(pen: Pen, snapshot: Snapshot) -> str:
    t, table = pen.t, snapshot.table
    if not table.conditions.reveals_deals:
        return t("This table does not show its secret, even after the match.")
    if not table.ending:
        return t("Keep a screenshot of this. After the match, this button shows the secret too.")
    if table.start.at is None:
        return t("No cards were dealt at this table.")
    return t(
        "To check, put the secret into any SHA-256 calculator: it must give the seal that you saw before. "
        "A player can also export the match from `/hokm history`, and `hokm-bot replay` then checks every deal."
    )
