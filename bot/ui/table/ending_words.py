"""How a table ended, or how it may end early, in words."""

from bot.table.model import Ending, Table
from bot.table.play.absence import opponents, outlasted
from bot.table.slow.pause import overstayed
from bot.table.snapshot import Snapshot
from bot.ui.kit import words
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import player
from bot.ui.table import tempo_lines


def stayed_away(pen: Pen, table: Table, seat: int) -> str | None:
    """Which opponents of that seat missed their deadlines at a slow table, or None if they simply left."""
    if table.tempo.covers:
        return None
    t, late, missing = pen.t, list[str](), list[str]()
    for number in opponents(table, seat):
        if (one := table.seats[number]).overdue and one.occupant:
            (late if overstayed(table, number) else missing).append(pen.name(one.occupant))
    reasons = (
        t("Not back when the pause ended: {names}.", names=words.listed(t, late)) if late else None,
        t("Missed two moves in a row: {names}.", names=words.listed(t, missing)) if missing else None,
    )
    return " ".join(filter(None, reasons)) or None


def win_offer(pen: Pen, table: Table, seat: int | None = None) -> str:
    """Tells a player that they may take the win, and why."""
    if seat is None:
        seat = next((n for n in range(len(table.seats)) if outlasted(table, n)), 0)
    if why := stayed_away(pen, table, seat):
        return f"{why} " + pen.t("You may take the win, or play on.")
    return pen.t("Every opponent has gone, so you may take the win.")


def given_up(pen: Pen, table: Table) -> str | None:
    """How a match that has a winner ended early."""
    t, name = pen.t, table.end.by and pen.name(table.end.by)
    if table.ending is Ending.FORFEITED:
        if why := stayed_away(pen, table, table.rules.seats_of(table.winner or 0)[0]):
            return t("{name} took the win.", name=name) + f" {why}"
        return t("{name} took the win, as every opponent had gone.", name=name)
    if table.ending is Ending.CONCEDED:
        return t("{name} conceded.", name=name) if name else t("The match was conceded.")
    return None


def closing(pen: Pen, snapshot: Snapshot) -> str:
    """Why the table is over."""
    t, table = pen.t, snapshot.table
    if snapshot.void:
        return "🚫 " + t("This result is void, and no longer counts")
    if table.end.level_with_winner is not None:
        one, other = (words.team(pen, table, side) for side in table.winners)
        return "🏆 " + t("{one} and {other} share the win", one=one, other=other)
    if table.winner is not None:
        team, n = words.team(pen, table, table.winner), len(table.rules.seats_of(table.winner))
        if table.ending is not Ending.PLAYED:
            # Translators: The forms are for one player and for partners.
            return "🏆 " + t.plural("{team} won the match", "{team} won the match", n, team=team)
        score = words.tally(t, words.winner_first(snapshot.view(None).score, table.winner))
        # Translators: The forms are for one player and for partners. {score} is such as 7–3.
        return "🏆 " + t.plural(
            "{team} won the match {score}", "{team} won the match {score}", n, team=team, score=score
        )
    if table.ending is Ending.EXPIRED and table.waited_for is not None:
        return t(
            "This table expired while waiting for {name}, whose loss it is",
            name=player(pen, table, table.waited_for),
        )
    if table.ending is Ending.EXPIRED and table.start.rated and snapshot.abandoners:
        names = words.listed(t, (pen.name(table.named[user]) for user in sorted(snapshot.abandoners)[:4]))
        return t(tempo_lines.of(table).expired_as_loss, names=names)
    if table.end.by:
        return t("{name} closed this table", name=pen.name(table.end.by))
    if table.ending is Ending.EXPIRED:
        return (
            t("This table expired: nobody played on")
            if table.start.at
            else t("This lobby expired: nobody started it")
        )
    if table.ending is Ending.LAPSED:
        return t("No result: nobody came back from the pause")
    if table.ending is Ending.OVERTAKEN:
        return t("The event has closed this table")
    if table.ending is Ending.REMOVED:
        return t("This table closed: the bot was removed from its server")
    return (
        t("The players cancelled this match") if table.start.at else t("This lobby closed: its players left")
    )
