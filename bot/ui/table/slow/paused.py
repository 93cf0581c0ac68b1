"""An agreed pause, and the time on the daily clock that follows it."""

from functools import partial

from bot.table.clocks import Due
from bot.table.model import Table
from bot.table.setup import Clock
from bot.table.slow import pause
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Screen, Style, button, rows
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.table_name import table_name


def regathering(table: Table) -> bool:
    """Whether a live table is on the daily clock, until its players are there at once."""
    return table.paused_at is not None and not table.paused and table.setup.clock is not Clock.DAILY


def lines(pen: Pen, snapshot: Snapshot, seat: int | None = None) -> list[str | None]:
    """Who is not back yet, and what happens if they stay away."""
    t, table = pen.t, snapshot.table
    awaited, name = pause.awaited(table), partial(words.player, pen, table)
    names = [t("you", "first in a list of names")] * (seat in awaited) + [
        name(other) for other in awaited if other != seat
    ]
    if (ends := snapshot.due.get(Due.PAUSE_ENDS)) is None:
        term = None
    elif pause.anyone_back(table):
        term = t(
            "The pause ends {when}. A side that is back may then take the win from one that is not.",
            when=when(ends),
        )
    elif len(table.occupants) == 1:
        term = t("The table closes {when}, with no result.", when=when(ends))
    else:
        term = t(
            "The pause ends {when}. A side that is back may then take the win. If nobody is, there is no result.",
            when=when(ends),
        )
    return [t("Not back yet: {names}", names=words.listed(t, names)), term and f"-# {term}"]


def back_button(pen: Pen, snapshot: Snapshot, seat: int | None = None) -> Part | None:
    """I'm back or I'm here, for that seat's view or with no seat for the public table."""
    table = snapshot.table
    if table.on_pause and (seat is None or seat in pause.awaited(table)):
        return button(ids.of(snapshot, "back"), pen.t("I'm back"), Style.GREEN)
    return button(ids.of(snapshot, "back"), pen.t("I'm here")) if regathering(table) else None


def daily_clock_line(pen: Pen, table: Table) -> str | None:
    if not regathering(table):
        return None
    if pause.win_is_open(table):
        # Translators: One line of about 46 letters.
        return pen.t("Daily clock while a side may take the win")
    return pen.t("Daily clock until all tap **I'm here** together")


def after_showing_up(pen: Pen, table: Table, now: float) -> str | None:
    """Tells a player who pressed I'm here why the daily clock is still in force."""
    t = pen.t
    if not regathering(table):
        return None
    if pause.win_is_open(table):
        return daily_clock_line(pen, table)
    seen = {n: seat.back_at or 0 for n, seat in enumerate(table.seats) if seat.present}
    lately = {n: at for n, at in seen.items() if at >= now - pause.TOGETHER}
    if missing := [words.player(pen, table, n) for n in seen if n not in lately]:
        until = when(min(lately.values(), default=now) + pause.TOGETHER, "t")
        # Translators: The forms are for one person and for more.
        return t.plural(
            "For the usual clock, {names} must tap **I'm here** by {time}.",
            "For the usual clock, {names} must tap **I'm here** by {time}.",
            len(missing),
            names=words.listed(t, missing),
            time=until,
        )
    if pause.over(table, now):
        return t("The daily clock stays while one of you plays at another table here.")
    return None


def alert(pen: Pen, snapshot: Snapshot, user: int) -> Screen:
    """Calls an absent player back, once another player has returned."""
    t, table = pen.t, snapshot.table
    back = [seat.occupant for seat in table.seats if seat.occupant and seat.back_at is not None]
    line = t(
        "{name}, your paused match is waiting for you. Back already: {names}.",
        name=f"\u2068<@{user}>\u2069",
        names=words.listed(t, map(pen.name, back)),
    )
    if Due.PAUSE_ENDS in snapshot.due:
        line += " " + t("The pause ends {when}.", when=when(snapshot.due[Due.PAUSE_ENDS]))
    text = pen.text(line, "-# " + table_name(pen, table))
    return Screen(rows([back_button(pen, snapshot)]), ping=user, content=text["content"])
