"""Opens the database, and runs reads at once and writes through one batching writer."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, InterfaceError, OperationalError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.storage.schema import moves

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_BUSY_SECONDS = 1.0  # short enough that a press on a locked database is still answered in time
_ADD_MOVES = moves.insert()


class StorageError(Exception):
    """The database could not do it. The message is one line, and holds no stored value or password."""


class Unreachable(StorageError):
    """The database as a whole is locked, full or gone, whatever was asked of it."""


@dataclass
class _Job:
    work: Callable[[Connection], Any] | Mapping[str, Any]  # a mapping is a row of `moves`
    done: "asyncio.Future[Any]"


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parse(url)
        self.path = (
            Path(self.url.database)
            if self.url.drivername == _DRIVERS["sqlite"] and self.url.database
            else None
        )
        self.engine = _sqlite_engine(self.url) if self.path else _postgres_engine(self.url)
        self._queue: list[_Job] = []
        self._writer: asyncio.Task[None] | None = None

    def __str__(self) -> str:
        return str(self.path or self.url.set(query={}).render_as_string(hide_password=True))

    def create_file(self) -> None:
        """Makes a missing SQLite file, readable by its owner alone: it holds hands and message tokens."""
        try:
            if self.path and not self.path.exists():
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(mode=0o600)
        except OSError as error:
            raise StorageError(f"Cannot create {self}: {error.strerror}") from None

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        try:
            async with self.engine.connect() as connection:
                return await connection.run_sync(query, *args, **kwargs)
        except Exception as error:
            raise explained(error) from None

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Returns once `work` is committed. It may run twice, so it must do nothing but SQL."""
        result: T = await self._submit(lambda connection: work(connection, *args, **kwargs))
        return result

    async def write_move(self, row: Mapping[str, Any]) -> None:
        """The common write, apart from the rest so that a batch of them is one statement."""
        await self._submit(row)

    async def flush(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])

    async def close(self) -> None:
        await self.flush()
        await self.engine.dispose()

    def _submit(self, work: Callable[[Connection], Any] | Mapping[str, Any]) -> "asyncio.Future[Any]":
        job = _Job(work, asyncio.get_running_loop().create_future())
        self._queue.append(job)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        return job.done

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            await self._commit(batch)

    async def _commit(self, batch: Sequence[_Job]) -> None:
        try:
            async with self.engine.begin() as connection:
                values = await connection.run_sync(_run, batch)
        except Exception as cause:
            error = explained(cause)
            if len(batch) > 1 and not isinstance(error, Unreachable):
                for job in batch:
                    await self._commit([job])
                return
            log.warning("A write failed: %s", error)
            for job in batch:
                if not job.done.cancelled():
                    job.done.set_exception(error)
        else:
            for job, value in zip(batch, values, strict=True):
                if not job.done.cancelled():
                    job.done.set_result(value)


def _run(connection: Connection, batch: Sequence[_Job]) -> list[Any]:
    if rows := [job.work for job in batch if not callable(job.work)]:
        connection.execute(_ADD_MOVES, rows)
    return [job.work(connection) if callable(job.work) else None for job in batch]


def explained(error: Exception) -> Exception:
    """A driver's error as a `StorageError`; any other error as it is."""
    from_asyncpg = type(error).__module__.startswith("asyncpg")
    if not (from_asyncpg or isinstance(error, SQLAlchemyError | OSError)):
        return error
    cause = error.orig if isinstance(error, DBAPIError) else error
    kind = Unreachable if isinstance(error, OperationalError | InterfaceError | OSError) else StorageError
    return kind(str(cause).partition("\n")[0] or type(cause).__name__)


def ping(connection: Connection) -> None:
    connection.execute(moves.select().limit(1))


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def put(connection: Connection, table: Table, row: Mapping[str, Any]) -> None:
    """Inserts the row, or sets the given columns of the one that has its key."""
    insert = upsert(connection, table)
    changed = {name: insert.excluded[name] for name in row if not table.c[name].primary_key}
    connection.execute(
        insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed), row
    )


def _parse(text: str) -> URL:
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise StorageError(
            "A database URL looks like sqlite:///hokm.db or postgresql://user:password@host/hokm"
        ) from None
    if url.drivername != _DRIVERS["sqlite"]:
        if mode := url.query.get("sslmode"):  # hosting services write libpq's name for it
            url = url.difference_update_query(["sslmode"]).update_query_dict({"ssl": str(mode)})
        return url
    if url.database in (None, "", ":memory:"):
        raise StorageError("A SQLite URL must name a file, as in sqlite:///hokm.db")
    return url.set(database=str(Path(str(url.database)).expanduser().resolve()))


def _sqlite_engine(url: URL) -> AsyncEngine:
    arguments = {"timeout": _BUSY_SECONDS, "isolation_level": "IMMEDIATE"}
    engine = create_async_engine(url, connect_args=arguments, hide_parameters=True)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgres_engine(url: URL) -> AsyncEngine:
    try:
        arguments = {"timeout": 5, "server_settings": {"lock_timeout": "5s"}}
        return create_async_engine(url, connect_args=arguments, hide_parameters=True)
    except ImportError:
        raise StorageError("PostgreSQL needs the `postgres` extra, which installs asyncpg") from None
