"""Why the computers moved as they did, in one trick of a finished hand."""

from bot import ai
from bot.engine.cards import Move
from bot.engine.terms import Phase
from bot.engine.view import SeatView
from bot.table.model import Mover
from bot.table.play.holders import holder
from bot.table.play.partners import COVER_LEVEL, partner_at
from bot.table.results.past import OPENING, PastMatch
from bot.ui.kit import words
from bot.ui.kit.components import Part, Screen, boxed, button, divider, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import ROBOT, SIDE_MARKS
from bot.ui.table.hand import hint_words


def offer(pen: Pen, match: PastMatch, number: int, trick: int, stem: str) -> Part | None:
    """The Why? button, if a computer moved in this trick. Its id is `stem` followed by the trick."""
    return button(f"{stem}:{trick}:why", pen.t("Why?")) if match.computer_moves(number, trick) else None


def page(pen: Pen, match: PastMatch, number: int, trick: int, replay: str) -> Screen:
    """The computers' reasons for their moves. `replay` is the start of the id that leads back to the replay."""
    t, moves = pen.t, match.computer_moves(number, trick)
    cards = None
    if trick == OPENING:
        pen = pen._replace(emoji={})  # a draw has more cards than a message has room for emoji
    elif moves:
        played = pen.cards(play.card for play in match.hands[number].tricks[trick].plays)
        cards = t("Trick {n}: {cards}", n=trick + 1, cards=played)
    by_seat: dict[int, list[str]] = {}
    for view, move in moves:
        assert view.seat is not None
        by_seat.setdefault(view.seat, [_name(pen, match, view.seat, view.step)]).append(
            _reasons(pen, match, view, move)
        )
    note = t("Each reason is worded as a hint to that computer, from only what it could see.")
    return boxed(
        [
            pen.text("### " + t("Why?"), cards, f"-# {note}"),
            divider(),
            *(pen.text(*lines) for lines in by_seat.values() or [[t("No computer moved here.")]]),
            *rows([button(f"{replay}:{trick}:back", t("Back to the replay"))]),
        ]
    )


def _name(pen: Pen, match: PastMatch, seat: int, step: int) -> str:
    person = holder(match.table, seat, step)
    return f"{SIDE_MARKS[match.table.rules.side(seat)]} {words.in_seat(pen, match.table, person, seat)}" + (
        f"\u00a0{ROBOT}" if person else ""
    )


def _reasons(pen: Pen, match: PastMatch, view: SeatView, move: Move) -> str:
    made = words.move(pen, move)
    if view.offered:
        made = f"{pen.card(view.offered)} **{made}**"
    elif view.phase is Phase.DISCARD:
        made = pen.t("discarded {cards}", cards=made)
    table, partner = match.table, partner_at(match.table, view.seat or 0, view.step)
    level = table.setup.level if match.movers[view.step] == Mover.COMPUTER else COVER_LEVEL
    hints = ai.why(view, move, level, partner)
    return f"> {made} · " + " ".join(hint_words.reason(pen, view.rules, hint, partner) for hint in hints)
