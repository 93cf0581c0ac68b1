"""Holds a process's shards on PostgreSQL, through restarts of the server and cuts in the line."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.storage import postgres
from bot.storage.errors import StorageError, Unreachable, explained
from bot.storage.postgres import COUNT, IDENTIFY, PROCESS, SHARD, Postgres

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 2.0
FIRST_WAIT, LONGEST_WAIT = 0.25, 10.0
_LOCK_TRIES = 10  # PostgreSQL needs a moment to notice that the last owner was killed
_OF_CLASS = """
    FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND classid = $1::int::oid
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
_OTHER_COUNTS = f"SELECT count(*) {_OF_CLASS} AND objid <> $2::int::oid"
_END_OWN = f"""
    SELECT count(pg_terminate_backend(pid)) {_OF_CLASS} AND objid = $2::int::oid AND pid <> pg_backend_pid()
"""
# The server sleeps with the lock, and so sees the turn out even if the process is killed.
_TURN = "DO $$ BEGIN PERFORM pg_advisory_xact_lock({}, {}); RAISE INFO 'go'; PERFORM pg_sleep({}); END $$"
_LONGEST_QUEUE = 3600
_OUT_OF_TURN = "Connecting a shard without waiting for other processes: %s"


class _Taken(StorageError):
    """Another process has the locks."""


class ShardLocks:
    def __init__(self, server: Postgres, count: int | None, ids: tuple[int, ...] | None) -> None:
        self._server, self._count, self._ids = server, count if ids else 0, ids or ()
        self._session: Any = None
        self._closed = asyncio.Event()
        self._statement = asyncio.Lock()  # asyncpg runs one at a time
        self._hear: Callable[[str], None] | None = None
        self._watcher: asyncio.Task[None] | None = None
        self._turns: dict[Any, asyncio.Task[None]] = {}  # by session

    async def take(self, *, again: bool = False) -> None:
        try:
            self._session = await self._server.session()
            self._closed = closed = asyncio.Event()
            self._session.add_termination_listener(lambda _: closed.set())
            if not await self._ask(postgres.MAY_WRITE):
                raise StorageError(postgres.READ_ONLY)
            if again:
                await self._end_own_sessions()
            await self._lock()
            await self._subscribe()
        except Exception as error:
            self._drop_session()
            raise explained(error) from None

    def watch(
        self, lost: Callable[[], None], regained: Callable[[], None], ousted: Callable[[str], None]
    ) -> None:
        self._watcher = self._watcher or asyncio.create_task(self._keep(lost, regained, ousted))

    async def release(self) -> None:
        for session in self._turns:
            session.terminate()  # cancelling would cut the turn short
        if self._watcher:
            self._watcher.cancel()
        if tasks := [*self._turns.values(), *filter(None, [self._watcher])]:
            await asyncio.wait(tasks)
        self._watcher = None
        self._drop_session()

    async def listen(self, hear: Callable[[str], None]) -> None:
        self._hear = hear
        with suppress(Unreachable):  # the next session subscribes
            await self._subscribe()

    async def tell(self, shard: int, note: str) -> None:
        await self._ask("SELECT pg_notify($1, $2)", f"hokm_shard_{shard}", note)

    async def take_turn(self, bucket: int, seconds: float) -> None:
        """Returns when no process has had a turn for `seconds`, or when the database cannot say."""
        go = asyncio.Event()

        async def hold(session: Any) -> None:
            try:
                session.add_log_listener(lambda _, notice: go.set() if notice.message == "go" else None)
                await session.execute(_TURN.format(IDENTIFY, bucket, seconds), timeout=_LONGEST_QUEUE)
            except Exception as error:
                if not go.is_set():
                    log.warning(_OUT_OF_TURN, explained(error))
            finally:
                del self._turns[session]
                session.terminate()
                go.set()

        try:
            session = await self._server.session()
        except Exception as error:
            log.warning(_OUT_OF_TURN, explained(error))
            return
        self._turns[session] = asyncio.create_task(hold(session))
        await go.wait()

    async def _keep(
        self, lost: Callable[[], None], regained: Callable[[], None], ousted: Callable[[str], None]
    ) -> None:
        while True:
            cause = await self._until_lost()
            self._server.refusal = "the connection to the server was lost; the bot is connecting again"
            self._drop_session()
            self._server.hang_up()
            log.warning("Lost the database (%s). No move is accepted until it is back", cause)
            lost()
            try:
                await self._take_again()
            except _Taken as taken:
                self._server.refusal = str(taken)
                ousted(str(taken))
                return
            self._server.refusal = None
            log.info("The database is back")
            regained()

    async def _until_lost(self) -> str:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closed.wait(), HEARTBEAT_SECONDS)
                return "the connection was closed"
            try:
                await self._ask("SELECT 1")
            except StorageError as error:
                return str(error)

    async def _take_again(self) -> None:
        wait = FIRST_WAIT
        while True:
            try:
                return await self.take(again=True)
            except _Taken:
                raise
            except StorageError as error:
                log.warning("The database is not back: %s. Trying again in %g s", error, wait)
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_WAIT)

    async def _end_own_sessions(self) -> None:
        """The server may not know that they are dead. They hold the locks, and perhaps half a write."""
        for _ in range(_LOCK_TRIES):
            if not await self._ask(_END_OWN, PROCESS, self._server.process):
                return
            await asyncio.sleep(0.05)
        raise Unreachable("the server has yet to end this process's earlier sessions")

    async def _lock(self) -> None:
        await self._ask("SELECT pg_advisory_lock_shared($1, $2)", COUNT, self._count)
        for _ in range(_LOCK_TRIES):
            if not (rival := await self._try_locks()):
                return
            await asyncio.sleep(0.2)
        raise _Taken(f"another hokm-bot {rival}; stop that one first")

    async def _try_locks(self) -> str | None:
        if await self._ask(_OTHER_COUNTS, COUNT, self._count):
            return "is using it with other SHARD_COUNT settings"
        for shard in self._ids or (0,):
            if not await self._ask("SELECT pg_try_advisory_lock($1, $2)", SHARD, shard):
                return f"already serves shard {shard}"
        return None

    async def _subscribe(self) -> None:
        for shard in self._ids if self._hear else ():
            await self._use(
                lambda session, shard=shard: session.add_listener(f"hokm_shard_{shard}", self._pass_on)
            )

    def _pass_on(self, *event: Any) -> None:
        if self._hear:
            self._hear(event[-1])

    async def _ask(self, statement: str, *values: object) -> Any:
        return await self._use(lambda session: session.fetchval(statement, *values))

    async def _use(self, action: Callable[..., Any]) -> Any:
        """A session that does not answer is ended, as nothing is then known of its locks."""
        async with self._statement:
            if not (session := self._session):
                raise Unreachable("the connection to the server was lost")
            try:
                async with asyncio.timeout(postgres.PATIENCE):
                    return await action(session)
            except TimeoutError:
                session.terminate()
                raise Unreachable("the server does not answer") from None
            except Exception as error:
                failure = explained(error)
                raise Unreachable(str(failure)) if session.is_closed() else failure from None

    def _drop_session(self) -> None:
        if self._session:
            self._session.terminate()
        self._session = None
