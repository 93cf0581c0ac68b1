"""A message's handle, stored often enough to find the message after a restart."""

from collections.abc import Awaitable, Callable

from bot.delivery.sync.outbox import Outbox
from bot.storage.errors import StorageError
from bot.storage.matches.messages import Handle

TOKEN_SAVED_EVERY = 60  # each press brings a token, and any live one serves after a restart
SAVE_RETRY = 2

Store = Callable[[Handle], Awaitable[None]]


class StoredHandle:
    def __init__(self, outbox: Outbox, handle: Handle, store: Store | None) -> None:
        self._outbox, self.value, self.store = outbox, handle, store
        self._saved: Handle | None = handle  # None after a save that failed

    def set(self, handle: Handle) -> None:
        self.value = handle
        if self.store and self._needs_saving(handle) and not self._outbox.closed:
            self._saved = handle
            self._outbox.tasks.spawn(self._save(self.store, handle))

    def _needs_saving(self, handle: Handle) -> bool:
        return (
            (saved := self._saved) is None
            or (handle.message_id, bool(handle.token)) != (saved.message_id, bool(saved.token))
            or handle.token_at >= saved.token_at + TOKEN_SAVED_EVERY
        )

    async def _save(self, store: Store, handle: Handle) -> None:
        try:
            await store(handle)
        except StorageError:
            self._saved = None
            self._outbox.time.call_later(SAVE_RETRY, lambda: self.set(self.value))
