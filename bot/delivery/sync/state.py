"""What is known of one message: its kind, where it is, and what it shows."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from bot.delivery.sync.access import TOKEN_LIFE
from bot.delivery.sync.fallbacks import Fallbacks
from bot.delivery.sync.kind import MessageKind
from bot.delivery.sync.late_picture import Attachment, LatePicture
from bot.delivery.sync.outbox import Outbox
from bot.delivery.sync.plain_forms import has_room
from bot.delivery.sync.shown import Shown, hash_of
from bot.storage.errors import StorageError
from bot.storage.matches.messages import Handle
from bot.ui.kit.components import Screen

TOKEN_SAVED_EVERY = 60  # seconds. Each press brings a new token, but any live one will do after a restart
SAVE_RETRY = 2

Store = Callable[[Handle], Awaitable[None]]


class MessageState:
    """One message's kind, handle and content. It stores the handle often enough to find it after a restart."""

    def __init__(
        self, outbox: Outbox, kind: MessageKind, handle: Handle, store: Store | None, shown: Shown
    ) -> None:
        self._outbox, self._now = outbox, outbox.time.now
        self.kind, self.handle, self.store, self.shown = kind, handle, store, shown
        self.fallbacks = Fallbacks(outbox.refusals, kind.names)
        self.attachment = Attachment(shown)
        self.since = self._now()  # the message was posted no later than this
        self._saved: Handle | None = handle  # None after a save that failed

    @property
    def wanted(self) -> bool:
        return self.kind.wanted(self.handle)

    @property
    def token(self) -> str | None:
        return self.handle.token if self._now() < self.handle.token_at + TOKEN_LIFE else None

    @property
    def behind(self) -> bool:
        return not self.shown.holds(hash_of(self.render(self.handle)[0]))

    def late_picture(self, handle: Handle) -> LatePicture | None:
        wanted = self.kind.late_picture(handle)
        if wanted is None or wanted.occasion == self.attachment.missed:
            return None
        return wanted if self.fallbacks.takes_pictures(handle.place.realm if handle.place else 0) else None

    def render(self, handle: Handle) -> tuple[Screen, LatePicture | None]:
        """What the message should show, and the late picture that this has a place for."""
        screen, late = self.kind.render(handle), self.late_picture(handle)
        return (late.added_to(screen), late) if late and has_room(screen) else (screen, None)

    @property
    def target(self) -> Handle | None:
        """The message as it exists, or else where it is to be posted."""
        if self.handle.exists:
            return self.handle
        return self.kind.destination(self.handle) if self.wanted else None

    def give_up(self) -> None:
        """Stops updating a message that is still there."""
        self.kind.abandon(self.handle)
        self.forget()

    def forget(self) -> None:
        self.shown.doubt()
        self.attachment.forget()
        self.since = self._now()
        self.change(message_id=None, token=None, token_at=0.0, original=False, posts=self.handle.posts + 1)

    def store_in(self, store: Store | None) -> None:
        """The next change is stored, whatever it is."""
        self.store, self._saved = store, None

    def change(self, **changes: Any) -> None:
        self.set(replace(self.handle, **changes))

    def set(self, handle: Handle) -> None:
        self.handle = handle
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
            self._outbox.time.call_later(SAVE_RETRY, lambda: self.set(self.handle))
