"""The rules of a tournament that repeats. Each edition is an event of its own."""

from dataclasses import replace

from bot.events.model import Deed, Event, Series
from bot.locales.voice import N_
from bot.table.model import Person
from bot.table.refusal import Refusal

DAYS = {"daily": 1, "weekly": 7}
MOST_EMPTY = 3


def goes_on(event: Event) -> bool:
    """Whether another edition is still to be opened after this one."""
    return event.series is not None and not event.series.stopped and event.series.next_at is None


def empty_editions(event: Event) -> int:
    """How many in a row nobody entered, once this one is over. One that a person called off is not counted."""
    assert event.series is not None
    if event.entrants:
        return 0
    return event.series.empty + (not any(one.deed is Deed.CALLED_OFF and one.by for one in event.news))


def next_edition(event: Event, now: float, number: int, series: Series, starts_at: float) -> Event:
    return Event(
        number,
        event.format,
        event.place,
        event.organiser,
        event.choices,
        now,
        name=event.name,
        language=event.language,
        rounds=event.rounds,
        round_days=event.round_days,
        starts_at=starts_at,
        series=replace(series, empty=empty_editions(event)),
    )


def handed_on(event: Event, next_at: float | None) -> Event:
    assert event.series is not None
    return replace(event, series=replace(event.series, next_at=next_at))


def stop(event: Event, now: float, by: Person | None) -> Event:
    """Makes this edition the last, and announces that. With no `by`, nobody has been entering."""
    if not goes_on(event):
        raise Refusal(N_("Only the latest tournament of a series that still repeats can stop it."))
    return stopped(event).telling(Deed.STOPPED_REPEATING, now, by)


def stopped(event: Event) -> Event:
    return replace(event, series=replace(event.series, stopped=True)) if event.series else event
