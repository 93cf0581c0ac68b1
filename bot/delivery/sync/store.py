"""Makes the messages of one owner, such as a table or an event, and stores what must outlive a restart."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from bot.delivery.services import DeliveryServices
from bot.delivery.sync.access import Channels
from bot.delivery.sync.kind import MessageKind, Unwanted
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.state import Store
from bot.storage.errors import StorageError
from bot.storage.matches import messages
from bot.storage.matches.messages import Handle, Memo

Stored = Mapping[tuple[str, int], Handle]


class MessageStore:
    """One owner's rows, each under a category and a key. The key is usually a user's id, or else 0.

    The owner, the category and the key also make a message's nonce. If a category were renamed,
    a restart would post its messages twice.
    """

    def __init__(
        self,
        owner: int,
        public: str,
        stored: Stored | None,
        services: DeliveryServices,
        channels: Channels,
        *,
        uses_digests: bool = False,
        on_save: Callable[[str], None] = lambda _: None,
        on_idle: Callable[[str, int], None] = lambda *_: None,
    ) -> None:
        """`public` is the category of the owner's public message. `stored` is None for a new owner."""
        self.owner, self.public, self.services, self.channels = owner, public, services, channels
        self._outbox, self._on_save, self._on_idle = services.outbox, on_save, on_idle
        self._stored, self._uses_digests = dict(stored or {}), uses_digests
        self.maybe_posted = stored is not None  # a crash may have lost the id of a message that was posted
        self.closed = False  # nothing more is stored
        self._old = f"old-{public}"  # keyed by the count of posts
        self.retired = [self.restore(self._old, posts, Unwanted()) for posts in self.keys_of(self._old)]
        for handle in self._stored.values():
            channels.add_token(handle)

    @property
    def has_any(self) -> bool:
        return bool(self._stored)

    def keys_of(self, category: str) -> Iterator[int]:
        return (key for its_category, key in list(self._stored) if its_category == category)

    def stored(self, category: str, key: int = 0) -> Handle | None:
        return self._stored.get((category, key))

    def memo(self, category: str, key: int = 0) -> Memo:
        return Memo.of(self.stored(category, key))

    def restore(self, category: str, key: int, kind: MessageKind, new: Handle | None = None) -> SyncedMessage:
        """Makes a message from its stored handle, or else from `new`."""
        digest = self.memo(_digest_of(category), key).value if self._uses_digests else None
        return self.make(category, key, kind, self.stored(category, key) or new, digest)

    def make(
        self,
        category: str,
        key: int,
        kind: MessageKind,
        handle: Handle | None = None,
        digest: int | None = None,
    ) -> SyncedMessage:
        return SyncedMessage(
            self._outbox,
            f"{self.owner}:{category}:{key}",
            kind,
            handle or Handle(),
            self.channels,
            store=self._store_of(category, key),
            on_idle=partial(self._on_idle, category, key),
            maybe_posted=self.maybe_posted,
            digest=digest,
        )

    def reinstate(self, category: str, key: int, kind: MessageKind, message: int) -> SyncedMessage | None:
        """Takes back a retired message. With a second writer, a late write of the first could overwrite it."""
        if old := next((one for one in self.retired if one.handle.message_id == message), None):
            self.retired.remove(old)
            old.reinstate(kind, self._store_of(category, key))
        return old

    def retire(self, message: SyncedMessage, into: MessageKind | None = None) -> None:
        """Deletes a message that a newer one has replaced, or leaves it showing `into`."""
        message.retire(into or Unwanted())
        self._finish(message)

    def discard(self, public: Handle) -> None:
        """Deletes an old public message. It is stored until then, or a kill would leave it standing for good."""
        old = self.make(self._old, public.posts, Unwanted(), public)
        if old.reachable:
            self.keep(self._old, public.posts, public)
            self._finish(old)

    def delete_retired(self) -> None:
        """Starts the deletions that a restart found, or that a channel refused."""
        for old in self.retired:
            if old.handle.exists and not (old.wanted or old.busy):
                old.want()

    def keep(self, category: str, key: int, handle: Handle) -> None:
        """Stores a handle in the background, with no second try."""

        async def save() -> None:
            with suppress(StorageError):
                await self._save(category, key, handle)

        if not (self.closed or self._outbox.closed):
            self._stored[category, key] = handle
            self._outbox.tasks.spawn(save())

    def keep_memo(self, category: str, key: int, memo: Memo) -> None:
        self.keep(category, key, memo.as_handle())

    def keep_digest(self, category: str, key: int, message: SyncedMessage) -> None:
        """Stores what a message shows, so that its owner does not write it again on waking or after a restart."""
        if message.digest != self.memo(_digest_of(category), key).value:
            self.keep_memo(_digest_of(category), key, Memo(message.digest))

    def forget(self, user: int) -> None:
        self._stored = {key: handle for key, handle in self._stored.items() if key[1] != user}

    def close(self, present: Iterable[SyncedMessage]) -> None:
        """Stops storing, because the owner's rows are being deleted."""
        self.closed = True
        for message in present:
            message.stop_storing()

    def _finish(self, message: SyncedMessage) -> None:
        self.retired = [*(other for other in self.retired if other.busy), message]
        message.want()

    def _store_of(self, category: str, key: int) -> Store | None:
        return None if self.closed else partial(self._save, category, key)

    async def _save(self, category: str, key: int, handle: Handle) -> None:
        self._on_save(category)
        await self.services.database.write_row(messages.row(self.owner, category, key, handle))


def _digest_of(category: str) -> str:
    return f"{category}-digest"
