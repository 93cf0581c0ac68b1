"""The one row of buttons under a player's cards."""

# Translators, of this whole file: Three of these buttons share one row on a phone, so keep them about as short as the English.

from functools import partial

from bot.engine import claim
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.components import Part, Style, button, rows
from bot.ui.kit.pen import Pen
from bot.ui.table import talk
from bot.ui.table.hand import cards, played
from bot.ui.table.slow import paused
from bot.ui.table.viewer import Viewer


def tool_rows(pen: Pen, snapshot: Snapshot, viewer: Viewer, seat: int | None) -> list[Part]:
    """At most one row, since a second would move the cards. A phone has room for three, and More has the rest."""
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    more, refresh = (
        button(action("more"), t("More", "opens the options")),
        button(action("hand"), t("Refresh")),
    )
    if seat is None:
        return rows([refresh])
    moves = cards.decisions_in_play(pen, snapshot, snapshot.view(seat))
    if not table.seats[seat].present:
        return rows([more, button(action("hand"), t("I'm back"), Style.GREEN), *moves])
    back = paused.back_button(pen, snapshot, seat)
    # A slow table's view outlives its token, after which only a press can update it.
    stale = None if table.tempo.watched else refresh
    say = talk.talk_button(pen, snapshot, viewer)
    if table.on_pause:
        return rows([more, say, back or stale])
    if rest := _claim(pen, snapshot, seat):
        return rows([rest, *moves] if moves else [more, rest])
    if not table.hints_on:
        return rows([more, say if len(moves) < 2 else None, None if moves else back or stale, *moves])
    hint = button(action("hint"), t("Hint", "noun"), enabled=snapshot.turn == seat)
    return rows([more, hint, *(moves or [back or say or stale or played.button_for(pen, snapshot, viewer)])])


def _claim(pen: Pen, snapshot: Snapshot, seat: int) -> Part | None:
    tricks = snapshot.table.kind.duplicate
    award = claim.proven(snapshot.view(seat), tricks=tricks) if snapshot.turn == seat else None
    if award is None:
        return None
    label = pen.t("The rest are mine")
    points = f" \u2066+{pen.t.number(award.points)}\u2069" if award.points else ""
    return button(ids.of(snapshot, "claim"), label + points, Style.GREEN)
