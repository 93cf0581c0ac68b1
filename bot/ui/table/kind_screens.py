"""What each kind of table shows differently, so that the screens which all kinds share need not ask."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine.view import SeatView
from bot.events.model import Event
from bot.locales.voice import N_
from bot.table import kinds
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.ui.events import board_view, match_view
from bot.ui.kit import ids
from bot.ui.kit.components import Part, Screen, Style, button
from bot.ui.kit.pen import Pen
from bot.ui.table import deal
from bot.ui.table.lobby import pickup, public_lobby, waiting
from bot.ui.table.viewer import Viewer

_OPEN_ANOTHER = N_("Open a new table with `/hokm new`.")


def _rematch_button(pen: Pen, snapshot: Snapshot) -> list[Part]:
    with_strangers = snapshot.table.lobby.open_since and not snapshot.table.posted
    label = pen.t("Play again") if with_strangers else pen.t("Rematch", "another match with the same people")
    return [button(ids.of(snapshot, "rematch"), label, Style.GREEN)]


class KindScreens(NamedTuple):
    """One kind's own screens and lines. The defaults are those of a table that players opened."""

    # Before Start. The flag offers Ping players.
    lobby: Callable[[Pen, Snapshot, Event | None, bool], Screen] = lambda pen, snapshot, _, ping: (
        public_lobby.lobby(pen, snapshot, ping=ping)
    )
    waiting_view: Callable[[Pen, Snapshot, Viewer, int | None], Screen] = waiting.waiting_view
    # In the private view during play.
    notice: Callable[[Pen, Snapshot, SeatView, Event | None], str | None] = lambda *_: None
    stage: Callable[[Pen, Table, Event | None], str | None] = lambda *_: None  # replaces the hand's number
    shows_points: bool = True
    # In Check the deal.
    uncut: str | None = N_("Nobody has cut the deck.")
    how_to_check: Callable[[Pen, Snapshot], str] = deal.how_to_check
    # After the end.
    ended_view: Callable[[Pen, Snapshot, Viewer], Screen | None] = lambda *_: None  # replaces the usual ones
    result_buttons: Callable[[Pen, Snapshot], list[Part]] = _rematch_button
    # After an end with no winner.
    closed_line: str = _OPEN_ANOTHER
    closed_private_line: Callable[[Pen, Snapshot, Event | None], str | None] = lambda pen, *_: pen.t(
        _OPEN_ANOTHER
    )
    closed_buttons: Callable[[Pen, Snapshot], list[Part]] = lambda *_: []


_TOURNAMENT_MATCH = KindScreens(
    lobby=lambda pen, snapshot, event, _: match_view.public_screen(pen, snapshot, event),
    waiting_view=match_view.waiting_view,
    result_buttons=match_view.onward_buttons,
    closed_line=N_("**My next table** says what became of your match."),
    closed_private_line=match_view.fate,
    closed_buttons=match_view.onward_buttons,
)
_BY_KIND = {
    kinds.ORDINARY: KindScreens(),
    kinds.PICKUP: KindScreens(
        lobby=lambda pen, snapshot, *_: pickup.lobby(pen, snapshot),
        waiting_view=pickup.waiting_view,
        ended_view=lambda pen, snapshot, _: (
            pickup.not_waiting(pen) if snapshot.table.start.at is None else None
        ),
    ),
    kinds.DETACHED_MATCH: KindScreens(),
    kinds.TOURNAMENT_MATCH: _TOURNAMENT_MATCH,
    kinds.BOARD: _TOURNAMENT_MATCH._replace(
        notice=board_view.notice,
        stage=board_view.stage,
        shows_points=False,
        uncut=None,
        how_to_check=board_view.how_to_check,
        ended_view=board_view.ended,
        result_buttons=lambda *_: [],
        closed_buttons=lambda *_: [],
    ),
}


def of(table: Table) -> KindScreens:
    return _BY_KIND[table.kind]
