"""The private view of a player who is waiting for strangers."""

from functools import partial

from bot.table.acts import Leaving
from bot.table.clocks import Due
from bot.table.lobby import seating, strangers
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, options, words
from bot.ui.kit.components import GREEN, GREY, Screen, Style, box, boxed, button, rows
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.table_name import table_name
from bot.ui.table.lobby.public_lobby import team_lines
from bot.ui.table.lobby.waiting import tool_row
from bot.ui.table.viewer import Viewer


def waiting_for_strangers(pen: Pen, snapshot: Snapshot, viewer: Viewer, seat: int | None) -> Screen:
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    if seat is None or table.ending:
        again = button(ids.of_page("anyone"), t("Find a table"), Style.GREEN)
        return boxed([pen.text(t("You are no longer waiting for a match.")), *rows([again])], GREY)
    offered, until = Due.ANYONE_STARTS in snapshot.passed, strangers.kept_until(table.seats[seat])
    text = pen.text(
        "### " + t("Players waiting: {n} of {seats}", n=len(table.occupants), seats=len(table.seats)),
        viewer.note,
        table_name(pen, table),
        options.summary(t, table.rules),
        "-# " + words.dotted(t(words.CLOCKS[table.setup.clock]), t("Not rated: open to anyone")),
        *team_lines(pen, table),
        t("The match starts by itself when every seat is taken."),
        None
        if offered
        else t("You can play with computers instead {when}.", when=when(seating.anyone_starts_at(table))),
        "-# " + t("Others see only your display name."),
        "-# " + t("Your seat is given up {when}, unless you press **Keep waiting**.", when=when(until))
        if until
        else None,
    )
    computers = button(action("start"), t("Start with computers"), Style.GREEN) if offered else None
    stay = button(action("wait"), t("Keep waiting"), Style.BLUE)
    leave = button(action("quit", Leaving.SEAT), t("Leave", "give up one's seat"))
    return Screen(
        [
            box(
                [text, *rows([computers]), *rows([stay, leave])],
                GREEN,
            ),
            *tool_row(pen, snapshot, viewer, seat),
        ]
    )
