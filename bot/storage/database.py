"""Opens the database, and runs reads at once and writes through one batching writer."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection, Insert, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import migrate
from bot.storage.backends import backup_job, backups, integrity, urls
from bot.storage.backends.postgres import Postgres
from bot.storage.backends.sqlite import SqliteFile
from bot.storage.errors import RESTORE, StorageError, Unreachable, explained, one_line, was_cut
from bot.storage.schema import moves

__all__ = ["Database", "Row", "StorageError", "Unreachable", "put", "upsert"]

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_ADD_MOVES = moves.insert()
GATHER = 0.02  # seconds for which moves wait to share a commit, while many tables move
SLOW_COMMIT = 0.05  # seconds


class Row(NamedTuple):
    """A row to `put`, or a move to add. A batch writes each table's rows in one statement, before other work."""

    table: Table
    values: Mapping[str, Any]


@dataclass
class _Job:
    work: Callable[[Connection], Any] | Row
    done: "asyncio.Future[Any]"


class Database:
    """Runs queries on SQLite or PostgreSQL. One writer commits all that is queued, and ends when idle."""

    def __init__(self, where: str | Path) -> None:
        """`where` is a URL, or the path of a SQLite file."""
        place = urls.parse(where) if isinstance(where, str) else where.absolute()
        self.path = place if isinstance(place, Path) else None
        self.store = SqliteFile(place) if isinstance(place, Path) else Postgres(place)
        self.engine = self.store.engine
        self._queue: list[_Job] = []
        self._writer: asyncio.Task[None] | None = None
        self._began = 0.0  # when the latest commit began
        self.on_failure: Callable[[], None] = lambda: None  # called whenever a write has failed
        self._failures = self._failures_overcome = 0
        self._trouble: str | None = None  # the cause of failure that was last logged

    def __str__(self) -> str:
        return one_line(self.store)

    @property
    def behind(self) -> bool:
        """Whether writes are waiting for a slow commit, which a busy event loop makes slower still."""
        return bool(self._queue) and self._began + SLOW_COMMIT < time.perf_counter()

    def create_file(self) -> None:
        if isinstance(self.store, SqliteFile):
            self.store.create()

    async def migrate(self, keep_backups: int) -> str | None:
        """Brings the database up to date, and says what it did if it was behind.

        A SQLite file is backed up before it changes. `keep_backups` is the host's setting, in days.
        """
        self.create_file()
        current, before = await self.read(migrate.is_current), await self.read(migrate.revision_of)
        backup = None
        if isinstance(self.store, SqliteFile) and before and keep_backups:
            if current:
                await backup_job.if_due(self.store, keep_backups)
            else:
                backup = await backup_job.before_upgrade(self.store)
        await self.write(migrate.upgrade)
        if current or not before:
            return None
        kept = f"Its backup from before is {one_line(backup)}" if backup else "No backup was made"
        done = f"Upgraded the database from revision {before} to {migrate.revisions()[-1]}. {kept}"
        log.info(done)
        return done

    async def back_up_daily(self, days: int) -> None:
        """Runs until it is cancelled. It backs up only SQLite: PostgreSQL is the host's to back up."""
        if isinstance(self.store, SqliteFile):
            await backup_job.every_day(self.store, days)

    async def check(self) -> None:
        """Raises `StorageError` if a move made now would not last. It is cheap, and changes no data.

        After a failed write, it passes only once a test write has been committed.
        """
        try:
            await self.store.check()
            if (failures := self._failures) > self._failures_overcome:
                await self._attempt(_try_a_move, commit=True)
                self._failures_overcome = failures
        except Exception as cause:
            error = self.explained(cause)
            if self._writer:  # else this is `doctor`, which prints it
                self._report(error, logging.ERROR)
            raise error from None
        if self._trouble:
            self._trouble = None
            log.info("The database keeps moves again")

    async def verify(self) -> None:
        """Raises `StorageError` if what is stored is damaged. It reads the whole of a SQLite file."""
        try:
            await (self.store.verify() if isinstance(self.store, SqliteFile) else self.read(integrity.verify))
        except StorageError as error:
            raise self.explained(error) from None

    def explained(self, cause: Exception) -> Exception:
        """Converts a driver's error to a `StorageError`, naming the newest backup if it advises a restore."""
        error = explained(cause)
        if self.path and RESTORE in str(error) and (copy := backups.newest_copy(self.path)):
            return type(error)(str(error).replace(RESTORE, backups.how_to_restore(self.path, copy)))
        return error

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        try:
            return await self._attempt(lambda connection: query(connection, *args, **kwargs), commit=False)
        except Exception as error:
            raise self.explained(error) from None

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Returns once `work` is committed. It may run twice, so it must do nothing but SQL."""
        result: T = await self._submit(lambda connection: work(connection, *args, **kwargs))
        return result

    async def write_move(self, row: Mapping[str, Any]) -> None:
        await self._submit(Row(moves, row))

    async def write_row(self, row: Row) -> None:
        await self._submit(row)

    async def flush(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])

    async def close(self) -> None:
        await self.flush()
        await self.store.close()

    aclose = close  # for `contextlib.aclosing`

    def _submit(self, work: Callable[[Connection], Any] | Row) -> "asyncio.Future[Any]":
        job = _Job(work, asyncio.get_running_loop().create_future())
        self._queue.append(job)
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        return job.done

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue, self._began = self._queue, [], time.perf_counter()
            await self._commit(batch)
            if sum(isinstance(job.work, Row) and job.work.table is moves for job in batch) > 1:
                await asyncio.sleep(GATHER)

    async def _commit(self, batch: Sequence[_Job]) -> None:
        """A failed batch is retried write by write, unless the whole database is locked, full or gone."""
        try:
            values = await self._attempt(lambda connection: _run(connection, batch), commit=True)
        except Exception as cause:
            error = self.explained(cause)
            if len(batch) > 1 and not isinstance(error, Unreachable):
                for job in batch:
                    await self._commit([job])
                return
            if isinstance(error, Unreachable):
                self._report(error, logging.WARNING)
            else:
                log.warning("A write failed: %s", error)
            self._failures += 1
            self.on_failure()
            for job in batch:
                if not job.done.cancelled():
                    job.done.set_exception(error)
        else:
            for job, value in zip(batch, values, strict=True):
                if not job.done.cancelled():
                    job.done.set_result(value)

    async def _attempt(self, work: Callable[[Connection], T], *, commit: bool, again: bool = True) -> T:
        """Tries once more if the connection was cut before the commit, when nothing can have been kept."""
        if commit:
            await self.store.before_write()
        async with self._connect(write=commit) as connection:
            try:
                value = await connection.run_sync(work)
            except Exception as error:
                if not (again and was_cut(error)):
                    raise
                await connection.invalidate()
            else:
                if commit:
                    await connection.commit()
                return value
        return await self._attempt(work, commit=commit, again=False)

    def _connect(self, *, write: bool) -> AbstractAsyncContextManager[AsyncConnection]:
        return (
            self.store.connect(write=write) if isinstance(self.store, SqliteFile) else self.engine.connect()
        )

    def _report(self, error: Exception, level: int) -> None:
        """Logs each cause once, with advice where SQLite's own message gives none."""
        if str(error) != self._trouble:
            self._trouble = str(error)
            lacks_cure = self.path and "; " not in self._trouble
            cure = "; check that its disk has room and can be written" if lacks_cure else ""
            log.log(level, "The database cannot keep a move: %s%s", error, cure)


def _try_a_move(connection: Connection) -> None:
    """Adds a row and deletes it. It is several pages long, as the end of a match is."""
    row = {"table_id": 0, "step": -1, "move": "?" * 32_000, "mover": "", "made_at": 0}
    connection.execute(_ADD_MOVES, row)
    connection.execute(moves.delete().where(moves.c.table_id == 0, moves.c.step == -1))


def _run(connection: Connection, batch: Sequence[_Job]) -> list[Any]:
    rows: defaultdict[Table, list[Mapping[str, Any]]] = defaultdict(list)
    for job in batch:
        if isinstance(job.work, Row):
            rows[job.work.table].append(job.work.values)
    for table, values in rows.items():
        statement = _ADD_MOVES if table is moves else _putting(connection.dialect.name, table, *values[0])
        connection.execute(statement, values)
    return [job.work(connection) if callable(job.work) else None for job in batch]


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    return _inserting(connection.dialect.name, table)


def put(connection: Connection, table: Table, row: Mapping[str, Any]) -> None:
    """Inserts the row, or sets the given columns of the one that has its key."""
    connection.execute(_putting(connection.dialect.name, table, *row), row)


def _inserting(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@cache  # building it costs far more than running it
def _putting(dialect: str, table: Table, *columns: str) -> Insert:
    insert = _inserting(dialect, table)
    changed = {name: insert.excluded[name] for name in columns if not table.c[name].primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed)
