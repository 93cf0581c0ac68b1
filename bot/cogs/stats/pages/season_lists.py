"""Each month's champions, the tournaments' winners and recent results."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from bot.cogs.stats.pages.leaderboard import COMPANY, posted_by
from bot.events.model import Event
from bot.locales.months import month_name
from bot.locales.voice import Voice
from bot.storage.stats.seasons import Cup, RecentResult, Season
from bot.table.model import Person, Table
from bot.table.place import Place
from bot.ui.events.wording import FORMATS
from bot.ui.kit import ids, words
from bot.ui.kit.champions import title_line
from bot.ui.kit.components import GOLD, Choice, Part, Screen, boxed, button, divider, menu, rows
from bot.ui.kit.pen import Pen, quoted, when
from bot.ui.kit.table_name import table_name
from bot.ui.kit.words import dotted
from bot.ui.table import ending_words

T = TypeVar("T")

PAGE = 5
CUPS = 3  # to a page, as each is read whole


@dataclass(frozen=True)
class Leaf(Generic[T]):
    """One page of a list."""

    items: Sequence[T]
    page: int = 0
    more: bool = False

    @staticmethod
    def of(whole: Sequence[T], page: int, size: int = PAGE) -> "Leaf[T]":
        page = min(page, max(0, len(whole) - 1) // size)
        return Leaf(whole[page * size : (page + 1) * size], page, len(whole) > (page + 1) * size)

    def paging(self, t: Voice, control: Callable[..., str]) -> list[Part]:
        newer = button(
            control(max(0, self.page - 1), "newer"), t("Newer", "page of a list"), enabled=self.page > 0
        )
        older = button(control(self.page + 1, "older"), t("Older", "page of a list"), enabled=self.more)
        return rows([newer, older] if self.page or self.more else [])


def months(pen: Pen, leaf: Leaf[Season], *, may_post: bool) -> Screen:
    t = pen.t
    leaderboards = [
        Choice(f"{int(one.computers)}:{one.month}", month_name(t, one.month)) for one in leaf.items
    ]
    post = button(ids.of_page("stats:post-months", leaf.page), t("Post to channel"))
    return boxed(
        [
            _months(pen, leaf.items),
            # Translators: A board here is a leaderboard.
            menu(ids.of_page("stats:month"), t("Open a month's board"), leaderboards)
            if leaderboards
            else None,
            *leaf.paging(t, partial(ids.of_page, "stats:months")),
            *rows([button(ids.of_page("stats:cups", 0), t("Tournament winners")), _back(t)]),
            *rows([post if may_post and leaderboards else None]),
        ],
        GOLD,
    )


def posted_months(pen: Pen, leaf: Leaf[Season], by: Person) -> Screen:
    return boxed([_months(pen, leaf.items), posted_by(pen, by), *rows([_back(pen.t)])], GOLD)


def cups(pen: Pen, leaf: Leaf[Cup], sees: Callable[[Event], bool], *, may_post: bool) -> Screen:
    t = pen.t
    post = button(ids.of_page("stats:post-cups", leaf.page), t("Post to channel"))
    return boxed(
        [
            _cups(pen, leaf.items, sees),
            *leaf.paging(t, partial(ids.of_page, "stats:cups")),
            *rows([button(ids.of_page("stats:months", 0), t("Monthly champions")), _back(t)]),
            *rows([post if may_post and leaf.items else None]),
        ],
        GOLD,
    )


def posted_cups(pen: Pen, leaf: Leaf[Cup], place: Place, by: Person) -> Screen:
    text = _cups(pen, leaf.items, lambda event: event.place.channel == place.channel)
    return boxed([text, posted_by(pen, by), *rows([_back(pen.t)])], GOLD)


def recent(pen: Pen, leaf: Leaf[RecentResult], place: Place, replayable: Callable[[Table], bool]) -> Screen:
    t, results, choices = pen.t, [], []
    for number, (table, score, channel) in enumerate(leaf.items, leaf.page * PAGE + 1):
        game, first = t(words.PRESETS[table.rules.preset]), table.winner or 0
        won = words.listed(t, (words.team(pen, table, side) for side in table.winners))
        lost = (side for side in range(table.rules.sides) if side not in table.winners)
        points = words.tally(t, words.winner_first(score, first)) if any(score) else None
        elsewhere = f"<#{channel}>" if channel not in (None, place.channel) else None
        text = pen.text(
            f"`{t.number(number)}` 🏆 **{won}**",
            # Translators: Under the winners of a match.
            t("against {names}", names=words.listed(t, (words.team(pen, table, side) for side in lost))),
            "-# "
            + dotted(points, game, when(table.end.at or 0), elsewhere, ending_words.given_up(pen, table)),
            "-# " + table_name(pen, table),
        )
        results += [divider(), text]
        if replayable(table):
            label = words.listed(t, filter(None, (t.number(number), game, points)))
            choices.append(Choice(str(table.id), label, table_name(pen, table)))
    return boxed(
        [
            pen.text("### " + t("Recent results")),
            *(results or [pen.text(t("No results to show here yet. Play a match with `/hokm new`."))]),
            menu(ids.of_page("stats:replay"), t("Replay a match"), choices) if choices else None,
            *leaf.paging(t, partial(ids.of_page, "stats:recent")),
            *rows([_back(t)]),
        ],
        GOLD,
    )


def _back(t: Voice) -> Part:
    return button(ids.of_page("stats:open"), t("Leaderboard"))


def _months(pen: Pen, seasons: Sequence[Season]) -> Part:
    t, lines = pen.t, []
    for one in seasons:
        company = t(COMPANY[True]) if one.computers else None
        lines += [
            # Translators: Beside a month that has not ended.
            dotted(f"**{month_name(t, one.month)}**", None if one.closed else t("leading so far"), company),
            title_line(pen, "🥇", one.player) or t("No winner"),
            title_line(pen, "🤝", one.pair),
        ]
    key = "-# " + t("🥇 has the month's most wins, and 🤝 the most as partners.")
    empty = t("No results to show here yet. Play a match with `/hokm new`.")
    return pen.text("### 🏆 " + t("Monthly champions"), *([*lines, key] if lines else [empty]))


def _cups(pen: Pen, held: Sequence[Cup], sees: Callable[[Event], bool]) -> Part:
    """The tournaments' winners. A tournament's name is shown only to those who can see its channel."""
    t, lines = pen.t, []
    for event, title, in_doubt in held:
        kind = t(FORMATS[event.format])
        name = quoted(event.name) if event.name and sees(event) else None
        entrants = t.plural("{n} entrant", "{n} entrants", len(event.entrants))
        lines += [
            f"**{name or kind}**",
            title_line(pen, "🥇", title) or t("No winner"),
            "-# " + dotted(name and kind, entrants, when(event.ended_at or 0, "D")),
            "-# ⚠️ " + t("One of those wins was later voided.") if in_doubt else None,
        ]
    empty = t("No tournament has finished here yet. A moderator opens one with `/hokm tournament`.")
    return pen.text("### 🏆 " + t("Tournament winners"), *(lines or [empty]))
