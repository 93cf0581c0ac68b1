"""A tournament in full, a private page at a time."""

from functools import partial
from typing import NamedTuple

from bot.art.bracket import MOST_TIES
from bot.cogs.tournaments.pages import drawings
from bot.cogs.tournaments.pages.public_message import ENTRIES
from bot.events.formats import TOURNAMENTS
from bot.events.model import Event, Format, Stage
from bot.ui.events.display import Drawing
from bot.ui.events.wording import Wording
from bot.ui.kit import ids
from bot.ui.kit.components import Choice, File, Screen, boxed, button, download, menu, rows
from bot.ui.kit.paging import Page

STANDINGS, TABS = 0, 24


class ListPosition(NamedTuple):
    round: int  # or STANDINGS
    page: int


def own_spot(event: Event, user: int, number: int | None = None) -> ListPosition:
    """The page on which the user appears, in round `number` or by default the newest."""
    if number is None:
        number = STANDINGS if event.over and event.format is not Format.KNOCKOUT else event.round
    lines: list[tuple[int, ...]]
    if not event.fixtures:
        lines, size = [(one.id,) for one in event.entrants], ENTRIES
    elif number == STANDINGS:
        lines, size = [(row.entrant,) for row in TOURNAMENTS[event.format].standings(event)], drawings.RUNGS
    else:
        lines, size = [one.sides for one in event.in_round(number)], MOST_TIES
    own = event.entrant_of(user)
    return ListPosition(
        number, next((n for n, sides in enumerate(lines) if own and own.id in sides), 0) // size
    )


def page(w: Wording, spot: ListPosition) -> tuple[Screen, Drawing | None]:
    t, event, of_event = w.t, w.event, partial(ids.of_event, w.event.id)
    number, drawing = min(spot.round, event.round), None
    knockout = event.format is Format.KNOCKOUT
    if not event.fixtures:
        heading, shown = (
            t("Entrants"),
            Page([f"- {w.entry(one)}" for one in event.entrants], ENTRIES, spot.page),
        )
    elif number == STANDINGS:
        standings = [w.standing(row, tie_breaks=True) for row in TOURNAMENTS[event.format].standings(event)]
        heading, shown = t("Standings"), Page(standings, drawings.RUNGS, spot.page)
        drawing = None if knockout else drawings.of_standings(w, shown.number)
    else:
        matches = [w.match(one) if one.sides else "" for one in event.in_round(number)]
        heading, shown = w.round(number), Page(matches, MOST_TIES, spot.page)
        drawing = drawings.of_bracket(w, number, shown.number) if knockout else None
    first = (
        max(1, min(number - TABS // 2, event.round - TABS + 1)) if number else max(1, event.round - TABS + 1)
    )
    tabs = [
        Choice(str(one), w.round(one) if one else t("Standings"), chosen=one == number)
        for one in (STANDINGS, *range(first, min(first + TABS, event.round + 1)))
    ]
    ties = w.tie_breaks() if event.fixtures and number == STANDINGS else None
    mine = w.my_table() if event.undecided else None
    screen = boxed(
        [
            w.pen.text(f"### {heading}", f"-# {w.title}"),
            w.pen.text(*(shown.items if any(shown.items) else [t("Nobody is here.")]), ties, shown.label(t)),
            *shown.turners(t, partial(of_event, "page", number)),
            menu(of_event("round"), t("Standings"), tabs) if event.fixtures else None,
            *rows([mine, button(of_event("csv"), t("Export CSV")) if event.fixtures else None]),
        ]
    )
    return screen, drawing


def spreadsheet(w: Wording, data: bytes) -> Screen:
    name, event = f"tournament-{w.event.id}.csv", w.event
    about = w.t("The final standings.") if event.stage is Stage.FINISHED else w.t("The standings so far.")
    return Screen([w.pen.text(about), download(name)], file=File(name, data))
