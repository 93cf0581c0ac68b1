"""A player's view once the match has a winner: how the last hand ended, and where to go next."""

from functools import partial

from bot.table.model import Ending, Table
from bot.table.snapshot import Snapshot
from bot.table.whereabouts import sees_public_table
from bot.ui.kit import words
from bot.ui.kit.components import GOLD, GREY, Screen, box
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from bot.ui.table import ending_words, moments, result, status, talk, trick_lines
from bot.ui.table.viewer import Viewer


def holds_result(table: Table, viewer: Viewer) -> bool:
    """Whether the view must give the result itself, as no public one follows in its chat."""
    return viewer.in_dm or viewer.apart or not sees_public_table(table, viewer.user)


def last_view(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Screen:
    table = snapshot.table
    seat = table.seat_of(viewer.user)
    last_hand, talk_button = _last_hand(pen, snapshot, seat), talk.talk_button(pen, snapshot, viewer)
    if holds_result(table, viewer):
        own = result.own_result(pen, snapshot, viewer.user, talk_button)
        return Screen([pen.text(*last_hand), *own] if last_hand else own)
    # The public result says who won. That is repeated only for someone who cannot read it, or if it is void.
    told = viewer.other_language or snapshot.void
    heading = ending_words.closing(pen, snapshot) if told else "🏁 " + pen.t("The match is over")
    foot = words.dotted(_points(pen, snapshot, seat), table_name(pen, table))
    records = result.own_records(pen, snapshot, viewer.user)
    text = pen.text(f"### {heading}", result.given_up(pen, snapshot), *last_hand, *records, f"-# {foot}")
    details = result.details_button(pen, snapshot) if viewer.other_language else None
    buttons = [] if seat is None else result.result_buttons(pen, snapshot, talk_button, details)
    return Screen([box([text], GREY if snapshot.void else GOLD), *buttons])


def _last_hand(pen: Pen, snapshot: Snapshot, seat: int | None) -> list[str | None]:
    """The last trick, whole, and what it decided. A claim's cards stand in for the trick."""
    table, view = snapshot.table, snapshot.view(seat)
    if table.ending is not Ending.PLAYED or snapshot.void:
        return []
    ended = view.outcomes[-1]
    won = moments.who_won(pen, table.rules, ended, partial(words.team, pen, table), seat)
    if claimed := status.claimed(pen, snapshot):
        trick = [claimed]
    else:
        last = view.tricks[-1]
        took = moments.who_took(pen, view, last, partial(words.player, pen, table))
        trick = [f"**{took}**", *trick_lines.trick(pen, table, trick_lines.finished(pen, view, last))]
    cry = moments.kot_cry(pen, table.rules, ended) + " " if ended.kot else ""
    return [*trick, cry + won, *moments.how_it_ended(pen, view, ended)]


def _points(pen: Pen, snapshot: Snapshot, seat: int | None) -> str | None:
    table = snapshot.table
    if table.ending is not Ending.PLAYED or snapshot.void:
        return None
    score = snapshot.view(None).score
    if seat is None or table.rules.sides > 2:
        return pen.t("Points **{points}**", points=words.marked(pen.t, score))
    ours_first = words.winner_first(score, table.rules.side(seat))
    return pen.t("Points **{points}**", points=words.tally(pen.t, ours_first))
