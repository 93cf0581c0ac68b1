"""The screens of a lobby that Play opened: a waiting player's view, its message, and the question to the silent."""

from functools import partial

from bot.table.acts import Leaving
from bot.table.clocks import Due
from bot.table.lobby import pickup, seating
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import GOLD, GREEN, GREY, Part, Screen, Style, box, boxed, button, rows
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.table_name import table_name
from bot.ui.table import talk
from bot.ui.table.lobby import public_lobby, waiting
from bot.ui.table.slow import offers
from bot.ui.table.viewer import Viewer


def waiting_view(pen: Pen, snapshot: Snapshot, viewer: Viewer, seat: int | None) -> Screen:
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    if seat is None:
        return not_waiting(pen)
    asked, waited = table.seats[seat].asked_until is not None, Due.ANYONE_STARTS in snapshot.passed
    gathering = not pickup.asked(table)
    may_start = gathering and (waited or seating.newcomer_is_alone(table))
    text = pen.text(
        "### " + (t("Are you still there?") if asked else _count(pen, snapshot)),
        viewer.note,
        *_lines(pen, snapshot),
        _to_answer(pen, snapshot) if asked else _next_step(pen, snapshot),
        t("You can play with computers instead {when}.", when=when(seating.anyone_starts_at(table)))
        if gathering and not may_start
        else None,
        None if table.tempo.watched else waiting.where_cards_go(pen, snapshot, viewer),
        "-# " + table_name(pen, table),
    )
    start = button(action("start"), t("Start with computers"), Style.GREEN) if may_start else None
    learn = button(ids.of_page("learn"), t("Learn in 3 minutes"), Style.BLUE)
    strangers = button(action("elsewhere"), t("Try other servers"))
    leave = button(action("quit", Leaving.SEAT), t("Leave", "give up one's seat"))
    controls = [
        *rows([_here_button(pen, snapshot) if asked else start]),
        *rows([learn if viewer.preferences.first_time else None]),
        *rows([leave, strangers if waited and gathering else None]),
    ]
    return Screen(
        [
            box([text, *controls], GOLD if asked else GREEN),
            *offers.in_lobby(pen, snapshot, viewer),
            *waiting.tool_row(pen, snapshot, viewer, seat),
        ]
    )


def not_waiting(pen: Pen) -> Screen:
    again = button(ids.of_page("home:play"), pen.t("Find a table"), Style.GREEN)
    return boxed([pen.text(pen.t("You are no longer waiting for a match.")), *rows([again])], GREY)


def lobby(pen: Pen, snapshot: Snapshot) -> Screen:
    """The message of a lobby that no panel lists."""
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    text = pen.text(
        "### " + _count(pen, snapshot),
        *_lines(pen, snapshot),
        _next_step(pen, snapshot),
        *talk.talk_lines(pen, snapshot),
    )
    buttons = [
        button(action("accept"), t("Sit down"), Style.GREEN, enabled=bool(table.free_seats)),
        button(action("hand"), t("My hand", "the cards held")),
        public_lobby.language_button(pen, snapshot),
    ]
    return boxed([text, *rows(buttons), pen.text("-# " + table_name(pen, table))])


def seat_offer(pen: Pen, snapshot: Snapshot) -> Screen:
    """For someone who asks to see a lobby that has no message."""
    sit = button(ids.of(snapshot, "accept"), pen.t("Sit down"), Style.GREEN)
    return pen.say(f"{_count(pen, snapshot)}\n-# {table_name(pen, snapshot.table)}", sit)


def question(pen: Pen, snapshot: Snapshot, user: int) -> Screen:
    """Mentions someone who has waited long, as an edit of their view would notify nobody."""
    line = pen.t("{name}: your table is ready. Are you still there?", name=f"<@{user}>")
    text = pen.text(line, _to_answer(pen, snapshot), "-# " + table_name(pen, snapshot.table))
    return Screen(rows([_here_button(pen, snapshot)]), ping=(user,), content=text["content"])


def _count(pen: Pen, snapshot: Snapshot) -> str:
    table = snapshot.table
    return pen.t("Players waiting: {n} of {seats}", n=len(table.occupants), seats=len(table.seats))


def _lines(pen: Pen, snapshot: Snapshot) -> list[str | None]:
    return [public_lobby.names_line(pen, snapshot.table), *public_lobby.setup_lines(pen, snapshot.table)]


def _next_step(pen: Pen, snapshot: Snapshot) -> str:
    if not (asked := pickup.asked(snapshot.table)):
        return pen.t("The match starts by itself when every seat is taken.")
    return pen.t("Waiting for {names}.", names=words.listed(pen.t, map(pen.name, asked)))


def _to_answer(pen: Pen, snapshot: Snapshot) -> str:
    until = when(snapshot.due[Due.ANSWERS_END])
    return pen.t("Your seat is given up {when}, unless you press **I'm here**.", when=until)


def _here_button(pen: Pen, snapshot: Snapshot) -> Part:
    return button(ids.of(snapshot, "here"), pen.t("I'm here"), Style.GREEN)
