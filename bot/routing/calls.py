"""Work that one particular process must do, as plain data that can be passed to it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

ERRANDS: dict[str, Handler] = {}


@dataclass(frozen=True)
class Call:
    """With a `table` it is that table's owner's, and its handler takes a `TableContext`.

    Without, it belongs to the owner of the place where it was asked, or with `central` to shard 0.
    """

    name: str
    arguments: dict[str, Any] = field(default_factory=dict)  # they travel as JSON
    table: int | None = None
    central: bool = False


class Redirect(Exception):
    """Raised by a handler, to have the request go on as that errand."""

    def __init__(self, to: Call, first_everywhere: Call | None = None) -> None:
        self.to, self.first_everywhere = to, first_everywhere


def errand(handler: H) -> H:
    ERRANDS[_name(handler)] = handler
    return handler


def here(handler: Handler, **arguments: Any) -> Call:
    return Call(_name(handler), arguments)


def centrally(handler: Handler, **arguments: Any) -> Call:
    return Call(_name(handler), arguments, central=True)


def at_table(table: int, handler: Handler, **arguments: Any) -> Redirect:
    return Redirect(Call(_name(handler), arguments, table))


def everywhere(chore: Call, *, then: Call) -> Redirect:
    """Every process does `chore`, which gives no answer and may be done twice. Only then does the request go on."""
    return Redirect(then, chore)


def _name(handler: Handler) -> str:
    return f"{handler.__module__.rpartition('.')[2]}.{handler.__name__}"
