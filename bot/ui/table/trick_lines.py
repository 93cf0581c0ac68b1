"""The current trick and the last one, in words."""

from functools import partial
from typing import NamedTuple

from bot.engine.tricks import Play, Trick
from bot.engine.view import SeatView
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import SIDE_MARKS, dotted, player
from bot.ui.table import moments
from bot.ui.table.hand import explain
from bot.ui.table.hand.explain import Namer
from bot.ui.table.status import absence


class Spot(NamedTuple):
    """One seat's place in a trick."""

    seat: int
    mark: str  # its card, or a placeholder
    best: bool


def places(pen: Pen, snapshot: Snapshot, view: SeatView) -> list[Spot]:
    """Every seat from the leader on. A finished trick keeps its places until the next is led."""
    if taken := moments.trick_just_taken(view):
        return finished(pen, view, taken)
    cards, best = (
        {play.seat: _before_name(pen, view, play) for play in view.trick},
        explain.winning_seat(view),
    )
    leader = view.trick[0].seat if view.trick else view.hakem
    seats = (*range(leader, view.rules.players), *range(leader))
    return [
        Spot(seat, cards.get(seat, "⏳" if seat == snapshot.turn else "▫️"), seat == best) for seat in seats
    ]


def finished(pen: Pen, view: SeatView, trick: Trick) -> list[Spot]:
    return [Spot(play.seat, _before_name(pen, view, play), play.seat == trick.winner) for play in trick.plays]


def reason(pen: Pen, view: SeatView, taken: Trick) -> str | None:
    """Why a trick of this hand went to its winner, unless that is plain or the heading says that it was trumped."""
    trumped = taken.best.card[1] == view.trump and taken.best.card != view.rules.wild
    why = None if trumped else explain.why_won(pen, taken, view.trump, view.rules)
    return why and f"{words.winning(pen)} {pen.card(taken.best.card)} {why}"


def _before_name(pen: Pen, view: SeatView, play: Play) -> str:
    return explain.played(pen, view, play) + (":" if pen.spelled else "")


def trick(pen: Pen, table: Table, spots: list[Spot]) -> list[str]:
    """A line for every seat, so that the message keeps its height."""
    return [
        dotted(
            f"{mark} {SIDE_MARKS[table.rules.side(seat)]} {player(pen, table, seat)}"
            + (f" {words.winning(pen)}" if best else ""),
            absence(pen, table, seat),
        )
        for seat, mark, best in spots
    ]


def last_trick(pen: Pen, table: Table, view: SeatView) -> str:
    told = told_trick(pen, view, partial(player, pen, table), " · ")
    return "\n".join(told) or pen.t("Last trick: none yet")


def told_trick(pen: Pen, view: SeatView, name: Namer, apart: str, *, why: bool = True) -> list[str]:
    """The last trick on two lines, in the order played, and with `why` the reason that its best card won."""
    if (found := explain.last_trick(view)) is None:
        return []
    last, under = found
    won = " ".join(
        filter(None, [words.winning(pen), explain.why_won(pen, last, under, view.rules) if why else None])
    )
    cells = [
        f"{mark}\u00a0{name(seat)}" + (f" {won}" if best else "")
        for seat, mark, best in finished(pen, view, last)
    ]
    half = len(cells) // 2
    # Translators: The trick before this one. {play} is its first cards, each with its player.
    return [pen.t("Last trick: {play}", play=apart.join(cells[:half])), apart.join(cells[half:])]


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
