"""Makes the automatic backups of a SQLite file: one each day, and one before a migration."""

import asyncio
import filecmp
import glob
import logging
import shutil
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from bot.storage.backends import backups, files
from bot.storage.backends.sqlite import SqliteFile
from bot.storage.errors import StorageError, explained

log = logging.getLogger(__name__)

CHECK_SECONDS, RETRY_SECONDS = 60, 3600
SPARE_BYTES = 20_000_000  # left free for moves
_FAILURES = (StorageError, SQLAlchemyError, sqlite3.Error, OSError)


def now() -> datetime:
    return datetime.now(UTC)


async def every_day(file: SqliteFile, days: int) -> None:
    """Runs until it is cancelled. The caller owns the file."""
    while True:
        done = await if_due(file, days)
        await asyncio.sleep(CHECK_SECONDS if done else RETRY_SECONDS)


async def if_due(file: SqliteFile, days: int) -> bool:
    """Makes today's backup if there is none, and only then prunes. A failure is logged, and gives False."""
    try:
        _sweep(file.path)
        if days:
            if backups.is_due(file.path, now()):
                log.info("Backed up to %s", await _make(file, "daily"))
            await asyncio.to_thread(backups.prune, file.path, days)
    except _FAILURES as error:
        log.error("Today's backup failed, and will be tried again: %s", explained(error))
        with suppress(StorageError):
            await file.verify()  # if damage was the cause, this stops play
        return False
    return True


async def before_upgrade(file: SqliteFile) -> Path:
    try:
        _sweep(file.path)
        return await _make(file, "upgrade")
    except _FAILURES as error:
        raise StorageError(
            f"it needs an upgrade, and the backup before that failed, so nothing was changed: "
            f"{explained(error)}. To upgrade without a backup, set HOKM_BACKUPS=0 for one start"
        ) from None


async def _make(file: SqliteFile, occasion: backups.Occasion) -> Path:
    earlier, name = backups.of(file.path), backups.next_name(file.path, now(), occasion)
    name.parent.mkdir(mode=0o700, exist_ok=True)
    files.give_away(name.parent, like=file.path)
    await _make_room(file)
    with files.draft(name.parent, _unfinished(file.path)) as draft:
        await file.copy_to(draft)
        # A migration that fails at each restart must not fill the folder with copies.
        if occasion == "upgrade" and earlier and filecmp.cmp(draft, earlier[-1].file, shallow=False):
            return earlier[-1].file
        files.give_away(draft, like=file.path)
        files.publish(draft, name)
    return name


async def _make_room(file: SqliteFile) -> None:
    """Deletes the oldest backups, never the newest, if that frees enough space and the database is sound."""
    folder = backups.folder(file.path)
    needed = files.size(file.path) + files.size(files.beside(file.path, "-wal")) + SPARE_BYTES
    disk = shutil.disk_usage(folder)
    if not disk.total or (lacking := needed - disk.free) <= 0:  # some file systems tell no size
        return
    older = [backup.file for backup in backups.of(file.path)[:-1]]
    if sum(map(files.size, older)) < lacking:
        raise StorageError(f"there is no room in {folder}; free {lacking // 1_000_000 + 1} MB on its disk")
    await file.verify()
    while lacking > 0 and older:
        lacking -= files.size(oldest := older.pop(0))
        oldest.unlink()
        log.warning("The disk is nearly full, so %s was deleted to make room for a new backup", oldest)


def _sweep(database: Path) -> None:
    """Removes unfinished backups that a killed process left behind."""
    for left in backups.folder(database).glob(f"{glob.escape(_unfinished(database))}*/"):
        shutil.rmtree(left, ignore_errors=True)


def _unfinished(database: Path) -> str:
    return f"{database.name}.unfinished-"
