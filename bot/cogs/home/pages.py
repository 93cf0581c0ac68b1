"""The home's panel, and the messages of Ping me."""

from collections.abc import Sequence

from bot.delivery.home.subject import HomeDisplay, Overview
from bot.events.model import Event, Stage
from bot.table.model import Table
from bot.table.names import cleaned, told_apart
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Part, Screen, Style, boxed, button, divider, row
from bot.ui.kit.pen import Pen, quoted, when
from bot.ui.kit.table_name import SHORT_TITLE, name_and_title, table_name
from bot.ui.kit.words import dotted

# The most lines of each list, so that the panel fits a phone's screen and Discord's 4,000 characters.
MOST_LOBBIES, MOST_MATCHES, MOST_TOURNAMENTS = 3, 5, 3
NAME = 12  # characters


def panel(pen: Pen, overview: Overview) -> Screen:
    """The buttons come last, where a chat opens and a thumb rests."""
    t = pen.t
    lobbies = sorted(
        (one for one in overview.tables if _is_gathering(one[0])),
        key=lambda one: (one[0].tempo.sleeps, not _free(one[0]), _free(one[0]), one[0].opened_at),
    )
    matches = sorted(
        (one for one in overview.tables if not _is_gathering(one[0])),
        key=lambda one: (one[0].tempo.sleeps, -(one[0].start.at or 0), one[0].id),
    )
    tournaments = sorted(
        overview.tournaments,
        key=lambda one: (not one[0].taking_entries, one[0].starts_at or one[0].opened_at),
    )
    waiting = [_lobby(pen, *one) for one in lobbies[:MOST_LOBBIES]]
    playing = [_match(pen, *one) for one in matches[:MOST_MATCHES]]
    coming = [_tournament(pen, *one) for one in tournaments[:MOST_TOURNAMENTS]]
    unlisted = len(overview.tables) - len(waiting) - len(playing)
    play = button(ids.of_page("home:play"), t("Play", "verb"), Style.GREEN)
    return boxed(
        [
            pen.text("## " + t("The card room")),
            _list(pen, t("Waiting to play"), waiting)
            or pen.text(t("Nobody is waiting. **Play** opens a table, and others can join you.")),
            _list(pen, t("Tables in play"), playing),
            pen.text("-# " + t("{n} more in `/hokm tables`", n=unlisted)) if unlisted else None,
            _list(pen, t("Tournaments"), coming, len(tournaments) - len(coming)),
            divider(),
            row(
                [
                    play,
                    button(ids.of_page("home:ping"), t("Ping me")),
                    button(ids.of_page("home:learn"), t("Learn")),
                ]
            ),
            row(
                [
                    button(ids.of_page("home:daily"), t("Daily deal")),
                    button(ids.of_page("home:leaderboard"), t("Leaderboard")),
                ]
            ),
        ]
    )


def call(pen: Pen, table: Table, users: Sequence[int]) -> Screen:
    """A plain message, so that a phone's notification shows its words."""
    mentions = " ".join(f"<@{user}>" for user in users)
    said = pen.text(_lacks_one(pen, table))["content"]
    return Screen([row([_sit_down(pen, table)])], ping=tuple(users), content=f"{said}\n{mentions}")


def seat_offer(pen: Pen, table: Table) -> Screen:
    return pen.say(_lacks_one(pen, table), _sit_down(pen, table))


def will_ping(pen: Pen, until: float) -> Screen:
    return pen.say(
        pen.t(
            "I will ping you here, once, if a table lacks one player before {time}.", time=when(until, "t")
        ),
        button(ids.of_page("home:unping"), pen.t("Do not ping me")),
    )


DISPLAY = HomeDisplay(panel, call)


def _list(pen: Pen, heading: str, lines: list[str], more: int = 0) -> Part | None:
    rest = "-# " + pen.t("{n} more", n=more) if more else None
    return pen.text(f"**{heading}**", *lines, rest) if lines else None


def _lobby(pen: Pen, table: Table, url: str | None) -> str:
    t, free = pen.t, _free(table)
    seats = t.plural("{n} free seat", "{n} free seats", free) if free else None
    if url:
        seats = f"[{seats or t('Watch')}]({url})"
    who = _people(pen, table) or name_and_title(pen, table)
    clock = t(words.CLOCKS[table.setup.clock]) if table.tempo.sleeps else None
    return f"🪑 {who}\n-# " + dotted(t(words.PRESETS[table.rules.preset]), clock, seats)


def _match(pen: Pen, table: Table, url: str | None) -> str:
    line = dotted(table_name(pen, table), f"[{pen.t('Watch')}]({url})" if url else None)
    return f"{line}\n-# {people}" if (people := _people(pen, table)) else line


def _tournament(pen: Pen, event: Event, url: str) -> str:
    t = pen.t
    name = quoted(cleaned(event.name, SHORT_TITLE)) if event.name else t("Tournament")
    starts = when(event.starts_at) if event.starts_at and event.taking_entries else None
    action = {
        Stage.ENTERING: t("Enter", "join a tournament"),
        Stage.CHECKING_IN: t("Check in", "verb: confirm that one has come"),
    }.get(event.stage) or t("Watch")
    repeats = None
    if event.series and not event.series.stopped:
        repeats = t("It repeats every day.") if event.series.days == 1 else t("It repeats every week.")
    line, details = dotted(f"🏆 {name}", f"[{action}]({url})"), dotted(starts, repeats)
    return f"{line}\n-# {details}" if details else line


def _people(pen: Pen, table: Table) -> str:
    seats = told_apart(table).seats
    return words.listed(pen.t, (pen.name(seat.occupant, NAME) for seat in seats if seat.occupant))


def _is_gathering(table: Table) -> bool:
    """A tournament's lobby has no seat for a reader, so it is listed with the matches."""
    return table.in_lobby and table.kind.admits_strangers


def _free(table: Table) -> int:
    return sum(not (seat.person or seat.held_for) for seat in table.seats)


def _lacks_one(pen: Pen, table: Table) -> str:
    game = pen.t(words.PRESETS[table.rules.preset])
    return pen.t("{table} lacks one player for {game}.", table=table_name(pen, table), game=game)


def _sit_down(pen: Pen, table: Table) -> Part:
    return button(ids.of(Snapshot(table), "accept"), pen.t("Sit down"), Style.GREEN)
