"""How a handler says which button is its own. `router` finds it here."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.engine.cards import Malformed, parse_move
from bot.table.play.cover import Back
from bot.table.refusal import Refusal
from bot.ui.kit.refusals import UNKNOWN_BUTTON

Handler = Callable[..., Awaitable[None]]
Argument = Callable[[str], Any]  # reads what follows the verb in the id, or raises ValueError
H = TypeVar("H", bound=Handler)
T = TypeVar("T")

LAST_PAGE = 10**6


@dataclass(frozen=True)
class Action:
    handler: Handler
    argument: Argument | None
    takes_seat_back: Back = Back.ALWAYS

    def arguments(self, rest: str) -> tuple[Any, ...]:
        return (read(self.argument, rest),) if self.argument else ()


ACTIONS: dict[str, Action] = {}
CONTROLS: dict[str, Action] = {}
EVENT_ACTIONS: dict[str, Action] = {}
BOARDS_ACTIONS: dict[str, Action] = {}


def table_button(
    verb: str, argument: Argument | None = None, *, takes_seat_back: Back = Back.ALWAYS
) -> Callable[[H], H]:
    """A table's button, `hokm:TABLE:STEP:VERB:ARGUMENT`. Its handler takes a `TableContext`."""
    if ":" in verb or _reads_as_move(verb):
        raise ValueError(f"{verb!r} cannot be a verb: it would shadow a move")
    return _register(ACTIONS, verb, argument, takes_seat_back)


def page_button(name: str, argument: Argument | None = None) -> Callable[[H], H]:
    """A button or menu of no table, `NAME:ARGUMENT`, whose name has one part or two. Its handler takes a `Context`."""
    return _register(CONTROLS, name, argument, Back.NEVER)


def tournament_button(verb: str, argument: Argument | None = None) -> Callable[[H], H]:
    """An event's button, `hokm-event:EVENT:VERB:ARGUMENT`. Its handler takes a `Context` and the `LiveEvent`."""
    return _register(EVENT_ACTIONS, verb, argument, Back.NEVER)


def duplicate_button(verb: str, argument: Argument | None = None) -> Callable[[H], H]:
    """The same for a daily deal or a challenge, which none of a tournament's buttons may reach."""
    return _register(BOARDS_ACTIONS, verb, argument, Back.NEVER)


def read(parse: Callable[[str], T], text: str) -> T:
    """Refuses an id or a pick that no screen offers. A `ValueError` anywhere but in `parse` is a fault."""
    try:
        return parse(text)
    except ValueError:
        raise Refusal(UNKNOWN_BUTTON) from None


def page_number(text: str) -> int:
    """What follows it only tells two buttons apart."""
    if (page := int(text.partition(":")[0])) > LAST_PAGE:
        raise ValueError(text)
    return max(page, 0)


def number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and int(text) < 2**63):
        raise ValueError(text)
    return int(text)


def _reads_as_move(verb: str) -> bool:
    for text in (verb, f"{verb}:S", f"{verb}:AS"):
        with suppress(Malformed):
            return bool(parse_move(text))
    return False


def _register(known: dict[str, Action], name: str, argument: Argument | None, back: Back) -> Callable[[H], H]:
    def register(handler: H) -> H:
        if name in known:
            raise ValueError(f"{name!r} has a handler already")
        known[name] = Action(handler, argument, back)
        return handler

    return register
