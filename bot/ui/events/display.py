"""What an event's format gives delivery to post: a screen, a picture and notices."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from bot.events.model import Event
from bot.ui.kit.components import File, Part, Screen, picture
from bot.ui.kit.pen import Pen, when

# Keyed by the name under which each notice's message is stored.
Notices: TypeAlias = Mapping[tuple[str, int], Callable[[Pen], Screen]]

PICTURE = "event.png"
REQUEST = "request"  # a notice whose name starts so is deleted once it is no longer due


class Drawing(NamedTuple):
    alt: str
    draw: Callable[[], bytes]  # slow, so it runs in a worker


class EventDisplay(NamedTuple):
    """How one format of event appears in its chat."""

    screen: Callable[[Pen, Event], Screen]  # one box, which starts with a text. It leaves room for `foot`
    drawing: Callable[[Pen, Event], Drawing | None] = lambda pen, event: None
    notices: Callable[[Event, float], Notices] = lambda event, now: {}  # due now; each is posted once


def pictured(screen: Screen, drawing: Drawing, png: bytes) -> Screen:
    box, *rest = screen.parts
    heading, *below = box["components"]
    parts = [box | {"components": [heading, picture(PICTURE, drawing.alt), *below]}, *rest]
    return screen._replace(parts=parts, file=File(PICTURE, png))


def foot(pen: Pen, event: Event, as_of: float | None) -> Part:
    """The small print. A press is matched to its event's public message by the number here."""
    dated = as_of and "-# " + pen.t("As of {when}. Any button brings it up to date.", when=when(as_of))
    return pen.text(dated or None, "-# " + pen.t("Event {number}", number=f"`{event.id}`"))
