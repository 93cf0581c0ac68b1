"""Cards played: what has gone in this hand, for a player who does not count cards."""

from bot.engine.cards import SUITS, strength
from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.components import Part, Style, button
from bot.ui.kit.pen import RANK_NAMES, Pen
from bot.ui.table.viewer import Viewer


def lines(pen: Pen, table: Table, view: SeatView, viewer: Viewer) -> list[str]:
    wanted = viewer.preferences.cards_played and table.hints_on and view.phase is Phase.PLAY
    return by_suit(pen, view) if wanted else []


def by_suit(pen: Pen, view: SeatView) -> list[str]:
    """A line for each suit, best card first. A player's own discards count, as they saw them go."""
    plays = [play for trick in view.tricks for play in trick.plays] + list(view.trick)
    gone = {play.card for play in plays} | set(view.discards)
    shown = [f"-# **{pen.t('Cards played')}**"]
    for suit in SUITS:
        cards = sorted(
            (card for card in gone if card[1] == suit), key=lambda card: -strength(card, view.trump)
        )
        ranks = " ".join(_rank(pen, card[0]) for card in cards) or "–"
        # In a right-to-left line, digits alone would run the other way from ranks that begin with a letter.
        isolated = pen.t.language.rtl and not pen.spelled
        shown.append(f"-# {pen.card(suit)} " + (f"\u2066{ranks}\u2069" if isolated else ranks))
    return shown


def button_for(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Part:
    on = viewer.preferences.cards_played
    switch = ids.of(snapshot, "option", "cards_played", "off" if on else "on")
    return button(switch, pen.t("Cards played"), Style.GREEN if on else Style.GREY)


def _rank(pen: Pen, rank: str) -> str:
    return pen.t(RANK_NAMES[rank]) if pen.spelled and rank in RANK_NAMES else rank.replace("T", "10")
