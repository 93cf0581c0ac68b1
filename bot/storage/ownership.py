"""Which process owns which servers' tables, and how the processes reach each other."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from bot.storage.backends.locks import ShardLocks
from bot.storage.backends.postgres import Postgres
from bot.storage.backends.sqlite import SqliteFile
from bot.storage.database import Database
from bot.storage.errors import UNLOCK, StorageError, Unreachable

IDENTIFY_SECONDS = 5.5  # Discord allows one IDENTIFY in 5 s for each bucket


@dataclass(frozen=True)
class Shards:
    """The shards that this process runs. With no `ids` it runs them all."""

    count: int | None = None
    ids: tuple[int, ...] | None = None

    @property
    def share(self) -> float:
        return len(set(self.ids)) / self.count if self.ids and self.count else 1.0

    def of(self, server: int | None) -> int:
        """The shard that owns a server's tables. Those of no server are shard 0's."""
        return ((server or 0) >> 22) % (self.count or 1)

    def own(self, server: int | None) -> bool:
        return self.ids is None or self.of(server) in self.ids


class Ownership:
    """Keeps two processes from running the same tables, by a file lock or PostgreSQL's advisory locks."""

    def __init__(self, database: Database, shards: Shards) -> None:
        self._database, store = database, database.store
        self._file: ExitStack | None = None
        self._locks = ShardLocks(store, shards.count, shards.ids) if isinstance(store, Postgres) else None
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._next_turn: defaultdict[int, float] = defaultdict(float)

    async def take(self) -> None:
        """Takes the locks. Raises `Unreachable` only if waiting may help. After a failure no lock is held."""
        try:
            if isinstance(self._database.store, SqliteFile):
                await self._take_file(self._database.store)
            elif self._locks:
                await self._locks.take()
        except BaseException:
            await self.release()
            raise

    def watch(
        self, lost: Callable[[], None], regained: Callable[[], None], ousted: Callable[[str], None]
    ) -> None:
        """On PostgreSQL, keeps the locks until `release`. Between `lost` and `regained` every write is refused."""
        if self._locks:
            self._locks.watch(lost, regained, ousted)

    async def release(self) -> None:
        if self._locks:
            await self._locks.release()
        if lock := self._file:
            self._file = None
            await self._database.close()  # closing writes to the file, which the next owner may replace
            lock.close()

    async def listen(self, hear: Callable[[str], None]) -> None:
        """Hands `hear` each note that is sent to one of this process's shards."""
        if self._locks:
            await self._locks.listen(hear)

    async def tell(self, shard: int, note: str) -> None:
        if self._locks:
            await self._locks.tell(shard, note)

    async def turn_to_identify(self, bucket: int) -> None:
        """Waits until `IDENTIFY_SECONDS` have passed since any process had a turn for this bucket."""
        now = asyncio.get_running_loop().time
        async with self._turns[bucket]:
            if (wait := self._next_turn[bucket] - now()) > 0:
                await asyncio.sleep(wait)
            if self._locks:
                await self._locks.take_turn(bucket, IDENTIFY_SECONDS)
            self._next_turn[bucket] = now() + IDENTIFY_SECONDS

    async def _take_file(self, file: SqliteFile) -> None:
        try:
            file.need_file()
            self._file = file.lock()
            await file.own()
        except Exception as error:
            failure = self._database.explained(error)
            if isinstance(failure, Unreachable) and not str(failure).endswith((UNLOCK, "is full", "goes on")):
                failure = StorageError(f"{failure}; check the disk, and that the bot may write to the folder")
            raise failure from None
