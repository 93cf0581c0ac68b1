"""The welcome, and the page of `/hokm help`."""

from typing import NamedTuple

from bot.hosting.status import Report
from bot.locales.voice import DEFAULT, Voice, voice
from bot.table.place import Chat, Place
from bot.ui.kit import ids
from bot.ui.kit.components import Part, Screen, Style, boxed, button, divider, rows
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.words import dotted


class Reader(NamedTuple):
    """Where help was asked for, whether by someone with Manage Server, and that server's home."""

    place: Place
    manager: bool
    home: int | None


def welcome_screen(language: str | None) -> Screen:
    """In the server's `language`, or English, and always in Persian, which Discord cannot report."""
    first, persian = Pen(voice(language or DEFAULT)), Pen(voice("fa"))
    return boxed(
        [
            _greeting(first),
            divider(),
            _greeting(persian),
            *rows(
                [
                    button(ids.of_page("setup", ""), first.t("Set up"), Style.GREEN),
                    button(ids.of_page("setup", "fa"), persian.t("Set up"), Style.GREEN),
                    button(ids.of_page("language", ""), "🌐 " + first.t("Language")),
                ]
            ),
        ]
    )


def _greeting(pen: Pen) -> Part:
    t = pen.t
    return pen.text(
        "### " + t("Hokm is here"),
        t(
            "Admins: **Set up** picks the language, the time zone and a channel where one press starts a game."
        ),
        "-# " + t("Anyone can play already. Start with `/hokm help`."),
    )


def help_screen(pen: Pen, reader: Reader, report: Report | None = None) -> Screen:
    """`report` is for the bot's owner."""
    t, place = pen.t, reader.place
    in_server = place.chat is Chat.SERVER
    may_set_up = reader.manager and in_server and not place.tokens_only
    home = reader.home if reader.home != place.channel else None
    return boxed(
        [
            pen.text("### " + t("Play Hokm")),
            *rows(
                [
                    button(ids.of_page("home:play"), t("Play", "verb"), Style.GREEN),
                    button(ids.of_page("home:daily"), t("Daily deal")),
                    button(ids.of_page("home:learn"), t("Learn")),
                    button(ids.of_page("home:leaderboard"), t("Leaderboard")),
                ],
                2,
            ),
            pen.text(
                t("The tables here gather in {channel}.", channel=f"\u2068<#{home}>\u2069") if home else None,
                t("`/hokm new` opens a table for friends"),
                t("`/hokm hand` brings your cards back"),
                t("`/hokm rules` explains the game"),
                t("`/hokm history` replays your matches"),
                t("`/hokm puzzle` tests your play"),
                t("`/hokm tournament` holds a cup") if place.chat is not Chat.BOT_DM else None,
                t("`/hokm settings` sets the house rules") if reader.manager or not in_server else None,
                "-# " + t("Type / for the rest. `/hokm forget` deletes your data."),
            ),
            *rows(
                [
                    pen.language_button(ids.of_page("language", "")),
                    button(ids.of_page("setup", ""), t("Set up"), Style.BLUE) if may_set_up else None,
                ]
            ),
            *([divider(), _for_owner(pen, report)] if report else []),
        ]
    )


def _for_owner(pen: Pen, report: Report) -> Part:
    t = pen.t
    tables = (
        t("The database does not answer")
        if report.tables is None
        else t.plural("{n} open table", "{n} open tables", report.tables)
    )
    if report.last_backup is not None:
        backup = t("Last backup {when}", when=when(report.last_backup))
    else:
        backup = t("No backup yet") if report.makes_backups else t("The bot makes no backups")
    return pen.text(
        "-# " + dotted(t("Version {version}", version=f"`{report.version}`"), _uptime(t, report.running_for)),
        "-# " + dotted(tables, backup),
    )


def _uptime(t: Voice, seconds: float) -> str:
    hours, minutes = divmod(int(seconds // 60), 60)
    if hours >= 48:
        return t("Up for {n} days", n=hours // 24)
    return t("Up for {hours} h {minutes} min", hours=hours, minutes=minutes)
