"""Keeps a second tap that was meant for one screen from acting on the next."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import discord

from bot.runtime.time import Time
from bot.ui.kit import ids

Tap: TypeAlias = discord.Interaction[Any]

# Seconds from an answer. It takes about half of that to reach a phone, and nobody reads a screen in the rest.
TOO_SOON = 0.7
LONGEST_ANSWER = 3  # Discord's limit. A handler that runs longer, such as a review, has answered by then


class DoubleTaps:
    """Remembers each person's last tap for a moment. A quick tap on a button that was there before it still counts."""

    def __init__(self, time: Time, pace: float) -> None:
        self._time, self._too_soon = time, TOO_SOON * min(pace, 1)
        self._last: dict[int, tuple[Tap, float]] = {}  # with when it stops counting, oldest first

    def is_slip(self, tap: Tap, *, may_repeat: bool) -> bool:
        """Whether the tap repeats the last, or hits a button that the last has only just put under the thumb.

        `may_repeat` is for a player whose cards take two taps.
        """
        last, until = self._last.get(tap.user.id, (None, 0))
        if not (last and self._time.now() < until and last.message and tap.message and _is_on_button(tap)):
            return False
        if tap.message.id != last.message.id:
            return tap.message.id > last.id  # ids grow with time
        pressed = _custom_id(tap)
        if _action(pressed) == _action(_custom_id(last)):
            return not (may_repeat and pressed == _custom_id(last))
        return _buttons(tap.message).get(pressed) not in _buttons(last.message).values()

    @contextmanager
    def noting(self, tap: Tap) -> Iterator[None]:
        """Remembers the tap while it is answered, and for a moment after."""
        if not (self._too_soon and _is_on_button(tap)):
            yield
            return
        self._note(tap, LONGEST_ANSWER)
        try:
            yield
        finally:
            if self._last.get(tap.user.id, (None,))[0] is tap:
                self._note(tap, self._too_soon)

    def _note(self, tap: Tap, seconds: float) -> None:
        now, last = self._time.now(), self._last
        last.pop(tap.user.id, None)
        while last and last[oldest := next(iter(last))][1] <= now:
            del last[oldest]
        last[tap.user.id] = tap, now + seconds


def _is_on_button(tap: Tap) -> bool:
    return dict(tap.data or {}).get("component_type") == discord.ComponentType.button.value


def _custom_id(tap: Tap) -> str:
    return str(dict(tap.data or {})["custom_id"])


def _action(custom_id: str) -> str:
    """A table's ids change at every move, though the buttons mean the same."""
    return found.action if (found := ids.parse(custom_id)) else custom_id


def _buttons(message: discord.Message) -> dict[str | None, tuple[object, ...]]:
    """Each button's place and face, by its id. Rows count from the bottom, where a chat is anchored."""
    return {
        one.custom_id: (height, place, one.label, one.emoji)
        for height, row in enumerate(reversed(list(_rows(message.components))))
        for place, one in enumerate(row.children)
        if isinstance(one, discord.Button)
    }


def _rows(parts: Iterable[object]) -> Iterator[discord.ActionRow]:
    for part in parts:
        if isinstance(part, discord.ActionRow):
            yield part
        elif isinstance(part, discord.Container):
            yield from _rows(part.children)
