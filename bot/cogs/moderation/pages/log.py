"""The moderators' screen: who did what, and a menu of the open tables."""

from collections.abc import Sequence

from bot.locales.voice import N_
from bot.storage.people.mod_log import KEPT, KEPT_FOR, Action, Entry
from bot.table import removal
from bot.table.kinds import DAY
from bot.table.model import Table
from bot.table.names import told_apart
from bot.ui.kit import ids, words
from bot.ui.kit.components import GREY, Choice, Screen, boxed, button, menu, rows
from bot.ui.kit.paging import MOST_CHOICES, newer_and_older
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.table_name import name_by_number, table_name

LISTED = 8

_AT_TABLE = {
    Action.REMOVED: N_("{name} removed {player} from {table}."),
    Action.UNSEATED: N_("{name} handed {player}'s seat at {table} to a computer."),
    Action.CLOSED: N_("{name} closed {table}."),
    Action.MOVED: N_("{name} moved {table} to another channel."),
    Action.VOIDED: N_("{name} voided the result of {table}."),
}
_IN_TOURNAMENT = {
    Action.OFFERED_PLACE: N_("{name} offered {player}'s place to a substitute."),
    Action.WITHDREW: N_("{name} withdrew {player}."),
    Action.RULED: N_("{name} set a match's result."),
    Action.MORE_TIME: N_("{name} added time."),
    Action.CALLED_OFF: N_("{name} called it off."),
    Action.MOVED_TOURNAMENT: N_("{name} moved it to another channel."),
    Action.STOPPED_REPEAT: N_("{name} stopped it from repeating."),
}


def screen(pen: Pen, entries: Sequence[Entry], page: int, total: int, tables: Sequence[Table]) -> Screen:
    t = pen.t
    text = pen.text(
        "### " + t("Moderators' log"),
        *(line for entry in entries for line in _lines(pen, entry)),
        None if total else t("No moderator or organiser has done anything yet."),
        "-# " + t("It keeps {n} entries, for {days} days.", n=KEPT, days=KEPT_FOR // DAY),
    )
    choices = [_choice(pen, table) for table in tables[:MOST_CHOICES]]
    return boxed(
        [
            text,
            menu(ids.of_page("mod:table"), t("Remove a player"), choices) if choices else None,
            *rows(
                [
                    *newer_and_older(t, "mod:log", page, LISTED, total),
                    button(ids.of_page("mod:bans", 0), t("Bans")),
                ]
            ),
        ],
        GREY,
    )


def _lines(pen: Pen, entry: Entry) -> tuple[str, str]:
    t, tournament = pen.t, None
    names = {
        "name": f"**{pen.name(entry.moderator)}**",
        "player": pen.name(entry.player) if entry.player else "",
    }
    if entry.action is Action.BANNED:
        said = t.plural(
            "{name} banned {player} for {n} day.",
            "{name} banned {player} for {n} days.",
            entry.number,
            **names,
        )
    elif entry.action is Action.LIFTED:
        said = t("{name} lifted the ban on {player}.", **names)
    elif entry.action in _AT_TABLE:
        said = t(_AT_TABLE[entry.action], table=name_by_number(pen, entry.number), **names)
    else:
        said, tournament = t(_IN_TOURNAMENT[entry.action], **names), f"{t('Tournament')} `{entry.number}`"
    return said, "-# " + words.dotted(when(entry.at, "f"), tournament)


def _choice(pen: Pen, table: Table) -> Choice:
    people = words.listed(pen.t, (pen.plain_name(one) for one in removal.removable(told_apart(table))))
    return Choice(str(table.id), table_name(pen, table), people)
