"""Keeps a second tap that was meant for one screen from acting on the next."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import discord

from bot.runtime.time import Time
from bot.ui.kit import ids

# Seconds from an answer. It takes about half of that to reach a phone, and nobody reads a screen in the rest.
TOO_SOON = 0.7
LONGEST_ANSWER = 3  # Discord's limit. A handler that runs longer, such as a review, has answered by then


class Tap(NamedTuple):
    """One press, and the buttons that its message had. A menu or a form has none here."""

    id: int
    user: int
    message: int
    custom_id: str
    buttons: dict[str | None, str]
    confirms: bool  # it is on a dialog's red button

    @staticmethod
    def of(press: discord.Interaction[Any]) -> "Tap":
        data, message = dict(press.data or {}), press.message
        on_button = data.get("component_type") == discord.ComponentType.button.value
        rows = list(_rows(message.components)) if message and on_button else []
        custom_id, number = str(data.get("custom_id")), message.id if message else 0
        return Tap(press.id, press.user.id, number, custom_id, _buttons(rows), _confirms(rows, custom_id))


class DoubleTaps:
    """Remembers each person's last tap for a moment. A quick tap on a button that was there before it still counts."""

    def __init__(self, time: Time, pace: float) -> None:
        self._time, self._too_soon = time, TOO_SOON * min(pace, 1)
        self._last: dict[int, tuple[Tap, float]] = {}  # with when it stops counting, oldest first

    def is_slip(self, tap: Tap, *, may_repeat: bool) -> bool:
        """Whether the tap repeats the last, or hits a button that the last has only just put under the thumb.

        Never mind just after a confirmation is a slip too: it is too late, and would say that nothing changed.
        `may_repeat` is for a player whose cards take two taps.
        """
        last, until = self._last.get(tap.user, (None, 0))
        if not (last and self._time.now() < until and tap.buttons):
            return False
        if tap.message != last.message:
            return tap.message > last.id  # ids grow with time
        if _action(tap.custom_id) == _action(last.custom_id):
            return not (may_repeat and tap.custom_id == last.custom_id)
        return last.confirms or tap.buttons.get(tap.custom_id) not in last.buttons.values()

    @contextmanager
    def noting(self, tap: Tap) -> Iterator[None]:
        """Remembers the tap while it is answered, and for a moment after."""
        if not (self._too_soon and tap.buttons):
            yield
            return
        self._note(tap, LONGEST_ANSWER)
        try:
            yield
        finally:
            if self._last.get(tap.user, (None,))[0] is tap:
                self._note(tap, self._too_soon)

    def _note(self, tap: Tap, seconds: float) -> None:
        now, last = self._time.now(), self._last
        last.pop(tap.user, None)
        while last and last[oldest := next(iter(last))][1] <= now:
            del last[oldest]
        last[tap.user] = tap, now + seconds


def _action(custom_id: str) -> str:
    """A table's ids change at every move, though the buttons mean the same."""
    return found.action if (found := ids.parse(custom_id)) else custom_id


def _confirms(rows: list[discord.ActionRow], custom_id: str) -> bool:
    """A dialog has one row. Cards can be red too, but never stand alone."""
    return len(rows) == 1 and any(
        isinstance(one, discord.Button)
        and one.custom_id == custom_id
        and one.style is discord.ButtonStyle.red
        for one in rows[0].children
    )


def _buttons(rows: list[discord.ActionRow]) -> dict[str | None, str]:
    """Each button's place and face, by its id. Rows count from the bottom, where a chat is anchored."""
    return {
        one.custom_id: f"{height} {place} {one.label} {one.emoji}"
        for height, row in enumerate(reversed(rows))
        for place, one in enumerate(row.children)
        if isinstance(one, discord.Button)
    }


def _rows(parts: Iterable[object]) -> Iterator[discord.ActionRow]:
    for part in parts:
        if isinstance(part, discord.ActionRow):
            yield part
        elif isinstance(part, discord.Container):
            yield from _rows(part.children)
