"""Makes a backup on request, and copies every row from one database to another."""

import hashlib
from collections.abc import Iterable
from contextlib import aclosing
from pathlib import Path

from sqlalchemy import Connection, MetaData, Table, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import migrate
from bot.storage.backends import files
from bot.storage.backends.sqlite import SqliteFile, finish_copy
from bot.storage.database import Database
from bot.storage.errors import StorageError, explained
from bot.storage.schema import metadata

_CHUNK = 2000


async def back_up(database: Database, file: Path) -> None:
    """Writes a checked SQLite copy, which gets its name only once complete and never replaces a file."""
    files.need_free(file)
    try:
        with files.draft(file.parent) as draft:
            if isinstance(database.store, SqliteFile):
                await database.store.copy_to(draft)
            else:
                async with aclosing(Database(draft)) as copy:
                    await copy_all(database, copy)
                await finish_copy(draft)
            files.publish(draft, file)
    except OSError as error:
        raise StorageError(f"cannot write {file}: {error.strerror}") from None
    except Exception as error:
        raise explained(error) from None


async def copy_all(source: Database, target: Database, *, replace: bool = False) -> dict[str, int]:
    """Copies every row in one transaction, and commits only if the two then hold the same.

    The copy has its source's revision, so a database can be backed up before a new release first starts.
    """
    target.create_file()
    if not replace and await target.read(holds_data):
        raise StorageError(f"{target} already holds data; give an empty database")
    current = await source.read(migrate.is_current)
    revision = await source.read(migrate.revision_of)
    await target.write(migrate.upgrade, revision if revision and not current else "head")
    tables = await target.read(_tables)
    try:
        async with source.engine.connect() as reading, target.engine.begin() as writing:
            if replace:
                for table in tables:
                    await writing.execute(table.delete())
            await _freeze(reading)
            read = {table.name: await _copy_rows(table, reading, writing) for table in tables}
            if (copied := await writing.run_sync(fingerprint)) != read:
                raise StorageError("the copy differs from its source, so nothing was kept")
    except Exception as error:
        raise explained(error) from None
    return {name: rows for name, (rows, _) in copied.items()}


def holds_data(connection: Connection) -> bool:
    return any(connection.execute(select(table).limit(1)).first() for table in _tables(connection))


def fingerprint(connection: Connection) -> dict[str, tuple[int, int]]:
    """For each table, the number of rows and a hash of them that does not depend on their order."""
    prints = {}
    for table in _tables(connection):
        with connection.execute(select(table).execution_options(yield_per=_CHUNK)) as rows:
            digest = _digest(rows)
        prints[table.name] = connection.scalar(select(func.count()).select_from(table)) or 0, digest
    return prints


async def _copy_rows(table: Table, reading: AsyncConnection, writing: AsyncConnection) -> tuple[int, int]:
    """Returns the table's fingerprint in the source, which is thus read only once."""
    names, digest = table.c.keys(), 0
    async with reading.stream(select(table)) as rows:
        async for chunk in rows.partitions(_CHUNK):
            await writing.execute(table.insert(), [dict(zip(names, row, strict=True)) for row in chunk])
            digest += _digest(chunk)
    return await reading.scalar(select(func.count()).select_from(table)) or 0, digest


def _digest(rows: Iterable[Iterable[object]]) -> int:
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)


def _tables(connection: Connection) -> list[Table]:
    if migrate.is_current(connection):
        return metadata.sorted_tables
    (then := MetaData()).reflect(connection)
    return [table for table in then.sorted_tables if table.name in metadata.tables]


async def _freeze(connection: AsyncConnection) -> None:
    """Makes every later read on the connection see the same moment."""
    sqlite = connection.dialect.name == "sqlite"
    await connection.exec_driver_sql("BEGIN" if sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
