"""Whether a database is ours, and undamaged."""

from sqlalchemy import Connection, inspect, select

from bot.storage import migrate
from bot.storage.errors import RESTORE, StorageError
from bot.storage.schema import metadata

READ_WHOLE_BYTES = 32_000_000  # a larger file would hold up the start


def verify(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        _need_ok(connection, "integrity_check")
    _read_ends(connection)


def glance(connection: Connection, size: int) -> None:
    """As much as a start on a SQLite file has time for."""
    if inspect(connection).get_table_names() and not is_ours(connection):
        raise StorageError("it is another program's database; give hokm-bot a file of its own")
    if size <= READ_WHOLE_BYTES:
        _need_ok(connection, "quick_check")
    _read_ends(connection)


def is_ours(connection: Connection) -> bool:
    return {"alembic_version", "tables", "moves"} <= set(inspect(connection).get_table_names())


def _need_ok(connection: Connection, pragma: str) -> None:
    found = str(connection.exec_driver_sql(f"PRAGMA {pragma}(1)").scalar())
    if found != "ok":
        raise StorageError(f"it is damaged ({found.splitlines()[-1]}); {RESTORE}")


def _read_ends(connection: Connection) -> None:
    """The first and last row of each table. An older database has other tables, and a newer one is refused."""
    for table in metadata.sorted_tables if migrate.is_current(connection) else ():
        for order in (list(table.primary_key), [column.desc() for column in table.primary_key]):
            connection.execute(select(table).order_by(*order).limit(1)).all()
