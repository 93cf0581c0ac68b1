"""Takes a database back to an earlier revision, so that a test can upgrade rows that today's code wrote."""

from sqlalchemy import MetaData, create_engine

from bot.storage import schema
from bot.storage.migrate import upgrade


def rewind(connection, revision):
    """Drops the tables, indexes and columns that came later."""
    then, scratch = MetaData(), create_engine("sqlite://")
    with scratch.begin() as empty:
        upgrade(empty, revision)
        then.reflect(empty)
    scratch.dispose()
    for name, table in schema.metadata.tables.items():
        if name not in then.tables:
            table.drop(connection)
            continue
        for index in table.indexes:
            if index.name not in {one.name for one in then.tables[name].indexes}:
                index.drop(connection)
        for column in set(table.c.keys()) - set(then.tables[name].c.keys()):
            connection.exec_driver_sql(f"ALTER TABLE {name} DROP COLUMN {column}")
    connection.exec_driver_sql(f"UPDATE alembic_version SET version_num = '{revision}'")
