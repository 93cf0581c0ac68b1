"""A lobby's questions: starting early, the cut, opening to anyone, and a latecomer's choice of seats."""

from bot.table.clocks import LIMITS
from bot.table.lobby import strangers
from bot.table.lobby.seating import LONGEST_CUT
from bot.table.play.cover import open_seats
from bot.table.refusal import NO_SEAT_OPEN
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Screen, Style, boxed, button, question, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import SIDE_MARKS
from bot.ui.table.viewer import Viewer


def confirm_start(pen: Pen, snapshot: Snapshot) -> Screen:
    t = pen.t
    asked = t(
        "Seats are still held for {names}. Start without them?",
        names=words.listed(t, map(pen.name, snapshot.table.awaited)),
    )
    return pen.say(
        asked,
        button(ids.of(snapshot, "start", "anyway"), t("Start", "verb"), Style.GREEN),
        button(ids.of(snapshot, "stay"), t("Never mind")),
    )


def seats_to_join(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Screen:
    t, table = pen.t, snapshot.table
    seats = [
        button(
            ids.of(snapshot, "sit", seat),
            f"{SIDE_MARKS[table.rules.side(seat)]} {words.plain_player(pen, table, seat)} {words.ROBOT}",
            Style.BLUE,
        )
        for seat in open_seats(table, viewer.user)
    ]
    if not seats or table.paused:
        return pen.say(t(NO_SEAT_OPEN))
    return pen.say(t("Whose place would you like? One of the players must agree."), *seats)


def cut_question(pen: Pen, snapshot: Snapshot) -> Part:
    t = pen.t
    # Translators: At most 100 characters.
    why = t("Your word changes every deal, and everyone sees it. The bot's operator can still see the cards.")
    # Translators: At most 45 characters.
    return question(ids.of(snapshot, "cutword"), t("Cut the deck"), t("Type any word"), why, LONGEST_CUT)


def confirm_opening(pen: Pen, snapshot: Snapshot) -> Screen:
    t, clock = pen.t, strangers.opened(snapshot.table, 0).setup.clock
    changes = [
        t("Anyone who types `/hokm join`, in any server or DM, may take a free seat."),
        t("They see your display names and nothing else. The title and the cuts are removed."),
        # Translators: A board here is a leaderboard.
        t("The match is not rated, and counts on no board."),
        t("The rules are fixed, with {n} seconds a move, and nobody can be removed.", n=LIMITS[clock]),
        t(
            "It starts by itself when full. Everyone presses **Keep waiting** every {n} minutes to keep their seat.",
            n=strangers.PATIENCE // 60,
        ),
    ]
    yes = button(ids.of(snapshot, "anyone", "yes"), t("Open to anyone"), Style.GREEN)
    return boxed(
        [
            pen.text("### " + t("Open this table to anyone?"), *(f"- {line}" for line in changes)),
            *rows([yes, button(ids.of(snapshot, "stay"), t("Never mind"))]),
        ]
    )
