"""What every private panel has: a mark by which a press on it is known, and a way back to the hand."""

from collections.abc import Iterator

from bot.table.snapshot import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.components import Part, Screen, Style, button, rows
from bot.ui.kit.pen import Pen

_CLOSING = (":done", ":stay", ":more:close")


def marked(screen: Screen) -> Screen:
    first, *rest = screen.parts
    return screen._replace(parts=[first | {"id": ids.PANEL_MARK}, *rest])


def closable(pen: Pen, snapshot: Snapshot, screen: Screen) -> Screen:
    """Adds Close to a panel that has no such button of its own."""
    if any(one.endswith(_CLOSING) for one in _ids(screen.parts)):
        return screen
    close = button(ids.of(snapshot, "done"), pen.t("Close", "shut this panel"), Style.BLUE)
    return screen._replace(parts=[*screen.parts, *rows([close])])


def _ids(parts: list[Part]) -> Iterator[str]:
    for part in parts:
        yield part.get("custom_id", "")
        yield from _ids(part.get("components", []))
