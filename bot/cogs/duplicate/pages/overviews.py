"""A player's overview of a daily deal or a challenge, and the list of those that they played."""

from collections.abc import Sequence
from functools import partial

from bot.cogs.duplicate.pages import posts, ranking
from bot.events import duplicate
from bot.events.model import Event
from bot.storage.stats.duplicate_history import PastBoards
from bot.ui.events import board_view, duplicate_words
from bot.ui.kit import ids
from bot.ui.kit.components import GOLD, Screen, Style, boxed, button, divider, rows
from bot.ui.kit.paging import newer_and_older, previous_and_next
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.words import dotted

LISTED = 5
WINNERS_NAMED = 3


def overview(
    pen: Pen,
    event: Event,
    user: int,
    page: int = 0,
    before: Event | None = None,
    next_at: float | None = None,
) -> Screen:
    """A player's results, and the standings once they have played every board.

    `before` is the previous day's event, and `next_at` is when the next day's opens.
    """
    t, entrant = pen.t, event.entrant_of(user)
    reader = entrant.id if entrant else 0
    shares = duplicate.shares_of(event, reader)
    own = [
        dotted(
            f"`{t.number(one.round)}` {board_view.outcome(pen, one.result)}",
            duplicate_words.percent(pen, shares[one.round]),
        )
        for one in duplicate.boards_of(event, reader)
        if one.result
    ]
    seen = [
        button(
            ids.of_duplicate(event.id, "board", number),
            t("Board {n}", "one fixed deal that everyone plays", n=number),
        )
        for number in sorted({one.round for one in event.fixtures})
        if duplicate.may_see(event, user, number)
    ]
    heading = f"### {duplicate_words.title(pen, event)}"
    if not duplicate.is_through(event, user):
        play = button(ids.of_duplicate(event.id, "play"), t("Play", "verb"), Style.GREEN)
        waiting = t("The standings open to you once you have played every board.")
        return boxed(
            [
                pen.text(heading, *own, waiting, duplicate_words.closing(pen, event)),
                *rows([play]),
                *rows(seen, 4),
            ]
        )
    ranked = ranking.standings(event)
    last = (len(ranked) - 1) // ranking.PAGE
    page = max(0, min(page, last))
    streak = duplicate.streak(event, reader)
    return boxed(
        [
            pen.text(
                heading,
                _place(pen, event, user),
                "🔥 " + t.plural("{n} day in a row", "{n} days in a row", streak) if streak else None,
                *(f"-# {line}" for line in own),
            ),
            *rows(seen, 4),
            divider(),
            pen.text(
                "**" + (t("Final standings") if event.over else t("Standings so far")) + "**",
                *ranking.standing_lines(pen, event, ranked[page * ranking.PAGE :][: ranking.PAGE], reader),
            ),
            *previous_and_next(t, page, last, partial(ids.of_duplicate, event.id, "standings")),
            divider(),
            pen.text(
                *_day_before(pen, before, user),
                t("The next boards come {when}.", when=when(next_at)) if next_at else None,
                None if next_at == event.closes_at else f"-# {duplicate_words.closing(pen, event)}",
                None if event.over else f"-# {t(ranking.ON_TRUST)}",
            ),
            *rows(
                [
                    button(ids.of_duplicate(event.id, "share"), t("Share", "verb"), Style.GREEN)
                    if own
                    else None,
                    button(ids.of_duplicate(before.id, "standings", 0), t("The day before"))
                    if before and before.entrant_of(user)
                    else None,
                ]
            ),
        ],
        GOLD,
    )


def line_to_copy(pen: Pen, event: Event, entrant: int) -> Screen:
    """A plain message, since a phone cannot copy text from components."""
    return Screen([], content=posts.share_line(pen, event, entrant))


def too_many(pen: Pen, running: Sequence[Event]) -> Screen:
    t = pen.t
    lines = [
        dotted(
            f"`{t.number(number)}` {duplicate_words.title(pen, event)}",
            duplicate_words.closing(pen, event),
        )
        for number, event in enumerate(running, 1)
    ]
    # Translators: A chat may have {n} challenges open.
    why = t(
        "You can have one challenge open, and a chat {n}. Play one of these, or wait until one closes.",
        n=duplicate.MOST_CHALLENGES,
    )
    plays = (
        button(ids.of_duplicate(event.id, "play"), dotted(t("Play", "verb"), t.number(number)), Style.GREEN)
        for number, event in enumerate(running, 1)
    )
    return pen.say("\n".join([why, *lines]), *plays)


def history(pen: Pen, found: Sequence[PastBoards], page: int, total: int) -> Screen:
    t, numbered = pen.t, list(enumerate(found, page * LISTED + 1))
    lines = [
        f"`{t.number(number)}` "
        + (
            duplicate_words.day_title(pen, one.day)
            if one.day
            else dotted(f"⚔️ {t('Challenge', 'noun: a contest on eight deals')}", when(one.opened_at, "D"))
        )
        for number, one in numbered
    ]
    paging = newer_and_older(t, "past:boards", page, LISTED, total)
    return boxed(
        [
            pen.text("### " + t("Daily deals and challenges"), *lines),
            *rows(
                button(ids.of_duplicate(one.event, "standings", 0), t.number(n), Style.BLUE)
                for n, one in numbered
            ),
            *rows([*paging, button(ids.of_page("past:list", 0), t("All matches"))]),
        ]
    )


def _place(pen: Pen, event: Event, user: int) -> str | None:
    if (entrant := event.entrant_of(user)) is None:
        return None
    row = next(row for row in ranking.standings(event) if row.entrant == entrant.id)
    # Translators: {rank} is a plain number.
    return pen.t(
        "You: **{share}**, place {rank} of {all}",
        share=duplicate_words.percent(pen, row.points),
        rank=row.rank,
        all=len(event.entrants),
    )


def _day_before(pen: Pen, event: Event | None, user: int) -> list[str | None]:
    if event is None or not (event.over and event.fixtures):
        return []
    best = [row for row in ranking.standings(event) if row.rank == 1]
    # Translators: Who won yesterday's daily deal.
    won = pen.t(
        "The day before, first with **{share}**: {names}",
        share=duplicate_words.percent(pen, best[0].points),
        names=duplicate_words.some_names(pen, event, [row.entrant for row in best], WINNERS_NAMED),
    )
    place = _place(pen, event, user)
    return [f"🏆 {won}", place and f"-# {place}"]
