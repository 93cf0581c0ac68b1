"""Each person's allowance for the pings and public messages that they cause."""

from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from math import ceil

from bot.locales.voice import N_
from bot.runtime.allowance import Allowance
from bot.table.refusal import Refusal
from bot.ui.kit.pen import when

# What each costs, in the seconds that it takes to earn back.
MESSAGE, PING = 60, 180
FULL = 30 * MESSAGE
TOO_MUCH = N_("You have posted or pinged a lot through the bot. You can do that again {when}.")


class Noise:
    """Holds the allowances that are partly spent. Forgetting a person does not refill theirs."""

    def __init__(self) -> None:
        self._allowances: dict[Hashable, Allowance] = {}  # in the order of their last use

    def spending(self, user: int, now: float, *, pings: int, messages: int) -> AbstractContextManager[None]:
        cost = min(FULL, pings * PING + messages * MESSAGE)  # so that a full allowance pays for any one act
        return self._charged(user, now, cost, FULL, TOO_MUCH)

    def taking_turn(
        self, user: int, realm: int, now: float, every: float, refusal: str
    ) -> AbstractContextManager[None]:
        """A realm has one turn in `every` seconds. One person may take two in a row, and then every other."""
        return self._charged((user, realm, refusal), now, 2 * every, 3 * every, refusal)

    @contextmanager
    def _charged(self, key: Hashable, now: float, cost: float, full: float, refusal: str) -> Iterator[None]:
        """Charges first, so that presses sent together cannot all pass, and refunds if the body raises."""
        self._drop_full(now)
        allowance = self._allowances.get(key) or Allowance(1, full)
        if wait := allowance.wait_for(cost, now):
            raise Refusal(refusal, when=when(ceil(now + wait)))
        allowance.spend(cost, now)
        self._allowances.pop(key, None)
        self._allowances[key] = allowance
        try:
            yield
        except BaseException:
            allowance.spend(-cost, now)
            raise

    def _drop_full(self, now: float) -> None:
        while self._allowances:
            key, oldest = next(iter(self._allowances.items()))
            if oldest.left_at(now) < oldest.full:
                return
            del self._allowances[key]
