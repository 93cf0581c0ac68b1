"""Reads the numbers in a tournament's button ids, and what was picked in its menus."""

from bot.locales.voice import N_
from bot.routing.context import Context
from bot.routing.routes import number, read
from bot.table.model import Person
from bot.table.refusal import Refusal


def numbers(text: str, count: int) -> list[int]:
    if len(found := text.split(":")) != count:
        raise ValueError(text)
    return list(map(number, found))


def picked_number(context: Context) -> int:
    return read(int, context.request.value)


def picked_person(context: Context) -> Person:
    if not (picked := context.request.picked) or picked[0].bot:
        raise Refusal(N_("Pick a person, not a bot."))
    return picked[0].person
