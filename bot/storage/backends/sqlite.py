"""Opens a SQLite file, and notices if it is deleted or replaced, since SQLite would go on writing to it."""

import asyncio
import logging
import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, NullPool, create_engine, event
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.storage.backends import backups, files, integrity
from bot.storage.errors import RESTORE, StorageError, Unreachable, explained
from bot.storage.people import erasures

log = logging.getLogger(__name__)

_BUSY_SECONDS = 1.0  # short enough that a press on a locked database is still answered in time
_READERS = 4
_LEAST_FREE_BYTES = 100_000
_HEAD_BYTES = 256 * 1024  # has the top pages of the tables that every move changes


class SqliteFile:
    """Lends connections to the file. Once `own` is called, it refuses every write that would be lost."""

    def __init__(self, path: Path) -> None:
        self.path, self._log = path, files.beside(path, "-wal")
        self.engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)),
            connect_args={"timeout": _BUSY_SECONDS, "isolation_level": "IMMEDIATE"},
            hide_parameters=True,
            pool_size=_READERS + 3,  # the writer, a backup and `_spare`
            max_overflow=0,  # each connection is a thread, and a burst would start and end thousands
            pool_use_lifo=True,  # the connection used last has the pages in its cache
        )
        event.listen(self.engine.sync_engine, "do_connect", self._before_connect)
        event.listen(self.engine.sync_engine, "connect", _configure)
        self._writing, self._reading = asyncio.Semaphore(1), asyncio.Semaphore(_READERS)
        # Open for as long as any connection is: closing it would drop their locks on the file.
        self._raw: FileIO | None = None
        self._written = False
        # The rest is used after `own`. One connection stays out of the pool, to reach the file if it is deleted.
        self._spare: AsyncConnection | None = None
        self._inodes: dict[Path, tuple[int, int] | None] = {}
        self._size, self._head = 0, b""  # as this process's own transactions left the file
        self._transactions = 0
        self._fatal: str | None = None  # a fault that lasts until a restart
        self._rescues: dict[Path, asyncio.Task[None]] = {}  # by the file that is gone
        self._rescued: Path | None = None

    def __str__(self) -> str:
        return str(self.path)

    def create(self) -> None:
        """Makes a missing file, readable by its owner alone: it holds hands and message tokens."""
        if os.path.lexists(self.path):
            return
        try:
            self.need_no_remains()
            files.need_free(self.path)
            if not os.path.lexists(self.path.parent):
                self.path.parent.mkdir(mode=0o700, parents=True)
            self.path.touch(mode=0o600)
        except OSError as error:
            raise StorageError(f"cannot create it: {error.strerror}") from None

    def need_file(self) -> None:
        try:
            is_file = self.path.is_file()
        except OSError as error:
            raise StorageError(f"cannot open it: {error.strerror}") from None
        if not files.size(self.path):
            self.need_no_remains()
        if not is_file:
            what = "it is not a file" if self.path.exists() else "there is no database there"
            raise StorageError(f"{what}; check DATABASE_URL, or run `hokm-bot restore FILE`")

    def need_no_remains(self) -> None:
        """Refuses to begin an empty database while a backup or log of an earlier one is there."""
        backups.refuse_fresh_start(self.path)
        if files.size(self._log):
            raise StorageError(
                f"it is missing or empty, but {self._log.name} is there; put it back or run "
                "`hokm-bot restore FILE`, or move that -wal file away to start afresh"
            )

    def lock(self) -> ExitStack:
        """Takes the lock file, and holds it until the returned stack is closed."""
        files.need_own_name(self.path)
        name = files.beside(self.path, ".lock")
        if files.size(name):  # taking the lock would empty it
            raise StorageError(
                f"{name} is another program's file; move it, or give the database another name"
            )
        held, lock = ExitStack(), FileLock(name, mode=0o600, thread_local=False)
        try:
            held.enter_context(lock.acquire(blocking=False))
        except Timeout:
            raise StorageError("another hokm-bot is using it; stop that one first") from None
        except OSError as error:
            raise StorageError(f"cannot write {name}: {error.strerror}") from None
        return held

    async def own(self) -> None:
        """Checks the whole file and begins to watch it. A file that is refused is left as it was found."""
        self._need_writable()
        await self.verify()
        await self.before_write()
        await self.check()
        self._spare = await self.engine.connect()
        await self._spare.exec_driver_sql("PRAGMA schema_version")  # the first read opens the log
        self._inodes = {path: _inode(path) for path in (self.path, self._log)}
        self._size, self._head = self._contents()

    async def verify(self) -> None:
        """Reads the whole file. Once it has found damage, no more moves are accepted."""
        try:
            async with self.connect(write=False) as connection:
                if await connection.run_sync(integrity.is_blank):
                    backups.refuse_fresh_start(self.path)
                await connection.run_sync(integrity.verify)
        except (StorageError, SQLAlchemyError) as cause:
            error = explained(cause)
            if self._spare and not isinstance(error, Unreachable):
                self._fatal = str(error)
            raise error from None

    @asynccontextmanager
    async def connect(self, *, write: bool) -> AsyncIterator[AsyncConnection]:
        async with self._writing if write else self._reading:
            if write and self._spare:
                self._need_sound()
            with self._transaction():
                async with self.engine.connect() as connection:
                    yield connection

    async def before_write(self) -> None:
        if not self._written:
            self.create()
            async with self.connect(write=True) as connection:
                await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            self._written = True

    async def check(self) -> None:
        if not self._spare:
            self.need_file()
            self._need_writable(files.beside(self.path, ".lock"))
        async with self.connect(write=True) as connection:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        disk = shutil.disk_usage(self.path.parent)
        if disk.free < _LEAST_FREE_BYTES < disk.total:
            raise Unreachable("its disk is full; make room, and play goes on")

    async def copy_to(self, draft: Path) -> None:
        """Writes a checked, consistent copy without stopping moves."""
        async with self.engine.connect() as connection:
            await _copy(connection, draft)
        if self._spare:
            self._need_sound()

    async def close(self) -> None:
        sound = False
        if self._spare:
            with suppress(StorageError):
                self._need_sound()
                sound = True
            await asyncio.gather(*self._rescues.values())
            await self._spare.close()
        with ExitStack() as last:
            # The last connection to close writes the log into the file, unless it is read-only.
            if self._raw and (self._fatal or not self._written) and files.size(self._log):
                with suppress(sqlite3.Error):
                    reader = sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)
                    last.enter_context(closing(reader)).execute("PRAGMA schema_version")
            await self.engine.dispose()
        if sound:
            self._leave_wal_mode()
        if self._raw:
            self._raw.close()
        self._raw = self._spare = self._fatal = self._rescued = None
        self._written, self._rescues = False, {}

    def _leave_wal_mode(self) -> None:
        """Makes a stopped bot's file like a backup, so that a copy of it is refused beside another's log."""
        # While another program has the file open this fails at once, and changes nothing.
        with suppress(sqlite3.Error), closing(sqlite3.connect(self.path, timeout=0)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")

    def _before_connect(self, *_: object) -> None:
        """Checks the path first: connecting to a wrong one would make an empty file or mix two databases."""
        if self._spare:
            self._need_sound()
            return
        self.need_file()
        files.need_own_name(self.path)
        try:
            self._raw = self._raw or FileIO(self.path)
        except OSError as error:
            cure = "give it to the user who runs the bot"
            raise StorageError(f"cannot read {self.path}: {error.strerror}; {cure}") from None
        # SQLite applies any log to any file. Only a running or killed bot's file is in WAL mode.
        if files.size(self._log) and not _in_wal_mode(head := self._contents()[1]):
            self._raw.close()
            self._raw = None
            if not head.startswith(b"SQLite format 3"):
                raise StorageError(f"file is not a database; if it is the right file, {RESTORE}")
            raise StorageError(
                f"{self._log.name} beside it belongs to another database, as when a backup is copied over "
                f"one; move {self._log.name} and {self.path.name}-shm to another folder, and start again"
            )

    def _contents(self) -> tuple[int, bytes]:
        assert self._raw is not None
        self._raw.seek(0)
        return os.fstat(self._raw.fileno()).st_size, self._raw.read(_HEAD_BYTES)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._notice_overwriting()
        if self._fatal:
            raise Unreachable(self._fatal)
        self._transactions += 1
        try:
            yield
        finally:
            self._notice_overwriting()
            self._transactions -= 1

    def _notice_overwriting(self) -> None:
        """Detects another writer. Our own checkpoints come in a transaction, and never shrink the file."""
        if not self._spare or self._fatal or (now := self._contents()) == (self._size, self._head):
            return
        size, head = now
        if self._transactions and size >= self._size and _in_wal_mode(head):
            self._size, self._head = now
        else:
            self._fatal = (
                "it was copied over or rewritten while in use, so no move is accepted; stop the bot, and if "
                f"you copied a file over it, move {self._log.name} and {self.path.name}-shm to another "
                "folder before you start it again"
            )

    def _need_sound(self) -> None:
        self._notice_overwriting()
        if self._fatal:
            raise Unreachable(self._fatal)
        if (found := _inode(self.path)) != self._inodes[self.path]:
            self._rescued = self._rescued or files.dated(backups.rescue_stem(self.path))
            self._rescue(self.path, self._save_copy)
            raise Unreachable(
                f"it was {'replaced' if found else 'deleted or moved'} while in use, so no move is accepted "
                f"and all it had is being saved; {backups.how_to_restore(self.path, self._rescued)}"
            )
        if _inode(self._log) != self._inodes[self._log]:
            self._rescue(self._log, self._save_log)
            raise Unreachable(
                f"{self._log.name} was removed while in use, so no move is accepted; restart the bot"
            )
        if all(rescue.done() for rescue in self._rescues.values()):  # it may have been moved back
            self._rescues, self._rescued = {}, None
        self._need_writable(refusal=Unreachable)

    def _rescue(self, gone: Path, save: Callable[[AsyncConnection], Awaitable[None]]) -> None:
        async def rescue() -> None:
            assert self._spare is not None
            try:
                async with self._writing:  # after any commit that had begun
                    await save(self._spare)
            except (StorageError, SQLAlchemyError, sqlite3.Error, OSError) as error:
                log.error("Could not save the database yet; mend this before stopping: %s", explained(error))
                del self._rescues[gone]

        if gone not in self._rescues:
            self._rescues[gone] = asyncio.create_task(rescue())

    async def _save_copy(self, connection: AsyncConnection) -> None:
        assert self._rescued is not None
        with files.draft(self.path.parent) as draft:
            await _copy(connection, draft)
            files.publish(draft, self._rescued)
        log.warning("All that the database had is saved as %s", self._rescued)

    async def _save_log(self, connection: AsyncConnection) -> None:
        with self._transaction():
            if (await connection.exec_driver_sql("PRAGMA wal_checkpoint(FULL)")).scalar():
                raise StorageError("another program is reading it")

    def _need_writable(self, *also: Path, refusal: type[StorageError] = StorageError) -> None:
        for path in (self.path, self._log, files.beside(self.path, "-shm"), self.path.parent, *also):
            if (found := _stat(path)) and not _may_write(path, found.st_mode):
                raise refusal(f"{path} is read-only, so no move is accepted; let the bot's user write to it")


async def _copy(connection: AsyncConnection, draft: Path) -> None:
    # This fails on a lock, where `backup` would wait for ever.
    await connection.exec_driver_sql("PRAGMA schema_version")
    source: Any = (await connection.get_raw_connection()).driver_connection
    with closing(sqlite3.connect(draft, check_same_thread=False)) as target:
        await files.to_the_end(source.backup(target))
    await finish_copy(draft)


async def finish_copy(draft: Path) -> None:
    """Seals a copy, and finishes in it any erasure that was under way, so that no new backup names that person."""
    for step in (files.seal, _erase_the_forgotten):
        await files.to_the_end(asyncio.to_thread(step, draft))


def _erase_the_forgotten(draft: Path) -> None:
    engine = create_engine(
        URL.create("sqlite", database=str(draft)), poolclass=NullPool, hide_parameters=True
    )
    event.listen(engine, "connect", _configure)
    with engine.begin() as connection:
        if erasures.are_stored(connection):
            erasures.finish(connection)


def _in_wal_mode(head: bytes) -> bool:
    """See https://www.sqlite.org/fileformat2.html#file_format_version_numbers."""
    return head[18:19] == b"\2"


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None


def _inode(path: Path) -> tuple[int, int] | None:
    return (found.st_dev, found.st_ino) if (found := _stat(path)) else None


def _may_write(path: Path, mode: int) -> bool:
    """Respects a read-only mode even for root, who could write anyway."""
    if os.access not in os.supports_effective_ids:  # Windows, where a folder's mode means nothing
        return os.access(path, os.W_OK)
    return bool(mode & 0o222) and os.access(path, os.W_OK, effective_ids=True)


def _configure(connection: Any, _: object) -> None:
    """Makes each commit survive a power cut, and has deleted data overwritten."""
    cursor = connection.cursor()
    for pragma in ("synchronous=FULL", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
