"""Whether a table is shown as a picture or as text."""

from collections.abc import Callable

from bot.storage.matches.messages import Memo

PICTURE_CHOICE = "look"  # the category of its memo


class PictureChoice:
    """Chooses once a hand. The choice is stored, so it outlives a repost, a sleep and a restart."""

    def __init__(self, stored: Memo, save: Callable[[Memo], None]) -> None:
        """The memo's value is twice the hand's number, plus one for a picture."""
        hand, self._pictured = divmod(stored.value or 0, 2)
        self._hand = None if stored.value is None else hand
        self._save = save

    def pictured(self, hand: int, choose: Callable[[bool], bool]) -> bool:
        """`choose` is told whether the hand before had a picture."""
        if self._hand != hand:
            self._keep(hand, choose(bool(self._pictured)))
        return bool(self._pictured)

    def give_up(self, hand: int) -> None:
        """Makes the rest of that hand text."""
        if self._pictured or self._hand != hand:
            self._keep(hand, False)

    def _keep(self, hand: int, pictured: bool) -> None:
        self._hand, self._pictured = hand, pictured
        self._save(Memo(hand * 2 + pictured))
