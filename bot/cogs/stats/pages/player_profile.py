"""One player's rating and figures."""

from bot.cogs.stats.pages.choice import LeaderboardChoice
from bot.cogs.stats.pages.leaderboard import COMPANY, HOKM, figure_lines
from bot.engine.rules import Rules
from bot.storage.stats.leaderboards import Profile
from bot.storage.stats.ratings import PROVISIONAL_UNTIL
from bot.table.model import Person
from bot.table.names import WHOLE_NAME
from bot.ui.kit.components import (
    GOLD,
    File,
    Screen,
    boxed,
    button,
    divider,
    picture,
    rows,
)
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import dotted


def profile_screen(
    pen: Pen,
    person: Person,
    profile: Profile,
    chart: bytes | None,
    back: LeaderboardChoice,
    worded_as: Rules = HOKM,
) -> Screen:
    t = pen.t
    lines = [f"### {pen.name(person, WHOLE_NAME)}"]
    if profile.rating is not None:
        rated = t.plural("{n} rated match", "{n} rated matches", profile.rated)
        provisional = t("provisional", "a rating") if profile.rated < PROVISIONAL_UNTIL else None
        lines.append("📈 " + dotted(t("Rating **{n}**", n=profile.rating), rated, provisional))
    if profile.last_wins:
        lines.append(
            t(
                "Last results, oldest first: {marks}",
                marks="".join("✅" if won else "❌" for won in profile.last_wins),
            )
        )
    else:
        lines.append(t("No finished matches here yet."))
    totals = [
        part
        for computers, figures in sorted(profile.totals.items())
        for part in (
            divider(),
            pen.text(f"**{t(COMPANY[computers])}**", *figure_lines(pen, worded_as, *figures)),
        )
    ]
    file = File("rating.png", chart) if chart else None
    drawn = file and picture(
        file.name,
        t("A chart of the rating, from {first} to {last}.", first=profile.chart[0], last=profile.chart[-1]),
    )
    return boxed(
        [pen.text(*lines), drawn, *totals, *rows([button(back.id("stats:back"), t("Leaderboard"))])],
        GOLD,
        file,
    )
