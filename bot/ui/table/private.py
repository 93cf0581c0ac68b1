"""A player's private view: the whole game on one phone screen."""

from bot.table.model import Ending
from bot.table.snapshot import Snapshot
from bot.ui.kit.components import GOLD, GREY, Screen, box, boxed, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.table import ending_words, kind_screens, result, status, tempo_lines, trick_lines
from bot.ui.table.hand import cards, heading, prompts
from bot.ui.table.hand.tools import tool_rows
from bot.ui.table.lobby.strangers import waiting_for_strangers
from bot.ui.table.slow import offers
from bot.ui.table.viewer import Viewer


def private_view(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Screen:
    """The screen for one player, at any stage of the table."""
    table = snapshot.table
    seat, kind = table.seat_of(viewer.user), kind_screens.of(table)
    if table.lobby.open_since and (table.start.at is None or seat is None):
        return waiting_for_strangers(pen, snapshot, viewer, seat)
    if table.ending and (ended := kind.ended_view(pen, snapshot, viewer)):
        return ended
    if result.is_for_view(table, viewer):
        return result.own_result(pen, snapshot, viewer)
    if table.ending:
        return _closed(pen, snapshot, viewer, seat)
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
    stage = kind.stage(pen, table, viewer.event)
    hand = (
        []
        if seat is None
        else cards.card_rows(pen, snapshot, view) + cards.decision_rows(pen, snapshot, view)
    )
    # Prompts go at the top: a chat is anchored at the bottom, so the cards stay still when a prompt appears.
    # The rest is not boxed, since the margins would cost two lines and the fifth card of a row.
    # tests/demo/test_height.py holds the whole view to one phone screen.
    return Screen(
        [
            *([box([pen.text(personal, asked), *rows(answers)], GOLD)] if personal or asked else []),
            pen.text(*heading.small_print(pen, snapshot, view, viewer, stage)),
            divider(),
            pen.text(*heading.main_lines(pen, snapshot, view, viewer), above_cards and f"-# {above_cards}"),
            *hand,
            *tool_rows(pen, snapshot, viewer, seat),
        ]
    )


def _closed(pen: Pen, snapshot: Snapshot, viewer: Viewer, seat: int | None) -> Screen:
    table = snapshot.table
    title = f"### {ending_words.closing(pen, snapshot)}"
    if table.winner is None:
        kind = kind_screens.of(table)
        line = kind.closed_private_line(pen, snapshot, viewer.event)
        return boxed([pen.text(title, line), *rows(kind.closed_buttons(pen, snapshot))], GREY)
    view = snapshot.view(None)
    last_hand = (
        [
            status.outcome(pen, table, view.outcomes[-1]),
            status.claimed(pen, snapshot) or trick_lines.last_trick(pen, table, view),
        ]
        if table.ending is Ending.PLAYED
        else [ending_words.given_up(pen, table)]
    )
    return boxed(
        [pen.text(title, *last_hand), *(result.result_buttons(pen, snapshot) if seat is not None else [])],
        GOLD,
    )
