"""The messages that call people to a lobby, and what they say once there is no seat to offer."""

from collections.abc import Sequence
from functools import partial

from bot.table.model import Person
from bot.table.play.cover import open_seats
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Screen, Style, boxed, button, rows
from bot.ui.kit.language import language_menu
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import table_name
from bot.ui.table.lobby import public_lobby
from bot.ui.table.viewer import Viewer


def mention(pen: Pen, snapshot: Snapshot, people: Sequence[Person]) -> Screen:
    """Calls those of `people` whose seats are still held."""
    t, table = pen.t, snapshot.table
    held = {one.id for one in table.awaited} if table.in_lobby else set()
    if not (called := tuple(one.id for one in people if one.id in held)):
        return _over(pen, snapshot)
    line = _invited(pen, snapshot, words.listed(t, (f"<@{user}>" for user in called)))
    answers = [*_answers(pen, snapshot), public_lobby.language_button(pen, snapshot)]
    return Screen(rows(answers), ping=called, content=_text(pen, snapshot, line)["content"])


def role_ping(pen: Pen, snapshot: Snapshot, by: int, role: int) -> Screen:
    table = snapshot.table
    if not table.in_lobby or all(seat.person or seat.held_for for seat in table.seats):
        return _over(pen, snapshot)
    name = pen.name(table.named.get(by, table.opener))
    line = pen.t("{role}: {name} is looking for players.", role=f"<@&{role}>", name=name)
    answers = [_sit_button(pen, snapshot), public_lobby.language_button(pen, snapshot)]
    return Screen(rows(answers), role=role, content=_text(pen, snapshot, line)["content"])


def in_own_language(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Screen:
    """What the language button shows someone whose seat is held: the menu, and the invitation as they can read it."""
    table = snapshot.table
    line = _invited(pen, snapshot, pen.name(table.named[viewer.user]))
    asked = [_text(pen, snapshot, line), pen.text(*public_lobby.setup_lines(pen, table))]
    menu = language_menu(pen, partial(ids.of, snapshot, "language"))
    return Screen([*boxed([*asked, *rows(_answers(pen, snapshot))]).parts, *menu])


def _over(pen: Pen, snapshot: Snapshot) -> Screen:
    """Once the match is on, a latecomer may still ask for a computer's seat."""
    t, table = pen.t, snapshot.table
    why = t("The match has begun.") if table.in_play else t("This invitation is over.")
    join = button(ids.of(snapshot, "accept"), t("Join in")) if table.in_play and open_seats(table) else None
    return Screen(rows([join]), content=pen.text(why, "-# " + table_name(pen, table))["content"])


def _invited(pen: Pen, snapshot: Snapshot, names: str) -> str:
    opener = pen.name(snapshot.table.opener)
    return pen.t("{names}: {name} has invited you to a table.", names=names, name=opener)


def _answers(pen: Pen, snapshot: Snapshot) -> list[Part]:
    return [_sit_button(pen, snapshot), public_lobby.decline_button(pen, snapshot)]


def _sit_button(pen: Pen, snapshot: Snapshot) -> Part:
    return button(ids.of(snapshot, "accept"), pen.t("Sit down"), Style.GREEN)


def _text(pen: Pen, snapshot: Snapshot, line: str) -> Part:
    table = snapshot.table
    return pen.text(line, public_lobby.title_line(pen, table), "-# " + table_name(pen, table))
