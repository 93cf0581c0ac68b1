"""The automatic backups that lie in `backups/` beside a SQLite file, and how to restore one.

A name is the database's, a serial number, the time in UTC and the occasion:
`hokm.db-00012-20270102-160822-daily.db`. The number gives the true order, whatever the clock said.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from bot.storage.errors import StorageError

Occasion = Literal["daily", "upgrade"]

_TIME = "%Y%m%d-%H%M%S"


class Backup(NamedTuple):
    number: int
    made: datetime
    file: Path


def folder(database: Path) -> Path:
    return database.parent / "backups"


def of(database: Path) -> list[Backup]:
    """The database's automatic backups, oldest first. Files with other names are ignored."""
    named = _named(folder(database), database, r"-(\d{5,})-(\d{8}-\d{6})-(?:daily|upgrade)\.db")
    found = []
    for file, name in named:
        with suppress(ValueError):
            found.append(Backup(int(name[1]), datetime.strptime(name[2], _TIME).replace(tzinfo=UTC), file))
    return sorted(found)


def last_made(database: Path | None) -> datetime | None:
    """When the last backup was made. `database` is `Database.path`, which is None on PostgreSQL."""
    return found[-1].made if database and (found := of(database)) else None


def next_name(database: Path, now: datetime, occasion: Occasion) -> Path:
    number = _last_number(database) + 1
    return folder(database) / f"{database.name}-{number:05}-{now:{_TIME}}-{occasion}.db"


def is_due(database: Path, now: datetime) -> bool:
    """Whether today lacks a backup. Checks the last two, as a clock that is wrong at boot goes back and forth."""
    return now.date() not in {backup.made.date() for backup in of(database)[-2:]}


def prune(database: Path, days: int) -> None:
    """Keeps the backups of the last `days` days that have any. Age is ignored, since the clock may be wrong."""
    kept: set[date] = set()
    for day, its in groupby(reversed(of(database)), lambda backup: backup.made.date()):
        if len(kept) < days and day not in kept:
            kept.add(day)
        else:
            for backup in its:
                backup.file.unlink(missing_ok=True)


def rescue_stem(database: Path) -> Path:
    """The start of a rescued file's name. It has the last backup's number, to sort it among the backups."""
    return database.with_name(f"{database.name}.rescued-{_last_number(database):05}")


def newest_copy(database: Path) -> Path | None:
    """The last backup, or what was rescued from a deleted file since."""
    rescues = _named(database.parent, database, r"\.rescued-(?:(\d{5,7})-)?([\d-]+)")
    copies = [(backup.number, "", backup.file) for backup in of(database)]
    copies += [(int(name[1] or 0), name[2], file) for file, name in rescues]
    return max(copies)[-1] if copies else None


def refuse_fresh_start(database: Path) -> None:
    """Refuses to begin an empty database beside copies of a real one."""
    if copy := newest_copy(database):
        raise StorageError(
            f"it is missing or empty, but was saved; if you moved it, put it back. Otherwise "
            f"{how_to_restore(database, copy)}. To start afresh instead, move the backups folder "
            f"and every file whose name begins with {database.name} to another folder"
        )


def how_to_restore(database: Path, copy: Path) -> str:
    name = database.name
    return (
        f"stop the bot and run `hokm-bot restore` with {copy}. Or, with only a file manager: stop the bot, "
        f"move {name}, {name}-wal and {name}-shm (those that are there) to another folder, "
        f"copy {copy.relative_to(database.parent)} into their place under the name {name}, and start the bot"
    )


def _last_number(database: Path) -> int:
    return max((backup.number for backup in of(database)), default=0)


def _named(place: Path, database: Path, ending: str) -> list[tuple[Path, re.Match[str]]]:
    pattern = re.compile(re.escape(database.name) + ending)
    try:
        return [(file, name) for file in place.iterdir() if (name := pattern.fullmatch(file.name))]
    except OSError:
        return []
