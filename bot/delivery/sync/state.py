"""What is known of one message: its kind, where it is, and what it shows."""

from dataclasses import replace
from typing import Any

from bot.delivery.sync.access import TOKEN_LIFE
from bot.delivery.sync.fallbacks import Fallbacks
from bot.delivery.sync.kind import MessageKind
from bot.delivery.sync.outbox import Outbox
from bot.delivery.sync.shown import Shown, hash_of
from bot.delivery.sync.stored import StoredHandle
from bot.storage.matches.messages import Handle


class MessageState:
    def __init__(self, outbox: Outbox, kind: MessageKind, stored: StoredHandle, shown: Shown) -> None:
        self._now, self.kind, self.stored, self.shown = outbox.time.now, kind, stored, shown
        self.fallbacks = Fallbacks(outbox.refusals, kind.names)
        self.since = self._now()  # its message is at least that old

    @property
    def handle(self) -> Handle:
        return self.stored.value

    @property
    def wanted(self) -> bool:
        return self.kind.wanted(self.handle)

    @property
    def token(self) -> str | None:
        return self.handle.token if self._now() < self.handle.token_at + TOKEN_LIFE else None

    @property
    def behind(self) -> bool:
        return not self.shown.holds(hash_of(self.kind.render(self.handle)))

    @property
    def target(self) -> Handle | None:
        """The message as it exists, or else where it is to be posted."""
        if self.handle.exists:
            return self.handle
        return self.kind.destination(self.handle) if self.wanted else None

    def give_up(self) -> None:
        """On a message that is still there."""
        self.kind.abandon(self.handle)
        self.forget()

    def forget(self) -> None:
        self.shown.doubt()
        self.since = self._now()
        self.change(message_id=None, token=None, token_at=0.0, original=False, posts=self.handle.posts + 1)

    def change(self, **changes: Any) -> None:
        self.stored.set(replace(self.handle, **changes))
