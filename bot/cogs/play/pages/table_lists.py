"""The list of `/hokm tables`, and the menu that asks which table a command is for."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

from bot.storage.matches.directory import Listed
from bot.table.model import Table
from bot.table.names import cleaned, told_apart
from bot.table.naming import name_of
from bot.ui.kit import ids, words
from bot.ui.kit.components import Choice, Part, Screen, boxed, menu
from bot.ui.kit.paging import MOST_CHOICES, previous_and_next
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.table_name import SHORT_TITLE, name_and_title, short_title, table_name
from bot.ui.kit.words import dotted

T = TypeVar("T")
LISTED = 10
MOST_DEADLINES = 5
WAITS = "👉"


def table_list(
    pen: Pen, tables: Sequence[tuple[Table, str | None]], page: int, waiting: Collection[int] = ()
) -> Screen:
    """The open tables, each with its link if the reader may have one. Those in `waiting` wait on the reader."""
    t = pen.t
    if not tables:
        return pen.say(t("No table is open here. Open one with `/hokm new`."))
    shown, paging = _paged(pen, tables, page, LISTED, partial(ids.of_page, "tables"))
    lines = [
        (f"- {WAITS} " if table.id in waiting else "- ")
        + dotted(
            f"**{name_and_title(pen, table)}**",
            f"[{_game_and_state(pen, table)}]({url})" if url else _game_and_state(pen, table),
            words.listed(t, (pen.name(seat.occupant) for seat in told_apart(table).seats if seat.occupant)),
        )
        for table, url in shown
    ]
    heading = "### " + t.plural("{n} open table", "{n} open tables", len(tables))
    own = any(table.id in waiting or not url for table, url in shown)
    return boxed(
        [pen.text(heading, *lines, "-# " + t("`/hokm hand` opens yours.") if own else None), *paging]
    )


def table_picker(
    pen: Pen, tables: Sequence[Listed], command: str, user: int, now: float, page: int = 0
) -> Screen:
    t = pen.t
    shown, paging = _paged(pen, tables, page, MOST_CHOICES, partial(ids.of_page, "picks", command))
    waiting = [one for one in tables if one.waits_on(user)]
    count = t.plural("{n} table is waiting for you.", "{n} tables are waiting for you.", len(waiting))
    timed = sorted((one.deadline, table_name(pen, one.table)) for one in waiting if one.deadline)
    # Each deadline stands by its table's name, since a live table can bring a nearer one at any moment.
    deadlines = [
        "-# " + dotted(name, t("Your time ends {when}", when=when(due)))
        for due, name in timed[:MOST_DEADLINES]
    ]
    text = pen.text(t("Which table?"), f"{WAITS} {count}" if waiting else None, *deadlines)
    which = menu(
        ids.of_page("pick", command), t("Choose", "in an empty menu"), choices(pen, shown, user, now)
    )
    return Screen([text, which, *paging])


def choices(pen: Pen, tables: Sequence[Listed], user: int, now: float) -> list[Choice]:
    """For the picker and the autocomplete. Two tables of one name also show how their numbers begin."""
    named = Counter(name_of(one.table.id) for one in tables)
    return [
        _choice(
            pen, one._replace(table=told_apart(one.table)), user, now, twin=named[name_of(one.table.id)] > 1
        )
        for one in tables
    ]


def _paged(
    pen: Pen, items: Sequence[T], page: int, size: int, id_of: Callable[[int], str]
) -> tuple[Sequence[T], list[Part]]:
    last = (len(items) - 1) // size
    page = max(0, min(page, last))
    return items[page * size : (page + 1) * size], previous_and_next(pen.t, page, last, id_of)


def _choice(pen: Pen, listed: Listed, user: int, now: float, *, twin: bool) -> Choice:
    """A table in the picker. A phone truncates both lines, so what tells tables apart comes first."""
    t, table = pen.t, listed.table
    others = [seat.person for seat in table.seats if seat.person and seat.person.id != user]
    alone = t("You and the computers") if table.has_played(user) else None
    names = words.listed(t, map(pen.plain_name, others)) or alone
    label = dotted(table_name(pen, table), cleaned(table.title, SHORT_TITLE), names)
    game, left = t(words.PRESETS[table.rules.preset]), None
    if listed.deadline and table.tempo.sleeps:  # a menu cannot count seconds down
        minutes = max(1, int(listed.deadline - now) // 60)
        if minutes >= 60:
            left = t.plural("{n} h left", "{n} h left", minutes // 60)  # Translators: Hours.
        else:
            left = t.plural("{n} min left", "{n} min left", minutes)  # Translators: Minutes.
    if table.in_play and table.counts_on(user) and user not in table.occupants:
        state = dotted(t("You left", "the table"), game)
    elif listed.waiting_for == user:
        state = dotted(t("Your turn"), left, game)
    elif listed.waiting_for:
        state = dotted(t("{name}'s turn", name=pen.plain_name(table.named[listed.waiting_for])), left, game)
    else:
        state = _game_and_state(pen, table)
    state = dotted(state, f"#{table.id // 10**8}" if twin else None)
    return Choice(str(table.id), f"{WAITS} {label}" if listed.waits_on(user) else label, state)


def owner_and_state(pen: Pen, table: Table) -> str:
    owner = short_title(table) or pen.t("{name}'s table", name=pen.name(table.opener))
    return dotted(owner, _game_and_state(pen, table))


def _game_and_state(pen: Pen, table: Table) -> str:
    t = pen.t
    free = sum(not seat.occupant for seat in table.seats)
    state = (
        t.plural("{n} free seat", "{n} free seats", free)
        if table.in_lobby
        else t("paused", "a table")
        if table.paused
        else t("playing", "a table")
    )
    return f"{t(words.PRESETS[table.rules.preset])}: {state}"
