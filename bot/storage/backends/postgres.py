"""A PostgreSQL server: connections to it, and whether it would keep a write."""

import asyncio
import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeAlias
from weakref import WeakSet

from sqlalchemy import event, text
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import create_async_engine

from bot.storage.backends.urls import Server
from bot.storage.errors import StorageError, Unreachable, explained

if TYPE_CHECKING:
    from psycopg import AsyncConnection

Session: TypeAlias = "AsyncConnection[Any]"

PATIENCE = 5.0  # seconds to wait for the answer to a trivial statement
TRUSTED_SECONDS = 10.0  # a pooled connection that has been idle for longer is pinged before it is used
_TRY_SECONDS = 1.0  # leaves time to connect anew and still answer the press

# Classes of advisory lock. Each session holds a shared PROCESS lock, by which its process can find it again.
SHARD, COUNT, PROCESS, IDENTIFY = range(0x686F6B01, 0x686F6B05)
# Set by a statement, since PgBouncer refuses them as start-up parameters. With these keepalives the server gives
# up on a machine that lost power within a minute, and frees its locks. With fewer digits it would round ratings.
_SET_UP = """
    SELECT pg_advisory_lock_shared(%s, %s), set_config('tcp_keepalives_idle', '30', false),
    set_config('tcp_keepalives_interval', '10', false), set_config('tcp_keepalives_count', '3', false),
    set_config('lock_timeout', '5s', false), set_config('extra_float_digits', '3', false)
"""
_NO_LIMITS = """
    SELECT set_config(name, '0', false) FROM pg_settings WHERE name IN ('idle_session_timeout',
    'statement_timeout', 'transaction_timeout', 'lock_timeout', 'client_connection_check_interval')
"""
READ_ONLY = "it is read-only; connect to the primary server, as a user who may write"
POOLED = (
    "it is behind a transaction pooler, which would let two bots serve one table; connect directly "
    "(on Neon, without -pooler in the host's name), or set the pooler's pool_mode to session"
)
BACKEND = "SELECT pg_backend_pid()"
MAY_WRITE = """
    SELECT current_setting('transaction_read_only') = 'off'
    AND coalesce(has_table_privilege(to_regclass('moves'), 'INSERT'), true)
"""


class Postgres:
    """The pool of connections to one database, and sessions outside it."""

    def __init__(self, server: Server) -> None:
        from bot.storage.backends.connecting import PostgresConnector

        self._connector, self._shown = PostgresConnector(server.parameters), server.shown
        self._connections: WeakSet[Session] = WeakSet()
        self._keeps_sessions = False  # known not to be behind a transaction pooler
        self.process = secrets.randbits(31)
        self.refusal: str | None = None  # why no write may be made now
        self.engine = create_async_engine(
            "postgresql+psycopg://",
            async_creator=self._for_pool,
            hide_parameters=True,
            use_native_hstore=False,
        )
        event.listen(self.engine.sync_engine, "checkin", _note_idle)
        event.listen(self.engine.sync_engine, "checkout", _replace_if_dead)

    def __str__(self) -> str:
        return self._shown

    async def before_write(self) -> None:
        if self.refusal:
            raise Unreachable(self.refusal)

    async def check(self) -> None:
        await self.before_write()
        try:
            # Cancelling a statement would wait for the very server that does not answer.
            asking = asyncio.create_task(self._may_write())
            asking.add_done_callback(lambda task: task.cancelled() or task.exception())
            writable = await asyncio.wait_for(asyncio.shield(asking), 2 * PATIENCE)
        except TimeoutError:
            raise Unreachable("the server does not answer; check that it runs, and the network") from None
        if not writable:
            raise StorageError(READ_ONLY)

    async def close(self) -> None:
        await self.engine.dispose()

    async def session(self) -> Session:
        """A connection outside the pool, in autocommit mode, which the server's time limits leave alone."""
        return await self._connect(_NO_LIMITS)

    def hang_up(self) -> None:
        """Ends every connection at once, so that nothing goes on waiting for a dead one."""
        self._keeps_sessions = False
        for connection in list(self._connections):
            cut(connection)

    async def _may_write(self) -> bool:
        async with self.engine.connect() as connection:
            return bool(await connection.scalar(text(MAY_WRITE)))

    async def _for_pool(self) -> Session:
        connection = await self._connect()
        await connection.set_autocommit(False)
        return connection

    async def _connect(self, then: str | None = None) -> Session:
        connection = await self._connector.connect()
        self._connections.add(connection)
        try:
            if not self._keeps_sessions:
                await self._refuse_transaction_pooler(connection)
                self._keeps_sessions = True
            await ask(connection, _SET_UP, PROCESS, self.process)
            if then:
                await ask(connection, then)
        except BaseException:
            await connection.close()
            raise
        return connection

    async def _refuse_transaction_pooler(self, one: Session) -> None:
        """Two real sessions each keep a server process of their own.

        An idle transaction pooler gives both the same one. A busy or rotating one moves a session to another.
        """
        if await ask(one, BACKEND) == one.info.backend_pid:
            return  # any pooler greets its clients with a made-up number
        async with await self._connector.connect() as other:
            seen = {(each, await ask(each, BACKEND)) for each in (one, one, other, one, other, other) * 2}
        if len(seen) != 2 or len({backend for _, backend in seen}) != 2:
            raise StorageError(POOLED)


async def ask(session: Session, statement: str, *values: object, seconds: float | None = None) -> Any:
    """Runs a statement and returns its first value. A session that does not answer in time is closed."""
    loop = asyncio.get_running_loop()
    deadline = loop.call_later(seconds or PATIENCE, cut, session)
    try:
        answer = await session.execute(statement, values or None, prepare=False)
        row = await answer.fetchone() if answer.description else None
    except Exception as error:
        if not session.closed:
            raise explained(error) from None
        late = loop.time() >= deadline.when()
        raise Unreachable("the server does not answer" if late else str(explained(error))) from None
    finally:
        deadline.cancel()
    return row[0] if row else None


def cut(connection: Session) -> None:
    """Shuts the socket, failing all who wait on it. Cancelling would wait for the server; closing wakes nobody."""
    if not connection.closed:
        with suppress(OSError), _socket_of(connection) as sock:
            sock.shutdown(socket.SHUT_RDWR)


@contextmanager
def _socket_of(connection: Session) -> Iterator[socket.socket]:
    sock = socket.socket(fileno=connection.fileno())
    try:
        yield sock
    finally:
        sock.detach()


def _is_readable(connection: Session) -> bool:
    """Whether there is something to read, which on an idle connection nearly always means it was closed."""
    try:
        with _socket_of(connection) as sock:
            sock.recv(1, socket.MSG_PEEK)
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True


async def _ping(connection: Session) -> None:
    await connection.set_autocommit(True)
    await ask(connection, "SELECT 1", seconds=_TRY_SECONDS)
    await connection.set_autocommit(False)


def _note_idle(_: object, record: Any) -> None:
    record.info["idle_since"] = time.monotonic()


def _replace_if_dead(connection: Any, record: Any, _: object) -> None:
    """The pool answers a `DisconnectionError` by connecting anew."""
    idle = time.monotonic() - record.info.pop("idle_since", time.monotonic())
    if idle > TRUSTED_SECONDS or _is_readable(connection.driver_connection):
        try:
            connection.run_async(_ping)
        except StorageError:
            raise DisconnectionError from None
