"""The question before Start, and a latecomer's choice of seats."""

from bot.table.play.cover import open_seats
from bot.table.refusal import NO_SEAT_OPEN
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Screen, Style, button
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import SIDE_MARKS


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


def seats_to_join(pen: Pen, snapshot: Snapshot, user: int) -> Screen:
    t, table = pen.t, snapshot.table
    seats = [
        button(
            ids.of(snapshot, "sit", seat),
            f"{SIDE_MARKS[table.rules.side(seat)]} {words.plain_player(pen, table, seat)} {words.ROBOT}",
            Style.BLUE,
        )
        for seat in open_seats(table, user)
    ]
    if not seats or table.paused:
        return pen.say(t(NO_SEAT_OPEN))
    return pen.say(t("Whose place would you like? One of the players must agree."), *seats)
