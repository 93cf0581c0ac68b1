"""The questions before leaving or ending a match."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

from bot.locales.voice import N_
from bot.storage.matches.directory import Listed
from bot.table import acts, rights
from bot.table.acts import Leaving
from bot.table.model import Person, Table
from bot.table.names import cleaned, told_apart
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Choice, Part, Screen, Style, boxed, button, menu, rows
from bot.ui.kit.pen import Pen, quoted, when
from bot.ui.kit.words import dotted
from bot.ui.table import status

T = TypeVar("T")

LISTED = 10
MOST_CHOICES = 25
SHORT_TITLE = 24
WAITS = "👉"

_CLOSING = N_("**Close the table** ends it at once with no result, in your name.")
_CLOSING_A_MATCH = N_(
    "**Close the table** has this match played afresh, once. The second time, both sides lose. "
    "To name a winner, press **Organise** on the tournament."
)
_LEAVING = {
    Leaving.SEAT: N_("Give up your seat?"),
    Leaving.CLOSES: N_(
        "You are the only one here, so leaving closes this table for those whose seats are held. Leave?"
    ),
    Leaving.PAUSES: N_("Leave the match? It pauses until you come back. To end it for good, cancel it."),
    Leaving.COSTS_NOTHING: N_(
        "Leave the match? Your opponents left first, so it cannot cost you any rating."
    ),
    Leaving.LOSES: N_(
        "Leave the match? A computer takes your seat, and it counts as your loss unless you come back."
    ),
}


def confirm_leave(pen: Pen, snapshot: Snapshot, person: Person, *, again: bool = False) -> Screen:
    """Asks before leaving. With `again`, the table changed after the player was last asked."""
    t, action, meaning = pen.t, partial(ids.of, snapshot), acts.leaving(snapshot.table, person)
    may_win = rights.may_take_win(snapshot, snapshot.table.seat_of(person.id))
    lines = [
        t("The table has changed since that question, so nothing was done.") if again else None,
        status.win_offer(pen, snapshot.table) if may_win else None,
        t("Leave the match? A computer takes your seat until you come back.")
        if meaning is Leaving.LOSES and not snapshot.table.conditions.counts
        else t(_LEAVING[meaning]),
    ]
    return pen.say(
        "\n".join(filter(None, lines)),
        button(action("takewin"), t("Take the win"), Style.GREEN) if may_win else None,
        button(
            action("quit", meaning) if meaning else action("quit"),
            t("Leave", "give up one's seat"),
            Style.RED,
        ),
        button(action("cancel"), t("Cancel the match")) if meaning is Leaving.PAUSES else None,
        button(action("stay"), t("Stay", "keep one's seat")),
    )


def ways_to_end(
    pen: Pen, snapshot: Snapshot, *, playing: bool, may_close: bool, may_win: bool = False
) -> Screen:
    t, action = pen.t, partial(ids.of, snapshot)
    lines = [status.win_offer(pen, snapshot.table)] if may_win else []
    own = playing and not snapshot.table.event
    may_pause = own and not snapshot.table.on_pause
    lines += [t("**Pause** stops the clocks until everyone is back, if all agree.")] * may_pause
    lines += [
        t(
            "**Concede** is a loss for your side. **Cancel** leaves no result, and the other players must agree."
        )
    ] * own
    lines += [t("**Concede** is a loss for your side.")] * (playing and not own)
    lines += [t(_CLOSING_A_MATCH if snapshot.table.event else _CLOSING)] * may_close
    return pen.say(
        "\n".join([f"**{_owner_and_state(pen, snapshot.table)}**", *lines]),
        button(action("takewin"), t("Take the win"), Style.GREEN) if may_win else None,
        button(action("pause"), t("Pause", "verb"), Style.BLUE) if may_pause else None,
        button(action("concede"), t("Concede", "verb: accept defeat"), Style.RED) if playing else None,
        button(action("cancel"), t("Cancel the match")) if own else None,
        button(
            action("close", "lobby") if snapshot.table.in_lobby else action("close"),
            t("Close the table"),
            Style.RED,
        )
        if may_close
        else None,
        button(action("stay"), t("Never mind")),
    )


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
            _bold_title(table),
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
    choices = [_choice(pen, one._replace(table=told_apart(one.table)), user, now) for one in shown]
    waiting = [one for one in tables if one.waits_on(user)]
    count = t.plural("{n} table is waiting for you.", "{n} tables are waiting for you.", len(waiting))
    first = min((one.deadline for one in waiting if one.deadline), default=None)
    text = pen.text(
        t("Which table?"),
        f"{WAITS} {count}" if waiting else None,
        "-# " + t("Your next deadline is {when}.", when=when(first)) if first else None,
    )
    return Screen(
        [text, menu(ids.of_page("pick", command), t("Choose", "in an empty menu"), choices), *paging]
    )


def _paged(
    pen: Pen, items: Sequence[T], page: int, size: int, id_of: Callable[[int], str]
) -> tuple[Sequence[T], list[Part]]:
    last = (len(items) - 1) // size
    page = max(0, min(page, last))
    buttons = [
        button(id_of(page - 1), pen.t("Previous", "previous page"), enabled=page > 0),
        button(id_of(page + 1), pen.t("Next", "next page"), enabled=page < last),
    ]
    return items[page * size : (page + 1) * size], rows(buttons if last else [])


def _choice(pen: Pen, listed: Listed, user: int, now: float) -> Choice:
    """A table in the picker. A phone truncates both lines, so what tells tables apart comes first."""
    t, table = pen.t, listed.table
    others = [seat.person for seat in table.seats if seat.person and seat.person.id != user]
    alone = t("You and the computers") if table.has_played(user) else None
    names = words.listed(t, map(pen.plain_name, others)) or alone
    label = dotted(cleaned(table.title, SHORT_TITLE), names) or t(
        "{name}'s table", name=pen.plain_name(table.opener)
    )
    game, left = t(words.PRESETS[table.rules.preset]), None
    if listed.deadline:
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
    state = dotted(state, f"#{table.id % 10_000:04}")  # the same people may have several
    return Choice(str(table.id), f"{WAITS} {label}" if listed.waits_on(user) else label, state)


def _bold_title(table: Table) -> str | None:
    return f"**{quoted(cleaned(table.title, SHORT_TITLE))}**" if table.title else None


def _owner_and_state(pen: Pen, table: Table) -> str:
    title = quoted(cleaned(table.title, SHORT_TITLE)) if table.title else None
    return dotted(title or pen.t("{name}'s table", name=pen.name(table.opener)), _game_and_state(pen, table))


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
