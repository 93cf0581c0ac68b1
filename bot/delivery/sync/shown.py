"""What a message is known to show, as a hash. Keeping the screens themselves would take 60 KB a table."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic_core import to_json

from bot.ui.kit.components import Screen

DIGEST_RANGE = 2**31  # a digest fits a signed column


class Shown:
    """Remembers the last content that Discord surely took, so that it is not sent twice."""

    def __init__(self, digest: int | None = None) -> None:
        """`digest` was stored before a sleep or a restart, and holds until the next write."""
        self.content_hash: int | None = None  # None whenever that is not known for sure
        self._digest = digest
        self._in_flight = 0
        self._spoiled = False

    @property
    def digest(self) -> int | None:
        return self._digest if self.content_hash is None else self.content_hash % DIGEST_RANGE

    @property
    def is_restored(self) -> bool:
        """Whether all that is known is a stored digest. That was kept while nothing was due, not even a picture."""
        return self._digest is not None

    def holds(self, content_hash: int) -> bool:
        return (
            content_hash == self.content_hash
            if self._digest is None
            else content_hash % DIGEST_RANGE == self._digest
        )

    def doubt(self) -> None:
        self.content_hash = self._digest = None

    @contextmanager
    def writing(self, content_hash: int) -> Iterator[None]:
        """If two writes overlap, or one fails, nobody knows which Discord kept, so the newest goes again."""
        self._spoiled, self._digest = self._in_flight > 0, None
        self._in_flight += 1
        try:
            yield
        except BaseException:
            self._spoiled = True
            raise
        finally:
            self._in_flight -= 1
            self.content_hash = None if self._spoiled else content_hash

    def spoil(self) -> None:
        """Notes that the write in flight will not prove what the message shows."""
        self._spoiled = True


def hash_of(screen: Screen) -> int:
    """Hashes all that a reader sees but the picture, which shows no more than the text."""
    return int.from_bytes(hashlib.sha256(to_json([screen.content, screen.parts])).digest()[:8])
