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
        own = _own_names(pen, table)
        labels = [_role(pen, view, seat) or name for seat, name in enumerate(own)]
        you = pen.t("you", "after 'to', 'by', 'for' or a colon")
        teams = [words.team(pen, table, side) for side in range(rules.sides)] if view.seat is None else labels
        in_line = [you if seat == view.seat else one for seat, one in enumerate(labels)]
        in_full = [you if seat == view.seat else name for seat, name in enumerate(own)]
        return Names(labels, in_line, in_full, teams)


def _role(pen: Pen, view: SeatView, seat: int) -> str | None:
    if seat == view.seat:
        # Translators: A label beside the reader's card.
        return pen.t("You")
    if view.seat is not None and view.rules.side(seat) == view.rules.side(view.seat):
        # Translators: A label beside the partner's card, or a {name}: about 8 letters.
        return pen.t("Partner")
    return None


def _own_names(pen: Pen, table: Table) -> list[str]:
    people = [seat.person for seat in table.seats]
    alike = namesakes(tuple(filter(None, people)), BRIEF_NAME)
    return [
        pen.name(person, SHORT_NAME if parts(person)[1] or person.id in alike else BRIEF_NAME)
        if person
        else words.player(pen, table, seat)
        for seat, person in enumerate(people)
    ]
