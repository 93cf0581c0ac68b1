"""What a player's view calls each seat."""

from typing import NamedTuple

from bot.engine.view import SeatView
from bot.table.model import Table
from bot.table.names import SHORT_NAME, namesakes, parts
from bot.ui.kit import words
from bot.ui.kit.pen import Pen

BRIEF_NAME = 8  # three of them fit on a line, each beside a card


class Names(NamedTuple):
    """The names of the seats and the sides, for one reader."""

    labels: list[str]  # standing alone: "You"
    in_line: list[str]  # within a sentence: "you"
    in_full: list[str]  # in a heading, where a partner has their own name too
    sides: list[str]  # for a hand's winners, where "we" and "they" do not serve

    @staticmethod
    def of(pen: Pen, table: Table, view: SeatView) -> "Names":
        rules = view.rules
        labels = [_label(pen, table, view, seat) for seat in range(rules.players)]
        you = pen.t("you", "after 'to', 'by', 'for' or a colon")
        teams = [words.team(pen, table, side) for side in range(rules.sides)] if view.seat is None else labels
        in_line = [you if seat == view.seat else one for seat, one in enumerate(labels)]
        in_full = [you if seat == view.seat else _own_name(pen, table, seat) for seat in range(rules.players)]
        return Names(labels, in_line, in_full, teams)


def _label(pen: Pen, table: Table, view: SeatView, seat: int) -> str:
    if seat == view.seat:
        # Translators: A label beside the reader's card.
        return pen.t("You")
    if view.seat is not None and view.rules.side(seat) == view.rules.side(view.seat):
        # Translators: A label beside the partner's card, or a {name}: about 8 letters.
        return pen.t("Partner")
    return _own_name(pen, table, seat)


def _own_name(pen: Pen, table: Table, seat: int) -> str:
    person = table.seats[seat].person
    if person is None:
        return words.player(pen, table, seat)
    seated = tuple(one.person for one in table.seats if one.person)
    alike = parts(person)[1] or person.id in namesakes(seated, BRIEF_NAME)
    return pen.name(person, SHORT_NAME if alike else BRIEF_NAME)
