"""Each person's allowance for the pings and public messages that they cause."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.locales.voice import N_
from bot.table.refusal import Refusal
from bot.ui.kit.pen import when

# What each costs, in the seconds that it takes to earn back.
MESSAGE, PING = 60, 180
FULL = 30 * MESSAGE


class Noise:
    """Remembers when each person's allowance will be full again. Forgetting a person does not touch it."""

    def __init__(self) -> None:
        self._full_at: dict[int, float] = {}  # whoever spent last comes last

    @contextmanager
    def spending(self, user: int, now: float, *, pings: int, messages: int) -> Iterator[None]:
        """Charges first, so that presses sent together cannot all pass, and refunds if the body raises."""
        self._drop_full(now)
        cost = min(FULL, pings * PING + messages * MESSAGE)  # so that a full allowance pays for any one act
        spent = min(FULL, max(0, self._full_at.get(user, now) - now))
        if spent + cost > FULL:
            raise Refusal(
                N_("You have posted or pinged a lot through the bot. You can do that again {when}."),
                when=when(now + spent + cost - FULL + 1),
            )
        self._full_at.pop(user, None)
        self._full_at[user] = now + spent + cost
        try:
            yield
        except BaseException:
            if user in self._full_at:
                self._full_at[user] -= cost
            raise

    def _drop_full(self, now: float) -> None:
        while (oldest := next(iter(self._full_at), None)) is not None and self._full_at[oldest] <= now:
            del self._full_at[oldest]
