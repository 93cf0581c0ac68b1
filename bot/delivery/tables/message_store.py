"""Makes a table's messages, and stores what must outlive a restart or a sleep."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from bot.delivery.sync.kind import Kind, Unwanted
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
LOOK = "look"
_DIGESTS = {sort: f"{sort}-digest" for sort in (TABLE, VIEW, ALERT, *NOTICES)}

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

    def owners(self, sort: str) -> Iterator[int]:
        """Of the stored handles of that sort."""
        return (user for kind, user in list(self._stored) if kind == sort)

    def stored(self, sort: str, user: int = 0) -> Handle | None:
        return self._stored.get((sort, user))

    def restore(self, sort: str, user: int, kind: Kind) -> SyncedMessage:
        digest = self.stored(_DIGESTS.get(sort, ""), user) if self._audience.snapshot.table.slow else None
        return self.make(sort, user, kind, self.stored(sort, user), digest.topic if digest else None)

    def make(
        self, sort: str, user: int, kind: Kind, handle: Handle | None = None, digest: int | None = None
    ) -> SyncedMessage:
        return SyncedMessage(
            self._outbox,
            f"{self._id}:{sort}:{user}",
            kind,
            handle or Handle(),
            self._audience.channels,
            store=None if self.closed else partial(self._save, sort, user),
            on_idle=partial(self._on_idle, sort, user),
            maybe_posted=self._restored,
            digest=digest,
        )

    def retire(self, message: SyncedMessage, into: Kind | None = None) -> None:
        message.retire(into or Unwanted())
        self._see_off(message)

    def discard_table(self, table: Handle) -> None:
        """It is stored until it is deleted, or a kill in between would leave it standing for good."""
        old = self.make(OLD_TABLE, table.posts, Unwanted(), table)
        if old.reachable:
            self.keep(OLD_TABLE, table.posts, table)
            self._see_off(old)

    def note_digest(self, sort: str, user: int, message: SyncedMessage) -> None:
        """So that a slow table which wakes, or restarts, does not write its old messages again for nothing."""
        table = self._audience.snapshot.table
        if sort in _DIGESTS and table.slow and not table.ending:
            digest = Handle(topic=message.digest)
            if digest != (self.stored(_DIGESTS[sort], user) or Handle()):
                self.keep(_DIGESTS[sort], user, digest)

    def keep(self, sort: str, user: int, handle: Handle) -> None:
        """Stores it in the background, with no second try."""

        async def save() -> None:
            with suppress(StorageError):
                await self._save(sort, user, handle)

        if not (self.closed or self._outbox.closed):
            self._stored[sort, user] = handle
            self._outbox.tasks.spawn(save())

    def forget(self, user: int) -> None:
        self._stored = {key: handle for key, handle in self._stored.items() if key[1] != user}

    def _see_off(self, message: SyncedMessage) -> None:
        self.retired = [*(other for other in self.retired if other.busy), message]
        message.want()

    async def _save(self, sort: str, user: int, handle: Handle) -> None:
        self._on_store(sort)
        await self._database.write_row(messages.row(self._id, sort, user, handle))
