"""Counts tables."""

from sqlalchemy import Connection, func, select

from bot.storage.schema import tables


def open_tables(connection: Connection) -> int:
    """Lobbies and matches, those that sleep included."""
    return connection.scalar(select(func.count()).select_from(tables).where(tables.c.live)) or 0
