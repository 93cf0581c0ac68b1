"""A PostgreSQL server: connections to it, and whether it would keep a write."""

import asyncio
import secrets
import ssl
import time
from typing import Any
from weakref import WeakSet

from sqlalchemy import event, text
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import create_async_engine

from bot.storage.errors import StorageError, Unreachable, explained
from bot.storage.libpq import Route
from bot.storage.urls import Server

PATIENCE = 5.0  # for the answer to a trivial statement
TRUSTED_SECONDS = 10.0  # a pooled connection that has been idle for longer is tried before it is used
_TRY_SECONDS = 1.0  # leaves time to connect anew and still answer the press

# Classes of advisory lock. Each session holds a shared PROCESS lock, by which its process can find it again.
SHARD, COUNT, PROCESS, IDENTIFY = range(0x686F6B01, 0x686F6B05)
# The server then gives up on a machine that lost power within a minute, and frees its locks.
_SET_UP = """
    SELECT pg_advisory_lock_shared($1, $2), set_config('tcp_keepalives_idle', '30', false),
    set_config('tcp_keepalives_interval', '10', false), set_config('tcp_keepalives_count', '3', false)
"""
_NO_LIMITS = """
    SELECT set_config(name, '0', false) FROM pg_settings WHERE name IN ('idle_session_timeout',
    'statement_timeout', 'transaction_timeout', 'lock_timeout', 'client_connection_check_interval')
"""
READ_ONLY = "it is read-only; connect to the primary server, as a user who may write"
MAY_WRITE = """
    SELECT current_setting('transaction_read_only') = 'off'
    AND coalesce(has_table_privilege(to_regclass('moves'), 'INSERT'), true)
"""


class Postgres:
    def __init__(self, server: Server) -> None:
        try:
            import asyncpg
        except ImportError:
            raise StorageError("PostgreSQL needs the `postgres` extra, which installs asyncpg") from None
        self._asyncpg, self._route, self._shown = asyncpg, Route(server.parameters), server.shown
        self._connections: WeakSet[Any] = WeakSet()
        self.process = secrets.randbits(31)
        self.refusal: str | None = None  # why no write may be made now
        cached = int(self._route.number("prepared_statement_cache_size", 100))
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            connect_args={"async_creator_fn": self._connect, "prepared_statement_cache_size": cached},
            hide_parameters=True,
        )
        event.listen(self.engine.sync_engine, "checkin", _note_idle)
        event.listen(self.engine.sync_engine, "checkout", _replace_if_dead)

    def __str__(self) -> str:
        return self._shown

    def before_read(self) -> None:
        """Reading needs no lock."""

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

    async def session(self) -> Any:
        """An asyncpg connection outside the pool, which the server's time limits leave alone."""
        connection = await self._connect()
        try:
            await connection.execute(_NO_LIMITS, timeout=PATIENCE)
        except BaseException:
            connection.terminate()
            raise
        return connection

    def hang_up(self) -> None:
        """Ends every connection at once, so that nothing goes on waiting for a dead one."""
        for connection in list(self._connections):
            connection.terminate()

    async def _may_write(self) -> bool:
        async with self.engine.connect() as connection:
            return bool(await connection.scalar(text(MAY_WRITE)))

    async def _connect(self) -> Any:
        """Tries the hosts one by one, as asyncpg would spend all its time on a first one that is silent."""
        failure = None
        for host, port in self._route.addresses:
            try:
                return await self._connect_to(host, port)
            except StorageError:
                raise
            except Exception as error:
                failure = self._explained(error)
                if not isinstance(failure, Unreachable):
                    break
        assert failure is not None
        raise failure

    async def _connect_to(self, host: str | None, port: int) -> Any:
        connection = await self._asyncpg.connect(host=host, port=port, **self._route.arguments())
        self._connections.add(connection)
        try:
            self._route.keep_alive(connection._transport.get_extra_info("socket"))
            await connection.execute(_SET_UP, PROCESS, self.process, timeout=PATIENCE)
        except BaseException:
            connection.terminate()
            raise
        return connection

    def _explained(self, error: Exception) -> Exception:
        """Why connecting failed, and the cure. Only what waiting can cure is `Unreachable`."""
        why = "channel_binding=require is met by verifying the server, and " * self._route.binds
        errors = self._asyncpg.exceptions
        if isinstance(error, ssl.SSLCertVerificationError):
            return StorageError(
                f"{why}its certificate was refused ({getattr(error, 'verify_message', error)}); give its "
                "authority's certificate as sslrootcert=FILE, and the host name that it was made for"
            )
        if isinstance(error, ssl.SSLError) and not isinstance(error, ssl.SSLEOFError):
            return StorageError(f"TLS failed ({error}); check sslrootcert, sslcert, sslkey and sslpassword")
        if isinstance(error, ConnectionError) and "rejected SSL upgrade" in str(error):
            return StorageError(f"{why}the server offers no TLS, which sslmode or sslrootcert asks for")
        if isinstance(error, errors.TargetServerAttributeNotMatched):
            return Unreachable("no host is what target_session_attrs asks for")
        if isinstance(error, IsADirectoryError | PermissionError):
            return StorageError(f"{error.strerror}; check the files and the socket that the URL names")
        if isinstance(error, OSError):
            cause = str(error) or "no answer"
            return Unreachable(f"cannot reach the server ({cause}); check that it runs, and the network")
        if isinstance(failure := explained(error), Unreachable):
            return failure
        # Any other error's text could quote what it choked on, which may be the password.
        said = failure if isinstance(failure, StorageError) else f"cannot log in ({type(error).__name__})"
        return StorageError(f"{said}; check the URL's user, password, database and parameters")


def _note_idle(_: object, record: Any) -> None:
    record.info["idle_since"] = time.monotonic()


def _replace_if_dead(connection: Any, record: Any, _: object) -> None:
    """The pool answers a `DisconnectionError` by connecting anew."""
    idle = time.monotonic() - record.info.pop("idle_since", time.monotonic())
    if idle > TRUSTED_SECONDS:
        try:
            connection.run_async(lambda raw: raw.execute("SELECT 1", timeout=_TRY_SECONDS))
        except Exception:
            connection.driver_connection.terminate()
    if connection.driver_connection.is_closed():
        raise DisconnectionError
