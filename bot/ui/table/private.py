"""A player's private view: the whole game on one phone screen."""

from bot.art.scene import Poster, Scene
from bot.table.model import Ending
from bot.table.snapshot import Snapshot
from bot.ui.kit.components import GOLD, GREY, Screen, box, boxed, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from bot.ui.table import ending_words, kind_screens, posters, talk, tempo_lines
from bot.ui.table.hand import cards, heading, prompts
from bot.ui.table.hand.names import Names
from bot.ui.table.hand.tools import tool_rows
from bot.ui.table.last_view import holds_result, last_view
from bot.ui.table.lobby.strangers import waiting_for_strangers
from bot.ui.table.scene import scene
from bot.ui.table.slow import offers
from bot.ui.table.viewer import Viewer


def private_view(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Screen:
    """The screen for one player, at any stage of the table."""
    return talk.with_talk(pen, snapshot, viewer, _view(pen, snapshot, viewer))


def _view(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Screen:
    table = snapshot.table
    seat, kind = table.seat_of(viewer.user), kind_screens.of(table)
    if table.lobby.open_since and (table.start.at is None or seat is None):
        return waiting_for_strangers(pen, snapshot, viewer, seat)
    if table.ending and (ended := kind.ended_view(pen, snapshot, viewer)):
        return ended
    if table.winner is not None:
        return last_view(pen, snapshot, viewer)
    if table.ending:
        return _closed(pen, snapshot, viewer)
    if table.in_lobby:
        return kind.waiting_view(pen, snapshot, viewer, seat)
    view = snapshot.view(seat)
    asked, answers = prompts.question(pen, snapshot, seat)
    if seat is not None and not answers:
        may_dm, answers = offers.dm_question(pen, snapshot, viewer)
        asked = "\n".join(filter(None, [asked, may_dm]))
    above_cards = None if table.paused else tempo_lines.of(table).above_cards(pen, snapshot, view, viewer)
    personal = prompts.about_seat(pen, snapshot, view, viewer.user) or kind.notice(
        pen, snapshot, view, viewer.event
    )
    stage, names = kind.stage(pen, table, viewer.event), Names.of(pen, table, view)
    hand = (
        []
        if seat is None
        else cards.card_rows(pen, snapshot, view, viewer.chosen) + cards.decision_rows(pen, snapshot, view)
    )
    # Prompts go at the top: a chat is anchored at the bottom, so the cards stay still when a prompt appears.
    # The rest is not boxed, since the margins would cost two lines and the fifth card of a row.
    # tests/demo/test_height.py holds the whole view to one phone screen.
    return Screen(
        [
            *([box([pen.text(personal, asked), *rows(answers)], GOLD)] if personal or asked else []),
            pen.text(*heading.small_print(pen, snapshot, view, viewer, names, stage)),
            divider(),
            pen.text(
                *heading.main_lines(pen, snapshot, view, viewer, names), above_cards and f"-# {above_cards}"
            ),
            *hand,
            *tool_rows(pen, snapshot, viewer, seat),
        ]
    )


def view_picture(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Scene | Poster | None:
    """What to draw above that player's view, if anything."""
    table = snapshot.table
    if table.start.at is None or not viewer.wants_picture(table) or snapshot.void:
        return None
    if table.winner is not None and table.kind.in_history and holds_result(table, viewer):
        return posters.match_poster(pen, snapshot)
    seat = table.seat_of(viewer.user)
    if table.ending not in (None, Ending.PLAYED) or (seat is None and table.lobby.open_since):
        return None
    return posters.kot_poster(pen, snapshot, snapshot.view(seat)) or scene(pen, snapshot, seat)


def _closed(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Screen:
    """The view of a table that ended with no winner."""
    table, kind = snapshot.table, kind_screens.of(snapshot.table)
    lines = pen.text(
        f"### {ending_words.closing(pen, snapshot)}",
        kind.closed_private_line(pen, snapshot, viewer.event),
        "-# " + table_name(pen, table),
    )
    return boxed([lines, *rows(kind.closed_buttons(pen, snapshot))], GREY)
