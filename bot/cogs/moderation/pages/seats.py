"""A moderator's choice of whom to remove from a table, and the question that follows."""

from functools import partial

from bot.locales.voice import N_
from bot.table import removal
from bot.table.marks import handle
from bot.table.model import Table
from bot.table.names import WHOLE_NAME
from bot.table.results import fairness
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.components import Choice, Screen, Style, button, menu, rows
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import name_and_title
from bot.ui.table.viewer import Viewer

LOBBY, MATCH = "lobby", "match"


def people(pen: Pen, snapshot: Snapshot, viewer: Viewer) -> Screen:
    t, table = pen.t, snapshot.table
    choices = [
        Choice(handle(table.id, one.id), pen.plain_name(one, WHOLE_NAME))
        for one in removal.removable(table)
        if one.id != viewer.user
    ]
    asked = t("Whom do you want to remove?") if choices else t("Nobody else is at this table.")
    return Screen(
        [
            pen.text(asked, "-# " + name_and_title(pen, table)),
            *([menu(ids.of(snapshot, "whom"), t("Choose", "in an empty menu"), choices)] if choices else []),
            *rows([button(ids.of(snapshot, "stay"), t("Never mind"))]),
        ]
    )


def question(pen: Pen, snapshot: Snapshot, user: int, now: float, days: int) -> Screen:
    t, table, action = pen.t, snapshot.table, partial(ids.of, snapshot)
    name, which = pen.name(table.named[user]), (LOBBY if table.in_lobby else MATCH, handle(table.id, user))
    seat = table.seat_of(user) if table.in_play else None
    if seat is None:
        lines = [t("Remove {name}? They cannot sit at this table again.", name=name)]
    else:
        lines = [t("Hand {name}'s seat to a computer? They cannot take it back.", name=name)]
        lines += [t(cost)] if (cost := _cost(table, now, seat)) else []
    return pen.say(
        "\n".join([*lines, "-# " + name_and_title(pen, table)]),
        button(action("eject", *which), t("Remove", "a player from a table"), Style.RED),
        button(action("banish", *which), t("Ban for {n} days", n=days), Style.RED),
        button(action("stay"), t("Never mind")),
    )


def _cost(table: Table, now: float, seat: int) -> str | None:
    if table.solo:
        return N_("Nobody else plays here, so the table closes.")
    if not table.conditions.counts:
        return None
    if fairness.has_earned_loss(table, now, seat):
        return N_("They had already gone, so the match counts as it would have.")
    if fairness.is_substitute(table, seat):
        return N_("They joined late, so the match still counts for the others.")
    return N_("The match will then count for nobody, except as a loss for anyone who has already gone.")
