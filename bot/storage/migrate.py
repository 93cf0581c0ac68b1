"""Brings a database up to the newest migration, in one transaction."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from bot.storage.errors import StorageError

_MIGRATION_LOCK = 0x686F6B6D


def upgrade(connection: Connection, revision: str = "head") -> None:
    if revision == "head" and is_current(connection):
        return
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver would commit each CREATE by itself
    else:
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def is_current(connection: Connection) -> bool:
    """Whether the database is at the newest migration. One from a newer release is refused."""
    scripts = ScriptDirectory.from_config(_config())
    found = revision_of(connection)
    if found is not None and found not in {script.revision for script in scripts.walk_revisions()}:
        raise StorageError(
            "it was written by a newer release of hokm-bot; upgrade, or restore an older backup"
        )
    return found == scripts.get_current_head()


def _config() -> Config:
    packaged = Path(__file__).with_name("_migrations")  # where a wheel carries them
    folder = packaged if packaged.is_dir() else Path(__file__).parents[2] / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config
