"""What the bot may do in a channel, as far as it has learnt."""

from collections.abc import Callable

from bot.delivery.api import Code, Failed
from bot.runtime.time import Time

REST = 10 * 60  # each further try at a channel that refuses the bot would count towards a ban
_LIKELY_MISSING: dict[int, tuple[str, ...]] = {
    Code.MISSING_ACCESS: ("view_channel",),
    Code.MISSING_PERMISSIONS: ("send_messages",),
}


class Access:
    def __init__(self, time: Time, on_refusal: Callable[[], None] = lambda: None) -> None:
        self._time, self._on_refusal = time, on_refusal
        self.may_attach = True
        self.missing: tuple[str, ...] = ()
        self._rest: tuple[int, float] | None = None  # the channel, and until when

    @property
    def resting(self) -> bool:
        return self._rest is not None

    def observe(self, missing: tuple[str, ...], *, may_attach: bool) -> bool:
        """Takes the bot's permissions from an interaction there. True if that changes what is worth trying."""
        self.may_attach = may_attach
        if changed := missing != self.missing or (self.resting and not missing):
            self.missing, self._rest = missing, None
        return changed

    def refuse(self, channel: int, failure: Failed) -> None:
        self._rest = channel, self._time.now() + REST
        self.missing = self.missing or _LIKELY_MISSING.get(failure.code, ())
        self._on_refusal()

    def rests_until(self, channel: int) -> float | None:
        if self._rest and self._time.now() >= self._rest[1]:
            self._rest, self.missing = None, ()
        return self._rest[1] if self._rest and self._rest[0] == channel else None
