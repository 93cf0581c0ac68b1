"""The errors of the database, each worded as one line for the host."""

import re
import sqlite3

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError, SQLAlchemyError

RESTORE = "stop the bot and run `hokm-bot restore FILE` with your newest backup"
UNLOCK = "close any other program that has it open"


class StorageError(Exception):
    """A database operation failed. The message is one line, and holds no stored value or password."""

    def __init__(self, message: str) -> None:
        super().__init__(one_line(message))


class Unreachable(StorageError):
    """The database as a whole is locked, full or gone, whatever was asked of it."""


def one_line(text: object) -> str:
    """Spells out the control characters that a file's name can hold."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", lambda found: repr(found[0])[1:-1], str(text))


def explained(error: Exception) -> Exception:
    """Converts a driver's error to a `StorageError`, and returns any other error unchanged."""
    from_psycopg = type(error).__module__.startswith("psycopg")  # which a host on SQLite cannot import
    if not (from_psycopg or isinstance(error, SQLAlchemyError | sqlite3.Error | OSError)):
        return error
    cause = error.orig if isinstance(error, DBAPIError) else error
    line = str(cause).partition("\n")[0] or type(cause).__name__
    name = getattr(cause, "sqlite_errorname", "")
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return StorageError(f"{line}; if it is the right file, {RESTORE}")
    if name.startswith("SQLITE_BUSY"):
        line += f"; {UNLOCK}"
    if name.startswith("SQLITE_READONLY"):
        line += "; even to read it, this user must be able to write to its folder"
    if state := getattr(cause, "sqlstate", None):
        passing = state.startswith(("08", "53", "55P03", "57"))  # connection, resources, lock, shutdown
    else:
        passing = isinstance(error, OperationalError | InterfaceError | OSError) or was_cut(error)
    return (Unreachable if passing else StorageError)(line)


def was_cut(error: Exception) -> bool:
    """Whether the connection was lost, and with it the uncommitted work."""
    return isinstance(error, ConnectionError) or getattr(error, "connection_invalidated", False)
