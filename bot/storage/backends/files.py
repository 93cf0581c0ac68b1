"""Makes database files without harming any other. A file's name is never put through a URL."""

import asyncio
import os
import sqlite3
import sys
import tempfile
from collections.abc import Awaitable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.storage.errors import RESTORE, StorageError

LOGS = ("-wal", "-journal")
_COMPANIONS = (*LOGS, "-shm", ".lock")
CHECK = "PRAGMA integrity_check(1)"


def beside(path: Path, suffix: str) -> Path:
    return Path(f"{path}{suffix}")


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def dated(stem: Path, ending: str = "") -> Path:
    """`stem` with the time added, and a number too if that name is taken."""
    now = f"{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (beside(stem, f"-{now}{f'-{number}' * (number > 1)}{ending}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def need_free(path: Path) -> None:
    """Refuses a path at which a new database would replace another file, or be mixed up with one."""
    if os.path.lexists(path):
        raise StorageError(f"{path} exists already; give the name of a new file")
    need_own_name(path)
    for other in (beside(path, suffix) for suffix in (*LOGS, ".lock")):
        if size(other):
            raise StorageError(
                f"{other} would be taken for a part of it; move that away, or give another name"
            )


def need_own_name(path: Path) -> None:
    for suffix in _COMPANIONS:
        other = str(path)[: -len(suffix)]
        if path.name.lower().endswith(suffix) and os.path.isfile(other):  # noqa: PTH113
            raise StorageError(f"a database at {other} needs the name {path.name} for itself; give another")


@contextmanager
def draft(folder: Path, prefix: str = "hokm-unfinished-") -> Iterator[Path]:
    """An empty private file, deleted afterwards with all that SQLite put beside it."""
    if not os.path.lexists(folder):
        folder.mkdir(mode=0o700, parents=True)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=folder.absolute()) as inside:
        file = Path(inside, "draft")
        file.touch(mode=0o600)
        yield file


def seal(file: Path) -> None:
    """Checks a finished copy, and makes it one file, on disk, that no write-ahead log can belong to."""
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")
        need_ok(connection.execute(CHECK).fetchone()[0])
    sync(file)


def need_ok(verdict: str) -> None:
    """Raises `StorageError` unless SQLite's answer to `CHECK` is "ok"."""
    if verdict != "ok":
        raise StorageError(f"it is damaged ({verdict.splitlines()[-1]}); {RESTORE}")


async def to_the_end(work: Awaitable[None]) -> None:
    """Waits for a thread's work even when cancelled, so that its file is not closed or removed under it."""
    task = asyncio.ensure_future(work)
    try:
        await asyncio.shield(task)
    finally:
        await asyncio.wait([task])


def publish(file: Path, name: Path) -> None:
    """Gives a draft its name, unless another file has taken that meanwhile."""
    sync(file)
    try:
        name.hardlink_to(file)
    except OSError:  # also where the file system has no links
        if os.path.lexists(name):
            raise
        file.rename(name)
    sync_folder(name.parent)


def give_away(file: Path, like: Path) -> None:
    """Gives the file the owner of `like`: what root restores must belong to the user who runs the bot."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(file, like.stat().st_uid, like.stat().st_gid)


def sync(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows neither can nor needs to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
