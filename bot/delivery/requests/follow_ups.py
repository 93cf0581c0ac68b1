"""Where the bot is not installed, an interaction has five follow-ups."""

from bot.delivery.requests.api import Api
from bot.delivery.requests.failure import Code, Failed
from bot.runtime.time import Time
from bot.table.place import Place
from bot.ui.kit.components import Screen

MOST = 5
LEFT_AFTER_RESTART = 2  # the count is not stored, and one press seldom uses more than the other three
_COUNTED_FOR = 15 * 60


class FollowUps:
    """Sends follow-ups, and counts how many each token has left."""

    def __init__(self, api: Api, time: Time) -> None:
        self._api, self._now, self._started = api, time.now, time.now()
        self._left: dict[str, tuple[int, float]] = {}  # each token's count and time, in order of first use

    def left(self, place: Place, token: str, at: float) -> float:
        if not (place.tokens_only or place.private):  # a DM with the bot may come from a user's install too
            return float("inf")
        return self._left.get(token, (MOST if at >= self._started else LEFT_AFTER_RESTART, at))[0]

    async def send(self, place: Place, token: str, at: float, screen: Screen, *, private: bool) -> int:
        if (left := self.left(place, token, at)) < 1:
            raise Failed(400, Code.TOO_MANY_FOLLOW_UPS, "not sent")
        self._note(token, at, left - 1)
        try:
            return await self._api.follow_up(token, screen, private=private)
        except Failed as failure:
            if failure.code == Code.TOO_MANY_FOLLOW_UPS:
                self._note(token, at, 0)
            elif 400 <= failure.status < 500:  # nothing was posted
                self._note(token, at, self.left(place, token, at) + 1)
            raise

    def _note(self, token: str, at: float, left: float) -> None:
        if left <= MOST:
            self._left[token] = int(left), at
        while self._left and self._left[first := next(iter(self._left))][1] < self._now() - _COUNTED_FOR:
            del self._left[first]
