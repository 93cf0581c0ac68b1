"""The one route table. A handler enters it by a decorator, and a `Call` names the handler that a request wants."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

from bot.engine.cards import Malformed, parse_move
from bot.table.play.cover import Back
from bot.table.refusal import Refusal
from bot.ui.kit import ids
from bot.ui.kit.refusals import UNKNOWN_BUTTON

Handler = Callable[..., Awaitable[None]]
Argument = Callable[[str], Any]  # reads what follows the verb in a button's id, or raises ValueError
H = TypeVar("H", bound=Handler)
T = TypeVar("T")

ANY_MOVE = "*"  # the table's button that takes every id which has no other handler
LAST_PAGE = 10**6


class Scope(Enum):
    """The kinds of route. Beside each are the form of its id and what its handlers are given."""

    TABLE = auto()  # `hokm:TABLE:STEP:VERB:ARGUMENT`: a `TableContext`
    TOURNAMENT = auto()  # `hokm-event:EVENT:VERB:ARGUMENT`: a `Context` and the `LiveEvent`
    DUPLICATE = auto()  # the same, for a daily deal or a challenge
    PAGE = auto()  # `NAME:ARGUMENT`, where the name has one part or two: a `Context`
    CALL = auto()  # a command, or what a handler redirects to: a `Context`, or at a table a `TableContext`


@dataclass(frozen=True)
class Route:
    """A handler, and how to call it."""

    handler: Handler
    argument: Argument | None
    takes_seat_back: Back  # whether a press at a table takes the presser's seat back from the computer


ROUTES: dict[tuple[Scope, str], Route] = {}


@dataclass(frozen=True)
class Call:
    """What a request asks for, as plain data that can pass to another process.

    It belongs to the owner of its table or event, else to that of the chat, or with `central` to shard 0.
    """

    name: str  # of a `routable` handler, or a button's verb with its argument
    arguments: dict[str, Any] | None = None  # a `routable` handler's, which travel as JSON
    table: int | None = None
    event: int | None = None
    central: bool = False

    @property
    def is_button(self) -> bool:
        return self.arguments is None

    @staticmethod
    def of_button(custom_id: str) -> "Call":
        if pressed := ids.parse(custom_id):
            return Call(pressed.action, table=pressed.table)
        if at_event := ids.parse_event(custom_id):
            return Call(at_event[1], event=at_event[0])
        return Call(custom_id)


class Redirect(Exception):
    """Raised by a handler to have the request go on as another call, in whichever process that belongs to."""

    def __init__(self, to: Call) -> None:
        self.to = to


def _route(
    scope: Scope, name: str, argument: Argument | None = None, *, takes_seat_back: Back = Back.ALWAYS
) -> Callable[[H], H]:
    def register(handler: H) -> H:
        ROUTES[scope, name] = Route(handler, argument, takes_seat_back)
        return handler

    if (scope, name) in ROUTES:
        raise ValueError(f"{name!r} has a handler already")
    if scope is Scope.TABLE and (":" in name or _reads_as_move(name)):
        raise ValueError(f"{name!r} cannot be a verb: it would shadow a move")
    return register


table_button = partial(_route, Scope.TABLE)
tournament_button = partial(_route, Scope.TOURNAMENT)
duplicate_button = partial(_route, Scope.DUPLICATE)
page_button = partial(_route, Scope.PAGE)


def routable(handler: H) -> H:
    """Registers a handler that is no button's, so that a command or a `Redirect` can call it in any process."""
    return _route(Scope.CALL, _name(handler))(handler)


def here(handler: Handler, **arguments: Any) -> Call:
    """A call for the process that owns the chat."""
    return Call(_name(handler), arguments)


def centrally(handler: Handler, **arguments: Any) -> Call:
    """A call for the process of shard 0, which holds what all servers share."""
    return Call(_name(handler), arguments, central=True)


def at_table(table: int, handler: Handler, **arguments: Any) -> Redirect:
    """Raise this to go on at that table, with a `TableContext`."""
    return Redirect(Call(_name(handler), arguments, table))


def find(scope: Scope, name: str) -> tuple[Route, tuple[Any, ...]]:
    """The route, and its argument if it takes one."""
    parts = name.split(":")
    for verb, rest in ((parts[:2], parts[2:]), (parts[:1], parts[1:]), ([ANY_MOVE], parts)):
        if route := ROUTES.get((scope, ":".join(verb))):
            return route, (read(route.argument, ":".join(rest)),) if route.argument else ()
    raise Refusal(UNKNOWN_BUTTON)


def handler_of(scope: Scope, name: str) -> Handler:
    """How one feature does what another's button does, without importing it. It is looked up when it is called."""
    return lambda *arguments: ROUTES[scope, name].handler(*arguments)


def read(parse: Callable[[str], T], text: str) -> T:
    """Refuses an id or a pick that no screen offers. A `ValueError` anywhere but in `parse` is a fault."""
    try:
        return parse(text)
    except ValueError:
        raise Refusal(UNKNOWN_BUTTON) from None


def page_number(text: str) -> int:
    """Ignores any `:suffix`, which only keeps the ids of two buttons for one page different."""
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


def _name(handler: Handler) -> str:
    return f"{handler.__module__}.{handler.__name__}"
