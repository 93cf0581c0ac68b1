"""The lines that differ between a live table and a slow one, so that the screens which both share need not ask."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine.view import SeatView
from bot.locales.voice import N_
from bot.table import kinds
from bot.table.clocks import Due
from bot.table.model import Table
from bot.table.play import absence
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen, when
from bot.ui.table.slow import daily
from bot.ui.table.viewer import Viewer

SeatLine = Callable[[Pen, Snapshot, int], str | None]


def _timed_out(pen: Pen, snapshot: Snapshot, seat: int) -> str | None:
    if not (move := snapshot.table.seats[seat].missed):
        return None
    return "⏱ " + pen.t("Time ran out, so a computer chose {move} for you.", move=words.move(pen, move))


def _away_warning(pen: Pen, snapshot: Snapshot, seat: int) -> str | None:
    table, opens = snapshot.table, snapshot.due.get(Due.WIN_OPENS)
    rivals = [other for other in absence.opponents(table, seat) if table.seats[other].present]
    if opens is None or all(absence.went_first(table, rival) for rival in rivals):
        return None
    if Due.WIN_OPENS in snapshot.passed:
        return "🏳️ " + pen.t("While you are away, your opponents may take the win.")
    return "🏳️ " + pen.t("Unless you come back, your opponents may take the win {when}.", when=when(opens))


class TempoLines(NamedTuple):
    """One tempo's own lines."""

    missed: SeatLine  # the move that a computer made when the player's time ran out
    away_warning: SeatLine  # tells an absent player that their opponents may take the win
    counted_as_loss: str  # in a result
    expired_as_loss: str  # on a closed table
    present_warning: SeatLine = lambda *_: None  # the same warning, for a player who is not away
    all_away: Callable[[Pen, Snapshot], str | None] = lambda *_: None
    above_cards: Callable[[Pen, Snapshot, SeatView, Viewer], str | None] = lambda *_: None
    lines_above_cards: int = 0  # which the small print gives up


_BY_TEMPO = {
    kinds.LIVE: TempoLines(
        missed=_timed_out,
        away_warning=_away_warning,
        counted_as_loss=N_("Counted as a loss for leaving: {names}"),
        expired_as_loss=N_("This table expired, as a loss for leaving: {names}"),
    ),
    kinds.SLOW: TempoLines(
        missed=daily.missed,
        away_warning=daily.at_risk,
        counted_as_loss=N_("Counted as a loss for staying away: {names}"),
        expired_as_loss=N_("This table expired, as a loss for staying away: {names}"),
        present_warning=daily.at_risk,
        all_away=daily.all_away,
        above_cards=daily.line,
        lines_above_cards=1,
    ),
}


def of(table: Table) -> TempoLines:
    return _BY_TEMPO[table.tempo]
