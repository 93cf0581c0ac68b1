"""The commands that work on the database."""

import asyncio
import json
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.cli import Stop
from bot.hosting import archive
from bot.hosting.sitting import Sitting, Unreadable
from bot.settings import BadSettings, Settings, load_settings
from bot.storage import copying, migrate, tables
from bot.storage.database import Database, StorageError
from bot.storage.ownership import Ownership, Shards


def read_settings() -> Settings:
    try:
        return load_settings()
    except BadSettings as error:
        raise Stop(str(error)) from None


def export(arguments: Namespace) -> None:
    async def load(table: int) -> tables.Stored | None:
        async with _opened() as database:
            await _need_current(database)
            return await database.read(tables.load, table)

    number = arguments.table
    stored = asyncio.run(load(int(number))) if number.isdecimal() and len(number) < 19 else None
    if stored is None:
        raise Stop(f"There is no table {number[:30]}. A table's number stands at the foot of its message.")
    try:
        sitting = Sitting.read(stored)
    except Unreadable as error:
        raise Stop(str(error)) from None
    if sitting.match is None:
        raise Stop(f"Table {number} has not started, so it has no record.")
    print(json.dumps(sitting.export(finished_only=False)))


def backup(arguments: Namespace) -> None:
    async def back_up() -> None:
        async with _opened() as database:
            await copying.back_up(database, file)

    file = arguments.file or Path(f"hokm-{datetime.now(UTC):%Y%m%d-%H%M%S}.db")
    if file.exists():
        raise Stop(f"{file} exists already. Give the name of a new file.")
    asyncio.run(back_up())
    print(f"Backed up to {file}")


def copy_db(arguments: Namespace) -> None:
    async def copy() -> dict[str, int]:
        async with (
            _opened(arguments.source, alone=True) as source,
            _opened(arguments.target, alone=True, new=True) as target,
        ):
            await source.write(migrate.upgrade)
            return await copying.copy_all(source, target)

    rows = asyncio.run(copy())
    print(
        f"Copied {rows['tables']} tables, {rows['moves']} moves of matches in progress and {rows['results']} results."
    )
    print("Every record and statistic was read back and is the same. Set DATABASE_URL to the new database.")


def rebuild_stats(_: Namespace) -> None:
    async def rebuild() -> int:
        async with _opened(alone=True) as database:
            await database.write(migrate.upgrade)
            return await database.write(archive.rebuild_stats)

    try:
        print(f"Rebuilt the statistics from {asyncio.run(rebuild())} matches.")
    except Unreadable as error:
        raise Stop(f"{error}, so nothing was changed.") from None


@asynccontextmanager
async def _opened(
    url: str | None = None, *, alone: bool = False, new: bool = False
) -> AsyncIterator[Database]:
    """With `alone`, no bot may be running on it."""
    try:
        database = Database(url or read_settings().database_url)
    except StorageError as error:
        raise Stop(str(error)) from None
    ownership = Ownership(database, Shards())
    try:
        if new:
            database.create_file()
        if database.path and not database.path.is_file():
            raise Stop(f"There is no database at {database}. Check DATABASE_URL.")
        if alone:
            await ownership.take()
        yield database
    except StorageError as error:
        raise Stop(f"Cannot use the database {database}: {error}") from None
    finally:
        await ownership.release()
        await database.close()


async def _need_current(database: Database) -> None:
    if not await database.read(migrate.is_current):
        raise StorageError("it is from an older release; start `hokm-bot run` once to upgrade it")
