"""The ids of buttons and menus. A table's is `hokm:TABLE:STEP:ACTION`. Messages already sent depend on them."""

import re
from typing import NamedTuple

from bot.table.model import Table
from bot.table.place import Place
from bot.table.snapshot import Snapshot

_FORM = re.compile(r"hokm:([0-9]{1,18}):([0-9]{1,9}):(.+)")
_EVENT_FORM = re.compile(r"hokm-event:([0-9]{1,18}):(.+)")

PANEL_MARK = (
    1000  # the `id` of a panel's first component. Discord numbers the others from 1, and there are 40
)


class ButtonId(NamedTuple):
    table: int
    step: int
    action: str


def of(snapshot: Snapshot, verb: str, *arguments: object) -> str:
    """For the handler that has `@table_button(verb)`."""
    return of_move(snapshot, of_page(verb, *arguments) if arguments else verb)


def of_move(snapshot: Snapshot, move: str) -> str:
    return f"hokm:{snapshot.table.id}:{snapshot.step}:{move}"


def of_page(name: str, *arguments: object) -> str:
    """For the handler that has `@page_button(name)`."""
    return ":".join(map(str, (name, *arguments)))


def of_event(event: int, verb: str, *arguments: object) -> str:
    """For the handler that has `@tournament_button(verb)`."""
    return f"hokm-event:{event}:{of_page(verb, *arguments)}"


def of_duplicate(event: int, verb: str, *arguments: object) -> str:
    """For the handler that has `@duplicate_button(verb)`."""
    return of_event(event, verb, *arguments)


def of_ended(table: int, verb: str) -> str:
    """For an `@table_button(verb)` of a table whose steps no longer matter."""
    return f"hokm:{table}:0:{verb}"


def parse_event(custom_id: str) -> tuple[int, str] | None:
    found = _EVENT_FORM.fullmatch(custom_id)
    return (int(found[1]), found[2]) if found else None


def parse(custom_id: str) -> ButtonId | None:
    found = _FORM.fullmatch(custom_id)
    return ButtonId(int(found[1]), int(found[2]), found[3]) if found else None


def jump_url(table: Table, message: int | None) -> str:
    return place_url(table.place, message)


def place_url(place: Place, message: int | None = None) -> str:
    return f"https://discord.com/channels/{place.server or '@me'}/{place.channel}" + (
        f"/{message}" if message else ""
    )


def dm_url(channel: int) -> str:
    return f"https://discord.com/channels/@me/{channel}"
