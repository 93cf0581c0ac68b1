"""Whether a database is ours, and undamaged."""

from sqlalchemy import Connection, inspect, select

from bot.storage import migrate
from bot.storage.backends import files
from bot.storage.errors import StorageError
from bot.storage.schema import metadata


def verify(connection: Connection) -> None:
    """Has SQLite check its whole file, and reads a row of each table. A newer release's is refused."""
    if connection.dialect.name == "sqlite":
        if not is_blank(connection) and not is_ours(connection):
            raise StorageError("it is another program's database; give hokm-bot a file of its own")
        files.need_ok(connection.exec_driver_sql(files.CHECK).scalar_one())
    for table in metadata.sorted_tables if migrate.is_current(connection) else ():
        connection.execute(select(table).limit(1)).all()


def is_blank(connection: Connection) -> bool:
    return not inspect(connection).get_table_names()


def is_ours(connection: Connection) -> bool:
    return {"alembic_version", "tables", "moves"} <= set(inspect(connection).get_table_names())
