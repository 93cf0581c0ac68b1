"""The current trick and the last one, in words."""

from functools import partial

from bot.engine.tricks import Play
from bot.engine.view import SeatView
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import SIDE_MARKS, dotted, player
from bot.ui.table.hand import explain
from bot.ui.table.hand.explain import Namer
from bot.ui.table.status import absence


def places(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[tuple[int, str]]:
    """Every seat from the leader on, with its card or a placeholder."""
    rules, cards = view.rules, {play.seat: _before_name(pen, view, play) for play in view.trick}
    leader = view.trick[0].seat if view.trick else view.tricks[-1].winner if view.tricks else view.hakem
    seats = (*range(leader, rules.players), *range(leader))
    return [(seat, cards.get(seat, "⏳" if seat == snapshot.turn else "▫️")) for seat in seats]


def _before_name(pen: Pen, view: SeatView, play: Play) -> str:
    return explain.played(pen, view, play) + (":" if pen.spelled else "")


def trick(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[str]:
    """A line for every seat, so that the message keeps its height."""
    table, best = snapshot.table, explain.winning_seat(view)
    return [
        dotted(
            f"{mark} {SIDE_MARKS[view.rules.side(seat)]} {player(pen, table, seat)}"
            + (f" {words.winning(pen)}" if seat == best else ""),
            absence(pen, table, seat),
        )
        for seat, mark in places(pen, snapshot, view)
    ]


def last_trick(pen: Pen, table: Table, view: SeatView) -> str:
    told = told_trick(pen, view, partial(player, pen, table), " · ")
    return "\n".join(told) or pen.t("Last trick: none yet")


def told_trick(pen: Pen, view: SeatView, name: Namer, apart: str) -> list[str]:
    """The last trick's winning card and why it won, then the others in the order played."""
    if (found := explain.last_trick(view)) is None:
        return []
    last, under = found
    cells = {play.seat: f"{_before_name(pen, view, play)}\u00a0{name(play.seat)}" for play in last.plays}
    best = cells.pop(last.winner), words.winning(pen), explain.why_won(pen, last, under, view.rules)
    # Translators: The trick before this one. {play} is its winning card and player.
    return [pen.t("Last trick: {play}", play=" ".join(filter(None, best))), apart.join(cells.values())]


def brief_trick(pen: Pen, view: SeatView, name: Namer) -> str:
    """The last trick on one line, in the order played."""
    last = view.tricks[-1]
    cards = (
        explain.played(pen, view, play) + (words.winning(pen) if play.seat == last.winner else "")
        for play in last.plays
    )
    # Translators: The trick before this one, on one short line. {name} played first, and may be 'you'.
    return pen.t(
        "Last, led by {name}: {cards}",
        name=name(last.plays[0].seat),
        cards=(pen.t(", ") if pen.spelled else " ").join(cards),
    )
