"""The commands that work on the database."""

import asyncio
import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import AsyncIterator, Coroutine
from contextlib import aclosing, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from bot.cli import Stop
from bot.events.export import document
from bot.settings import DOTENV, BadSettings, Settings, load_settings
from bot.storage import copying, migrate, restoring
from bot.storage.backends import files, urls
from bot.storage.database import Database
from bot.storage.errors import StorageError, one_line
from bot.storage.matches import events, recent, states, tables
from bot.storage.matches.states import Unreadable
from bot.storage.ownership import Ownership, Shards
from bot.storage.people import erasures
from bot.table.names import WHOLE_NAME, cleaned
from bot.table.sought import Sought

T = TypeVar("T")
MOST_LISTED = 20


def run_async(work: Coroutine[Any, Any, T]) -> T:
    """Runs a coroutine on the selector loop, since psycopg cannot use the default loop of Windows."""
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(work)


def read_settings() -> Settings:
    try:
        return load_settings()
    except BadSettings as error:
        raise Stop(str(error)) from None


def export(arguments: Namespace) -> None:
    async def load() -> tables.StoredTable | None:
        async with opened() as database:
            await _need_records(database)
            number = sought.number or await _only_table_named(database, sought)
            return next(iter(await _load(database, [number])), None) if number else None

    typed, sought = arguments.table, Sought.read(arguments.table)
    if (stored := run_async(load())) is None:
        which = f"table {typed[:30]}" if typed.isdecimal() else "such table"
        raise Stop(f"There is no {which}. Give the name of a match, or the number under Check the deal.")
    try:
        state = states.read(stored)
    except Unreadable as error:
        raise Stop(str(error)) from None
    if state.match is None:
        raise Stop(f"Table {stored.id} has not started, so it has no record.")
    print(json.dumps(state.export(finished_only=False)))


async def _load(database: Database, numbers: list[int]) -> list[tables.StoredTable]:
    masked = await database.read(erasures.are_stored)
    return await database.read(states.as_shown if masked else tables.load_each, numbers)


async def _only_table_named(database: Database, sought: Sought) -> int | None:
    """The number of the match that has that name. If several have it, it stops with the latest of them."""
    numbers = list(filter(sought.is_name_of, await database.read(recent.started))) if sought.emblems else []
    if len(numbers) < 2:
        return next(iter(numbers), None)
    found = []
    for stored in await _load(database, numbers):
        with suppress(Unreadable):
            found.append(states.table_of(stored))
    found.sort(key=lambda table: -table.opened_at)
    lines = [
        f"{table.id}  {datetime.fromtimestamp(table.opened_at, UTC):%Y-%m-%d %H:%M} UTC  "
        + ", ".join(cleaned(seat.person.name, WHOLE_NAME) for seat in table.seats if seat.person)
        for table in found[:MOST_LISTED]
    ]
    raise Stop("\n".join([f"{len(numbers)} matches have that name. Give one's number:", *lines]))


def export_event(arguments: Namespace) -> None:
    async def load(event: int) -> events.StoredEvent | None:
        async with opened() as database:
            return (
                await database.read(events.load, event) if await database.read(migrate.is_current) else None
            )

    number = arguments.event
    try:
        stored = run_async(load(int(number))) if number.isdecimal() and len(number) < 19 else None
    except Unreadable as error:
        raise Stop(str(error)) from None
    if stored is None:
        raise Stop("There is no such event. An event's number stands at the foot of its message.")
    print(json.dumps(document(stored.event)))


def backup(arguments: Namespace) -> None:
    async def back_up() -> None:
        async with opened() as database:
            try:
                await copying.back_up(database, file)
            except StorageError as error:
                raise Stop(f"Cannot back up {database}: {error}") from None

    file = _as_typed(arguments.file) if arguments.file else files.dated(Path("hokm"), ".db")
    if file.name.lower() == DOTENV.name:
        raise Stop(f"{DOTENV} is the name of the settings. Give another.")
    run_async(back_up())
    print(f"Backed up to {one_line(file)}")


def restore(arguments: Namespace) -> None:
    async def put_back() -> Path | None:
        async with aclosing(database):
            return await restoring.restore(database, file)

    database, file = _database(None), _as_typed(arguments.file)
    try:
        kept = run_async(put_back())
    except StorageError as error:
        raise Stop(f"Cannot restore {one_line(file)} to {database}: {error}") from None
    print(f"Restored {one_line(file)} to {database}")
    if kept:
        print(f"What it replaced is kept as {one_line(kept)}")


def copy_db(arguments: Namespace) -> None:
    async def copy() -> dict[str, int]:
        async with (
            opened(arguments.source, alone=True) as source,
            opened(arguments.target, alone=True, new=True) as target,
        ):
            await _upgrade(source)
            await source.write(erasures.finish)
            print("Copying. A large database takes minutes.", file=sys.stderr)
            return await copying.copy_all(source, target)

    with suppress(StorageError):  # opening it says what is wrong
        if urls.parse(arguments.source or read_settings().database_url) == urls.parse(arguments.target):
            raise Stop("That would copy a database onto itself. Give both URLs, the old database's first.")
    rows = run_async(copy())
    print(
        f"Copied {rows['tables']} tables, {rows['moves']} moves of matches in progress, "
        f"{rows['results']} results and {rows['events']} events."
    )
    print("Every record and statistic was read back and is the same. Set DATABASE_URL to the new database.")


def rebuild_stats(_: Namespace) -> None:
    async def rebuild() -> int:
        async with opened(alone=True) as database:
            await _upgrade(database)
            print("Replaying every match. A large database takes minutes.", file=sys.stderr)
            return await database.write(states.rebuild_stats)

    try:
        print(f"Rebuilt the statistics from {run_async(rebuild())} matches.")
    except Unreadable as error:
        raise Stop(f"{error}, so nothing was changed.") from None


@asynccontextmanager
async def opened(
    url: str | None = None, *, alone: bool = False, new: bool = False
) -> AsyncIterator[Database]:
    """Opens the database; with `alone`, no bot may be running on it. A `StorageError` becomes a `Stop`."""
    database = _database(url)
    ownership = Ownership(database, Shards())
    try:
        if new:
            database.create_file()
        if alone:
            await ownership.take()
        yield database
    except StorageError as error:
        raise Stop(f"Cannot use the database {database}: {error}") from None
    finally:
        await ownership.release()
        await database.close()


async def _upgrade(database: Database) -> None:
    if done := await database.migrate(read_settings().hokm_backups):
        print(done)


def _database(url: str | None) -> Database:
    try:
        return Database(read_settings().database_url if url is None else url)
    except StorageError as error:
        raise Stop(str(error)) from None


def _as_typed(file: Path) -> Path:
    """Expands `~`, which Windows' shells leave to the program, unless it names nobody's home."""
    if re.match(r"(sqlite|postgres(ql)?)(\+\w+)?:[/\\]", str(file)):
        raise Stop("Give a file's name, not a URL. To copy between two databases, use `hokm-bot copy-db`.")
    return Path(os.path.expanduser(file))  # noqa: PTH111


async def _need_records(database: Database) -> None:
    """Tables and moves have been stored alike since revision 0002, so reading them needs no upgrade."""
    if (
        not await database.read(migrate.is_current)
        and (await database.read(migrate.revision_of) or "") < "0002"
    ):
        raise StorageError("it is from an older release; start `hokm-bot run` once to upgrade it")
