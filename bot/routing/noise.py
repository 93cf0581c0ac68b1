"""Each person's allowance for the pings and public messages that they cause."""

from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from math import ceil

from bot.locales.voice import N_
from bot.table.refusal import Refusal
from bot.ui.kit.pen import when

# What each costs, in the seconds that it takes to earn back.
MESSAGE, PING = 60, 180
FULL = 30 * MESSAGE
TOO_MUCH = N_("You have posted or pinged a lot through the bot. You can do that again {when}.")


class Noise:
    """Remembers when each allowance will be full again. Forgetting a person does not touch it."""

    def __init__(self) -> None:
        self._full_at: dict[Hashable, float] = {}  # whoever spent last comes last

    def spending(self, user: int, now: float, *, pings: int, messages: int) -> AbstractContextManager[None]:
        cost = min(FULL, pings * PING + messages * MESSAGE)  # so that a full allowance pays for any one act
        return self._charged(user, now, cost, FULL, TOO_MUCH)

    def taking_turn(
        self, user: int, realm: int, now: float, every: float, refusal: str
    ) -> AbstractContextManager[None]:
        """Of a realm's turns, which come `every` seconds, one person gets two running and then every other."""
        return self._charged((user, realm, refusal), now, 2 * every, 3 * every, refusal)

    @contextmanager
    def _charged(self, key: Hashable, now: float, cost: float, full: float, refusal: str) -> Iterator[None]:
        """Charges first, so that presses sent together cannot all pass, and refunds if the body raises."""
        self._drop_full(now)
        spent = min(full, max(0, self._full_at.get(key, now) - now))
        if spent + cost > full:
            raise Refusal(refusal, when=when(ceil(now + spent + cost - full)))
        self._full_at.pop(key, None)
        self._full_at[key] = now + spent + cost
        try:
            yield
        except BaseException:
            if key in self._full_at:
                self._full_at[key] -= cost
            raise

    def _drop_full(self, now: float) -> None:
        while (oldest := next(iter(self._full_at), None)) is not None and self._full_at[oldest] <= now:
            del self._full_at[oldest]
