"""Splits a long list into pages, and makes the buttons that turn them."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from bot.locales.voice import Voice
from bot.ui.kit.components import Part, button, rows

T = TypeVar("T")


class Page(Generic[T]):
    """One page of a list."""

    def __init__(self, items: Sequence[T], size: int, number: int) -> None:
        """A `number` beyond the end, as of a list that has shrunk, gives the last page."""
        self.count = max(1, -(-len(items) // size))
        self.number = min(number, self.count - 1)
        self.items = items[self.number * size : (self.number + 1) * size]

    def label(self, t: Voice) -> str | None:
        return (
            "-# " + t("Page {n} of {total}", n=self.number + 1, total=self.count) if self.count > 1 else None
        )

    def turners(self, t: Voice, custom_id: Callable[[int], str]) -> list[Part]:
        before, after = self.number - 1, self.number + 1
        return rows(
            [
                button(custom_id(before), t("Previous", "previous page")) if before >= 0 else None,
                button(custom_id(after), t("Next", "next page")) if after < self.count else None,
            ]
        )
