"""Takes a database back to an earlier revision, so that a test can upgrade rows that today's code wrote."""

from sqlalchemy import MetaData, create_engine

from bot.storage import schema
from bot.storage.migrate import upgrade


def rewind(connection, revision):
    """Drops the tables and columns that came later."""
    then, scratch = MetaData(), create_engine("sqlite://")
    with scratch.begin() as empty:
        upgrade(empty, revision)
        then.reflect(empty)
    scratch.dispose()
    for name, table in schema.metadata.tables.items():
        if name not in then.tables:
            table.drop(connection)
            continue
        for column in set(table.c.keys()) - set(then.tables[name].c.keys()):
            connection.exec_driver_sql(f"ALTER TABLE {name} DROP COLUMN {column}")
    connection.exec_driver_sql(f"UPDATE alembic_version SET version_num = '{revision}'")
