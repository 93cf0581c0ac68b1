"""One player's rating and figures."""

from collections.abc import Sequence

from bot.cogs.stats.pages.choice import LeaderboardChoice
from bot.cogs.stats.pages.leaderboard import COMPANY, HOKM, figure_lines
from bot.engine.rules import Rules
from bot.storage.stats.leaderboards import Profile
from bot.storage.stats.ratings import PROVISIONAL_UNTIL
from bot.storage.stats.reviews import Accuracy
from bot.table.model import Person
from bot.table.names import WHOLE_NAME
from bot.table.results.together import Together
from bot.ui.kit import together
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
from bot.ui.kit.words import dotted, listed


def profile_screen(
    pen: Pen,
    person: Person,
    profile: Profile,
    chart: bytes | None,
    back: LeaderboardChoice,
    worded_as: Rules = HOKM,
    record: Together | None = None,
    trend: Sequence[Accuracy] = (),
) -> Screen:
    """`record` is the reader's with that person."""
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
    if record and (met := together.with_other(pen, person, record)):
        lines.append(f"{together.MARK} {met}")
    lines += _accuracy_lines(pen, trend)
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


def _accuracy_lines(pen: Pen, trend: Sequence[Accuracy]) -> list[str]:
    """The later half of the reviewed matches, and its change from the earlier half."""
    if not trend:
        return []
    t, half = pen.t, len(trend) // 2
    now = _mean(trend[half:])
    change = now - _mean(trend[:half]) if half else 0
    arrow = f" {'▲' if change > 0 else '▼'}{t.number(abs(change))}" if change else ""
    each = listed(t, (t.number(one.percent) for one in trend))
    return [
        "🎯 **" + t("Accuracy {n}%", n=now) + f"**{arrow}",
        "-# " + t("Reviewed matches, oldest first: {figures}", figures=each),
    ]


def _mean(matches: Sequence[Accuracy]) -> int:
    """A match that was given up after a few moves counts for little."""
    return round(sum(one.percent * one.decisions for one in matches) / sum(one.decisions for one in matches))
