"""Splits a long list into pages, and makes the buttons that turn them."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from bot.locales.voice import Voice
from bot.ui.kit import ids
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


MOST_CHOICES = 25  # in one menu, or one autocomplete


def previous_and_next(t: Voice, page: int, last: int, id_of: Callable[[int], str]) -> list[Part]:
    """A row that keeps both buttons in place, disabled at either end. A single page has none."""
    buttons = [
        button(id_of(page - 1), t("Previous", "previous page"), enabled=page > 0),
        button(id_of(page + 1), t("Next", "next page"), enabled=page < last),
    ]
    return rows(buttons if last else [])


def newer_and_older(t: Voice, name: str, page: int, size: int, total: int) -> list[Part]:
    """The two buttons of a list that starts with its newest item, handled by `@page_button(name)`."""
    buttons = [
        button(ids.of_page(name, page - 1), t("Newer", "page of a list"), enabled=page > 0),
        button(ids.of_page(name, page + 1), t("Older", "page of a list"), enabled=(page + 1) * size < total),
    ]
    return buttons if total > size else []
