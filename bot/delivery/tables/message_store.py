"""Makes a table's messages, and stores what must outlive a restart or a sleep."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from bot.delivery.sync.kind import MessageKind, Unwanted
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.outbox import Outbox
from bot.delivery.tables.audience import Audience
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.matches import messages
from bot.storage.matches.messages import Handle
from bot.table.slow.news import News

# As they are stored
TABLE, RESULT, VIEW, PANEL, ALERT = "table", "result", "hand", "panel", "turn"
MORE = "more"  # only while it is being deleted
OLD_TABLE = "old-table"  # under its count of posts, in place of a user
NOTICES = {f"notice-{news}": news for news in News}
# These are no messages, but a number in a handle's topic
PICTURE_CHOICE = "look"
_DIGESTS = {category: f"{category}-digest" for category in (TABLE, VIEW, ALERT, *NOTICES)}

Stored = Mapping[tuple[str, int], Handle]


class MessageStore:
    def __init__(
        self,
        audience: Audience,
        stored: Stored | None,
        outbox: Outbox,
        database: Database,
        *,
        on_store: Callable[[str], None],
        on_idle: Callable[[str, int], None],
    ) -> None:
        self._audience, self._outbox, self._database = audience, outbox, database
        self._id, self._on_store, self._on_idle = audience.snapshot.table.id, on_store, on_idle
        self._restored, self._stored = stored is not None, dict(stored or {})
        self.closed = False  # nothing more is stored
        self.retired: list[SyncedMessage] = []  # those that may still be busy
        self.retired += [self.restore(OLD_TABLE, posts, Unwanted()) for posts in self.owners(OLD_TABLE)]

    @property
    def has_any(self) -> bool:
        return bool(self._stored)

    def owners(self, category: str) -> Iterator[int]:
        """Of the stored handles of that sort."""
        return (user for kind, user in list(self._stored) if kind == category)

    def stored(self, category: str, user: int = 0) -> Handle | None:
        return self._stored.get((category, user))

    def restore(self, category: str, user: int, kind: MessageKind) -> SyncedMessage:
        digest = self.stored(_DIGESTS.get(category, ""), user) if self._audience.snapshot.table.slow else None
        return self.make(category, user, kind, self.stored(category, user), digest.topic if digest else None)

    def make(
        self,
        category: str,
        user: int,
        kind: MessageKind,
        handle: Handle | None = None,
        digest: int | None = None,
    ) -> SyncedMessage:
        return SyncedMessage(
            self._outbox,
            f"{self._id}:{category}:{user}",
            kind,
            handle or Handle(),
            self._audience.channels,
            store=None if self.closed else partial(self._save, category, user),
            on_idle=partial(self._on_idle, category, user),
            maybe_posted=self._restored,
            digest=digest,
        )

    def retire(self, message: SyncedMessage, into: MessageKind | None = None) -> None:
        message.retire(into or Unwanted())
        self._finish(message)

    def discard_table(self, table: Handle) -> None:
        """It is stored until it is deleted, or a kill in between would leave it standing for good."""
        old = self.make(OLD_TABLE, table.posts, Unwanted(), table)
        if old.reachable:
            self.keep(OLD_TABLE, table.posts, table)
            self._finish(old)

    def note_digest(self, category: str, user: int, message: SyncedMessage) -> None:
        """So that a slow table which wakes, or restarts, does not write its old messages again for nothing."""
        table = self._audience.snapshot.table
        if category in _DIGESTS and table.slow and not table.ending:
            digest = Handle(topic=message.digest)
            if digest != (self.stored(_DIGESTS[category], user) or Handle()):
                self.keep(_DIGESTS[category], user, digest)

    def keep(self, category: str, user: int, handle: Handle) -> None:
        """Stores it in the background, with no second try."""

        async def save() -> None:
            with suppress(StorageError):
                await self._save(category, user, handle)

        if not (self.closed or self._outbox.closed):
            self._stored[category, user] = handle
            self._outbox.tasks.spawn(save())

    def forget(self, user: int) -> None:
        self._stored = {key: handle for key, handle in self._stored.items() if key[1] != user}

    def _finish(self, message: SyncedMessage) -> None:
        self.retired = [*(other for other in self.retired if other.busy), message]
        message.want()

    async def _save(self, category: str, user: int, handle: Handle) -> None:
        self._on_store(category)
        await self._database.write_row(messages.row(self._id, category, user, handle))
