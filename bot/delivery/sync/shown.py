"""What Discord is known to hold in a message. Keeping the screens themselves would take 60 KB a table."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic_core import to_json

from bot.ui.kit.components import Screen

STORED = 2**31  # a digest fits a signed column


class Shown:
    def __init__(self, digest: int | None = None) -> None:
        """`digest` is an earlier one's, for a message that has not been written since."""
        self.mark: int | None = None  # None whenever that is not known for sure
        self._digest = digest
        self._flying = 0
        self._spoiled = False

    @property
    def digest(self) -> int | None:
        return self._digest if self.mark is None else self.mark % STORED

    def holds(self, mark: int) -> bool:
        return mark == self.mark if self._digest is None else mark % STORED == self._digest

    def doubt(self) -> None:
        self.mark = self._digest = None

    @contextmanager
    def writing(self, mark: int) -> Iterator[None]:
        """If two writes overlap, or one fails, nobody knows which Discord kept."""
        self._spoiled, self._digest = self._flying > 0, None
        self._flying += 1
        try:
            yield
        except BaseException:
            self._spoiled = True
            raise
        finally:
            self._flying -= 1
            self.mark = None if self._spoiled else mark

    def spoil(self) -> None:
        """The write in flight proves nothing."""
        self._spoiled = True


def mark_of(screen: Screen) -> int:
    """Of all that a reader sees, but for a picture, which shows no more than the text."""
    return int.from_bytes(hashlib.sha256(to_json([screen.content, screen.parts])).digest()[:8])
