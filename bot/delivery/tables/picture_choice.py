"""Whether a table is a picture or text. It is chosen once a hand, and outlives a repost, a sleep and a restart."""

from collections.abc import Callable

from bot.storage.matches.messages import Handle


class PictureChoice:
    def __init__(self, stored: Handle | None, store: Callable[[Handle], None]) -> None:
        """It is stored in a handle's topic: twice the hand's number, plus one for a picture."""
        hand, self._pictured = divmod((stored.topic or 0) if stored else 0, 2)
        self._hand: int | None = hand if stored else None
        self._store = store

    def pictured(self, hand: int, choose: Callable[[bool], bool]) -> bool:
        """`choose` is told whether the hand before had a picture."""
        if self._hand != hand:
            self._hand, self._pictured = hand, choose(bool(self._pictured))
            self._store(Handle(topic=hand * 2 + self._pictured))
        return bool(self._pictured)
