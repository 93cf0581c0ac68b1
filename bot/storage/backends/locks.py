"""Holds a process's shards on PostgreSQL, through restarts of the server and lost connections."""

import asyncio
import logging
from collections.abc import Callable

from sqlalchemy import func, select

from bot.runtime.backoff import patiently
from bot.storage.backends import postgres
from bot.storage.backends.postgres import (
    BACKEND,
    COUNT,
    IDENTIFY,
    PROCESS,
    SHARD,
    Postgres,
    Session,
    ask,
    cut,
)
from bot.storage.errors import StorageError, Unreachable, explained

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 2.0
_LOCK_TRIES = 10  # PostgreSQL needs a moment to notice that the last owner was killed
_OF_CLASS = """
    FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND classid = %s::int::oid
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
_OTHER_COUNTS = f"SELECT count(*) {_OF_CLASS} AND objid <> %s::int::oid"
_END_OWN = f"""
    SELECT count(pg_terminate_backend(pid)) {_OF_CLASS} AND objid = %s::int::oid AND pid <> pg_backend_pid()
"""
# The server sleeps holding the lock, so the turn lasts its full time even if this process is killed.
_TURN = "DO $$ BEGIN PERFORM pg_advisory_xact_lock({}, {}); RAISE INFO 'go'; PERFORM pg_sleep({}); END $$"
_LONGEST_QUEUE = 3600
_OUT_OF_TURN = "Connecting a shard without waiting for other processes: %s"


class _Taken(StorageError):
    """Another process has the locks."""


class ShardLocks:
    """Holds advisory locks on one session, which also receives other processes' notes to these shards."""

    def __init__(self, server: Postgres, count: int | None, ids: tuple[int, ...] | None) -> None:
        self._server, self._count, self._ids = server, count if ids else 0, ids or ()
        self._session: Session | None = None
        self._backend = 0  # the server's process that has the locks
        self._telling = asyncio.Lock()  # keeps notes in order
        self._hear: Callable[[str], None] | None = None
        self._watcher: asyncio.Task[None] | None = None
        self._turns: dict[Session, asyncio.Task[None]] = {}

    async def take(self, *, again: bool = False) -> None:
        self._session = session = await self._server.session()
        try:
            if not await ask(session, postgres.MAY_WRITE):
                raise StorageError(postgres.READ_ONLY)
            if again:
                await self._end_own_sessions(session)
            self._backend = await ask(session, BACKEND)
            await self._lock(session)
            for shard in self._ids:
                await ask(session, f"LISTEN hokm_shard_{shard}")
        except Exception:
            await self._drop_session()
            raise

    def watch(
        self, lost: Callable[[], None], regained: Callable[[], None], ousted: Callable[[str], None]
    ) -> None:
        self._watcher = self._watcher or asyncio.create_task(self._keep(lost, regained, ousted))

    async def release(self) -> None:
        for session in self._turns:
            cut(session)  # cancelling would cut the turn short
        if self._watcher:
            self._watcher.cancel()
        if tasks := [*self._turns.values(), *filter(None, [self._watcher])]:
            await asyncio.wait(tasks)
        self._watcher = None
        await self._drop_session()

    async def listen(self, hear: Callable[[str], None]) -> None:
        """Sets who receives the notes, which arrive only while `watch` runs."""
        self._hear = hear

    async def tell(self, shard: int, note: str) -> None:
        async with self._telling:
            await self._server.before_write()
            try:
                async with self._server.engine.begin() as connection:
                    await connection.execute(select(func.pg_notify(f"hokm_shard_{shard}", note)))
            except Exception as error:
                raise explained(error) from None

    async def take_turn(self, bucket: int, seconds: float) -> None:
        """Waits until no process has had a turn for `seconds`. If the database fails, it returns at once."""
        go = asyncio.Event()

        async def hold(session: Session) -> None:
            try:
                session.add_notice_handler(
                    lambda notice: go.set() if notice.message_primary == "go" else None
                )
                await ask(session, _TURN.format(IDENTIFY, bucket, seconds), seconds=_LONGEST_QUEUE + seconds)
            except StorageError as error:
                if not go.is_set():
                    log.warning(_OUT_OF_TURN, error)
            finally:
                del self._turns[session]
                await session.close()
                go.set()

        try:
            session = await self._server.session()
        except StorageError as error:
            log.warning(_OUT_OF_TURN, error)
            return
        self._turns[session] = asyncio.create_task(hold(session))
        await go.wait()

    async def _keep(
        self, lost: Callable[[], None], regained: Callable[[], None], ousted: Callable[[str], None]
    ) -> None:
        while self._session:
            cause = await self._until_lost(self._session)
            self._server.refusal = "the connection to the server was lost; the bot is connecting again"
            await self._drop_session()
            self._server.hang_up()
            log.warning("Lost the database (%s). No move is accepted until it is back", cause)
            lost()
            rival = await patiently(self._take_again, (StorageError,), "The database is not back: {}.".format)
            self._server.refusal = rival
            if rival:
                ousted(rival)
                return
            log.info("The database is back")
            regained()

    async def _until_lost(self, session: Session) -> str:
        """Passes notes on, and returns why the locks can no longer be counted on."""
        try:
            while await ask(session, BACKEND) == self._backend:
                async for note in session.notifies(timeout=HEARTBEAT_SECONDS):
                    if self._hear:
                        asyncio.get_running_loop().call_soon(self._hear, note.payload)
        except Exception as error:
            return str(explained(error))
        return postgres.POOLED

    async def _take_again(self) -> str | None:
        """Retakes the locks. Returns an error message if another process has them by now."""
        try:
            await self.take(again=True)
        except _Taken as taken:
            return str(taken)
        return None

    async def _end_own_sessions(self, session: Session) -> None:
        """Ends this process's dead sessions, which may still hold the locks and half a write."""
        for _ in range(_LOCK_TRIES):
            if not await ask(session, _END_OWN, PROCESS, self._server.process):
                return
            await asyncio.sleep(0.05)
        raise Unreachable("the server has yet to end this process's earlier sessions")

    async def _lock(self, session: Session) -> None:
        await ask(session, "SELECT pg_advisory_lock_shared(%s, %s)", COUNT, self._count)
        for _ in range(_LOCK_TRIES):
            if not (rival := await self._try_locks(session)):
                return
            await asyncio.sleep(0.2)
        raise _Taken(f"another hokm-bot {rival}; stop that one first")

    async def _try_locks(self, session: Session) -> str | None:
        if await ask(session, _OTHER_COUNTS, COUNT, self._count):
            return "is using it with other SHARD_COUNT settings"
        for shard in self._ids or (0,):
            if not await ask(session, "SELECT pg_try_advisory_lock(%s, %s)", SHARD, shard):
                return f"already serves shard {shard}"
        return None

    async def _drop_session(self) -> None:
        if session := self._session:
            self._session = None
            await session.close()
