"""The question before giving up a board, and the answer after it."""

from bot.table.snapshot import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.components import Screen, Style, button
from bot.ui.kit.pen import Pen


def confirm_giving_up(pen: Pen, snapshot: Snapshot) -> Screen:
    t = pen.t
    return pen.say(
        t(
            "Give up this board? It scores bottom, and there is no second try. You can also just come back later."
        ),
        button(ids.of(snapshot, "giveup", "sure"), t("Give up", "abandon a board"), Style.RED),
        button(ids.of(snapshot, "stay"), t("Play on", "keep playing")),
    )


def given_up(pen: Pen, snapshot: Snapshot) -> Screen:
    return pen.say(
        pen.t("You gave up this board."),
        button(ids.of(snapshot, "next"), pen.t("Next", "go on to the next board")),
    )
