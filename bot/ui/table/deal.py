"""The Check the deal and Cut the deck buttons, and what the check's page says to do at a match."""

from bot.table.lobby import seating
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.components import Part, button, rows
from bot.ui.kit.pen import Pen


def deal_button(pen: Pen, snapshot: Snapshot) -> Part:
    return button(ids.of(snapshot, "deal"), pen.t("Check the deal"))


def deal_rows(pen: Pen, snapshot: Snapshot, user: int) -> list[Part]:
    """Check the deal, with Cut the deck while that user may cut. They stand behind Rules, as few players need them."""
    table = snapshot.table
    among_friends = table.kind.run_by_players and seating.is_among_friends(table)
    may_cut = table.in_lobby and among_friends and table.seat_of(user) is not None
    cut = button(ids.of(snapshot, "cut"), pen.t("Cut the deck")) if may_cut else None
    return rows([deal_button(pen, snapshot), cut])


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
