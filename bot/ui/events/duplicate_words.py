"""A daily deal's or a challenge's title, players and scores in words."""

from collections.abc import Sequence

from bot.events import duplicate
from bot.events.model import Event, Format
from bot.table.model import Person
from bot.table.names import SHORT_NAME, namesakes
from bot.table.setup import Level
from bot.ui.kit import words
from bot.ui.kit.pen import Pen, when
from bot.ui.kit.words import ROBOT


def title(pen: Pen, event: Event) -> str:
    if event.format is Format.DAILY:
        return day_title(pen, event.day)
    return "⚔️ " + pen.t("{name}'s challenge", name=pen.name(_shown(event, event.organiser)))


def day_title(pen: Pen, day: str) -> str:
    # Translators: {day} is a date in figures.
    return "📅 " + pen.t("Daily deal {day}", day=f"\u2066{day}\u2069")


def computer(pen: Pen, event: Event) -> str:
    name = pen.t("Expert computer") if event.setup.level is Level.EXPERT else pen.t("Normal computer")
    return f"{name}\u00a0{ROBOT}"


def names(pen: Pen, event: Event, entrants: Sequence[int]) -> list[str]:
    """The entrants' names, with a tag on any that look alike."""
    people = [next((_shown(event, it) for it in event.by_id[one].players), None) for one in entrants]
    tagged = namesakes(tuple(filter(None, people)), SHORT_NAME)
    return [pen.name(tagged.get(one.id, one)) if one else computer(pen, event) for one in people]


def _shown(event: Event, person: Person) -> Person:
    """Someone who is banned looks forgotten."""
    entrant = event.entrant_of(person.id)
    return Person(-abs(person.id), "") if entrant and entrant.withdrawn else person


def some_names(pen: Pen, event: Event, entrants: Sequence[int], most: int) -> str:
    shown, rest = words.listed(pen.t, names(pen, event, entrants[:most])), len(entrants) - most
    return pen.t("{names} and {n} more", names=shown, n=rest) if rest > 0 else shown


def percent(pen: Pen, share: float) -> str:
    return pen.t("{n}%", n=round(share))


def closing(pen: Pen, event: Event) -> str:
    if event.over:
        return pen.t(duplicate.CLOSED)
    return pen.t("These boards close {when}.", when=when(event.closes_at or 0))
