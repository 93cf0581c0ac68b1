"""Which process owns which servers' tables, and how the processes reach each other."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database, StorageError, explained

# Classes of PostgreSQL advisory lock: one lock for each shard, and a shared one for the shard count.
_SHARD, _COUNT = 0x686F6B01, 0x686F6B02
_OTHER_COUNTS = """
    SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND classid = $1::int::oid
    AND objid <> $2::int::oid AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
_LOCK_TRIES = 10  # PostgreSQL needs a moment to notice that the last owner was killed


@dataclass(frozen=True)
class Shards:
    """This process's part of the bot. With no `ids` it is the whole."""

    count: int | None = None
    ids: tuple[int, ...] | None = None

    @property
    def share(self) -> float:
        return len(set(self.ids)) / self.count if self.ids and self.count else 1.0

    def of(self, guild: int) -> int:
        return (guild >> 22) % (self.count or 1)

    def own(self, guild: int) -> bool:
        return self.ids is None or self.of(guild) in self.ids


class Ownership:
    """A file lock on SQLite; on PostgreSQL, advisory locks on a connection that also carries notes."""

    def __init__(self, database: Database, shards: Shards) -> None:
        self._database, self._shards = database, shards
        self._file: FileLock | None = None
        self._connection: AsyncConnection | None = None
        self._asyncpg: Any = None
        self._turn = asyncio.Lock()  # asyncpg runs one statement at a time

    async def take(self, on_loss: Callable[[], None] = lambda: None) -> None:
        try:
            if self._database.path:
                self._file = FileLock(f"{self._database.path}.lock", mode=0o600, thread_local=False)
                self._file.acquire(blocking=False)
            else:
                await self._lock_shards(on_loss)
        except Timeout:
            raise StorageError("another hokm-bot is using it; stop that one first") from None
        except Exception as error:
            raise explained(error) from None

    async def release(self) -> None:
        if self._file:
            self._file.release()
        if self._connection:
            self._asyncpg.remove_termination_listener(self._lost)
            await self._connection.invalidate()  # back in the pool it would keep its locks
            await self._connection.close()
        self._file = self._connection = self._asyncpg = None

    async def listen(self, hear: Callable[[str], None]) -> None:
        """Hands `hear` each note that is sent to one of this process's shards."""
        for shard in self._shards.ids or () if self._asyncpg else ():
            await self._asyncpg.add_listener(f"hokm_shard_{shard}", lambda *event: hear(event[-1]))

    async def tell(self, shard: int, note: str) -> None:
        if self._asyncpg:
            try:
                async with self._turn:
                    await self._asyncpg.execute("SELECT pg_notify($1, $2)", f"hokm_shard_{shard}", note)
            except Exception as error:
                raise explained(error) from None

    async def _lock_shards(self, on_loss: Callable[[], None]) -> None:
        self._connection = await self._database.engine.connect()
        self._asyncpg = raw = (await self._connection.get_raw_connection()).driver_connection
        assert raw is not None
        self._lost = lambda _: on_loss()
        raw.add_termination_listener(self._lost)
        count = self._shards.count if self._shards.ids else 0
        await raw.execute("SELECT pg_advisory_lock_shared($1, $2)", _COUNT, count)
        if await raw.fetchval(_OTHER_COUNTS, _COUNT, count):
            raise StorageError(
                "another hokm-bot is using it with other SHARD_COUNT settings; stop that one first"
            )
        for shard in self._shards.ids or (0,):
            for _ in range(_LOCK_TRIES):
                if await raw.fetchval("SELECT pg_try_advisory_lock($1, $2)", _SHARD, shard):
                    break
                await asyncio.sleep(0.2)
            else:
                raise StorageError(f"another hokm-bot already serves shard {shard}; stop that one first")
