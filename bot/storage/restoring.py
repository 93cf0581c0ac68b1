"""Replaces the database with a backup. A kill at any point loses nothing."""

import shutil
from contextlib import aclosing
from pathlib import Path

from bot.storage import copying, migrate
from bot.storage.backends import files, integrity
from bot.storage.backends.sqlite import SqliteFile
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.ownership import Ownership, Shards


async def restore(database: Database, backup: Path) -> Path | None:
    """Returns the path at which the replaced data is kept, if there was any. The backup is only read."""
    try:
        backup = _real_file(backup)
        if isinstance(database.store, SqliteFile):
            return await _restore_file(database.store, backup)
        return await _restore_server(database, backup)
    except OSError as error:
        raise StorageError(f"{error.filename or 'its disk'}: {error.strerror}") from None


def _real_file(backup: Path) -> Path:
    if not backup.is_file():
        raise StorageError("that is not a file" if backup.exists() else "there is no such file")
    return backup.resolve()


async def _restore_file(file: SqliteFile, backup: Path) -> Path | None:
    path = file.path
    if backup == path:
        raise StorageError("that is the database itself; copy it to another name, and restore that")
    if path.exists() and not path.is_file():
        raise StorageError("the database is not a file; check DATABASE_URL")
    with files.draft(path.parent) as draft, file.lock():
        await _prepare(backup, draft)
        kept = _keep(path)
        files.give_away(draft, like=path if path.exists() else path.parent)
        # Killed between these steps, it leaves a backup beside an old log, which a start refuses.
        files.beside(path, "-journal").unlink(missing_ok=True)
        draft.replace(path)
        for suffix in ("-wal", "-shm"):
            files.beside(path, suffix).unlink(missing_ok=True)
        files.sync_folder(path.parent)
    return kept


async def _restore_server(database: Database, backup: Path) -> Path | None:
    ownership, kept = Ownership(database, Shards()), None
    await ownership.take()
    try:
        with files.draft(Path()) as draft:
            await _prepare(backup, draft)
            try:
                await database.read(migrate.is_current)
            except StorageError as error:
                raise StorageError(f"{_cause(error)}; restore into an empty database") from None
            if await database.read(copying.holds_data):
                await copying.back_up(database, kept := files.dated(Path.cwd() / "hokm-replaced", ".db"))
            async with aclosing(Database(draft)) as source:
                await source.write(migrate.upgrade)
                await copying.copy_all(source, database, replace=True)
    finally:
        await ownership.release()
    return kept


async def _prepare(backup: Path, draft: Path) -> None:
    """Copies the backup, with its log if it has one, and checks the copy."""
    for suffix in ("", *files.LOGS):
        if not suffix or files.size(files.beside(backup, suffix)):
            shutil.copyfile(files.beside(backup, suffix), files.beside(draft, suffix))
    async with aclosing(Database(draft)) as copy:
        try:
            if not await copy.read(integrity.is_ours):
                raise StorageError("it is not a database of hokm-bot's, or was copied without its -wal")
            await copy.verify()
        except StorageError as error:
            cause = _cause(error).replace(draft.name, backup.name)
            raise StorageError(f"the backup was refused, and nothing was changed: {cause}") from None
    files.seal(draft)


def _cause(error: StorageError) -> str:
    """The error's message without its advice, which is to restore a backup."""
    return str(error).partition("; ")[0]


def _keep(path: Path) -> Path | None:
    """Keeps the database and its log under new names, as a pair and unopened, since they may be damaged."""
    kept = files.dated(files.beside(path, ".replaced"))
    suffixes = [suffix for suffix in (*files.LOGS, "") if files.size(files.beside(path, suffix))]
    for suffix in suffixes:
        old, new = files.beside(path, suffix), files.beside(kept, suffix)
        try:
            new.hardlink_to(old)
        except OSError:
            with files.draft(path.parent) as draft:
                shutil.copyfile(old, draft)
                files.publish(draft, new)
    files.sync_folder(path.parent)
    return kept if "" in suffixes else None  # a log alone is kept, but cannot be restored
