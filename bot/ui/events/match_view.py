"""One match of a tournament: its lobby, which waits for the players, and the way on once it has ended."""

from bot.events.model import Event, Format, Stage
from bot.events.tournaments import progress
from bot.table.slow.pause import TOGETHER
from bot.table.snapshot import Snapshot
from bot.ui.events.wording import Wording
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import GREEN, Part, Screen, Style, box, boxed, button, rows
from bot.ui.kit.pen import Pen, when
from bot.ui.table import talk
from bot.ui.table.lobby import public_lobby, waiting
from bot.ui.table.viewer import Viewer


def public_screen(pen: Pen, snapshot: Snapshot, event: Event | None) -> Screen:
    arrive = _arrive_button(snapshot, event, pen.t("My table"))
    rules = button(ids.of(snapshot, "help", "rules"), pen.t("Rules"))
    return boxed([_about(pen, snapshot, event, *talk.talk_lines(pen, snapshot)), *rows([arrive, rules])])


def waiting_view(pen: Pen, snapshot: Snapshot, viewer: Viewer, seat: int | None) -> Screen:
    t, event = pen.t, viewer.event
    if seat is None and all(one.id != viewer.user for one in snapshot.table.awaited):
        return waiting.waiting_view(pen, snapshot, viewer, seat)
    cards = None if seat is None else waiting.where_cards_go(pen, snapshot, viewer)
    again = seat is None or not snapshot.table.awaited or (event and event.format is Format.LEAGUE)
    here = _arrive_button(snapshot, event, t("I'm here")) if again else None
    about = _about(pen, snapshot, event, viewer.note, cards)
    return Screen([box([about, *rows([here])], GREEN), *waiting.tool_row(pen, snapshot, viewer, seat)])


def fate(pen: Pen, snapshot: Snapshot, event: Event | None) -> str | None:
    """What became of the tournament's match, for a table that closed with no winner."""
    if event is None:
        return None
    w, fixture = Wording(pen, event), progress.at_table(event, snapshot.table.id)
    if fixture and fixture.result:
        return w.outcome(fixture)
    return w.called_off() if event.stage is Stage.CALLED_OFF else None


def _about(pen: Pen, snapshot: Snapshot, event: Event | None, *more: str | None) -> Part:
    t, table = pen.t, snapshot.table
    newest = max(seat.back_at or 0 for seat in table.seats)
    awaited = [
        person
        for seat in table.seats
        if (person := seat.held_for or seat.person)
        and (seat.back_at is None or seat.back_at < newest - TOGETHER)
    ]
    fixture = progress.at_table(event, table.id) if event else None
    teams = (
        [
            pen.name(person) + "\u00a0✅" * (person not in awaited)
            for number in table.rules.seats_of(side)
            if (person := table.seats[number].held_for or table.seats[number].person)
        ]
        for side in range(table.rules.sides)
    )
    due_at = fixture.due_at if fixture else None
    return pen.text(
        "### " + t("Waiting for {names}.", names=words.listed(t, map(pen.name, awaited))),
        public_lobby.name_line(pen, table),
        options.summary(t, table.rules),
        "-# " + t(public_lobby.NOT_DRAWN) if table.lacks_draw else None,
        *(f"{mark} {words.partners(t, team)}" for mark, team in zip(words.SIDE_MARKS, teams, strict=False)),
        t("It starts by itself once everyone has come within ten minutes of each other."),
        t("A side that has not come loses {when}.", when=when(due_at)) if due_at else None,
        *more,
    )


def _arrive_button(snapshot: Snapshot, event: Event | None, label: str) -> Part:
    fixture = progress.at_table(event, snapshot.table.id) if event else None
    return button(
        ids.of_event(snapshot.table.event or 0, "play", fixture.id if fixture else 0), label, Style.GREEN
    )


def onward_buttons(pen: Pen, snapshot: Snapshot) -> list[Part]:
    """Where a player goes once the table has ended."""
    event = snapshot.table.event or 0
    return [
        button(ids.of_event(event, "play"), pen.t("My next table"), Style.GREEN),
        button(ids.of_event(event, "list"), pen.t("Tournament")),
    ]
