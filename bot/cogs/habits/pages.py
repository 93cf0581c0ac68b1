"""The daily and the monthly post. Neither mentions anyone."""

from collections.abc import Sequence
from datetime import date

from bot.events.model import Event, Standing
from bot.locales.months import month_name
from bot.storage.stats.seasons import Season, Title
from bot.ui.events import duplicate_words
from bot.ui.kit import champions, ids
from bot.ui.kit.components import GOLD, Screen, Style, boxed, button, rows
from bot.ui.kit.pen import Pen

WINNERS_NAMED = 3


def day(pen: Pen, today: date, before: Event | None, best: Sequence[Standing]) -> Screen:
    """`best` are the winners of `before`, which is yesterday's daily deal and has closed."""
    t, won = pen.t, None
    if before and best:
        # Translators: Who won yesterday's daily deal.
        won = "🏆 " + t(
            "Yesterday's best, with **{share}**: {names}",
            share=duplicate_words.percent(pen, best[0].points),
            names=duplicate_words.some_names(pen, before, [row.entrant for row in best], WINNERS_NAMED),
        )
    text = pen.text(
        "### " + duplicate_words.day_title(pen, today.isoformat()),
        won,
        t("Everyone here gets the same four deals today. Play them whenever you like."),
    )
    return boxed([text, *rows([button(ids.of_page("home:daily"), t("Play", "verb"), Style.GREEN)])])


def month(pen: Pen, season: Season) -> Screen:
    t = pen.t
    text = pen.text(
        "### 🏆 " + t("Champions of {month}", month=month_name(t, season.month)),
        _title(pen, "🥇", season.player),
        _title(pen, "🤝", season.pair),
        "-# " + t("🥇 has the month's most wins, and 🤝 the most as partners.") if season.pair else None,
    )
    return boxed([text, *rows([button(ids.of_page("stats:open"), t("Leaderboard"))])], GOLD)


def _title(pen: Pen, mark: str, title: Title | None) -> str | None:
    return champions.title_line(pen, mark, title) if title and title.people else None
