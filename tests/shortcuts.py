"""Spares the tests of play the database's costs that they do not test: threads, the disk and compiling SQL."""

import asyncio

import aiosqlite
from sqlalchemy import event

from bot.storage.backends.sqlite import SqliteFile


class _Statements(dict):
    """Compiled SQL for all engines. SQLAlchemy's key begins with the dialect, and each engine has its own."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_STATEMENTS = _Statements()


def _never_sync(connection, _):
    connection.cursor().execute("PRAGMA synchronous=OFF")


def lighten_sqlite(monkeypatch):
    """No commit waits for the disk, and no statement is compiled twice."""
    begin = SqliteFile.__init__

    def lightened(self, path):
        begin(self, path)
        self.engine.update_execution_options(compiled_cache=_STATEMENTS)
        event.listen(self.engine.sync_engine, "connect", _never_sync)

    monkeypatch.setattr(SqliteFile, "__init__", lightened)


def unthread_sqlite(monkeypatch):
    """Queries run in the event loop's own thread. Other tasks still get a turn within each transaction."""

    async def execute(self, call, *args, **kwargs):
        if call.__name__ in ("commit", "rollback"):
            await asyncio.sleep(0)
        return call(*args, **kwargs)

    monkeypatch.setattr(aiosqlite.Connection, "_execute", execute)
