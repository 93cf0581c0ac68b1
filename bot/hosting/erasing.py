"""Erases the pasts of those who have been forgotten, with other writes between the batches."""

from collections.abc import Callable

from bot.storage.database import Database
from bot.storage.people import erasures, privacy


async def erase_pasts(database: Database, until: Callable[[], bool] = lambda: False) -> None:
    """Any process may take up any of them, wherever it was left."""
    for erasure in [] if until() else await database.read(erasures.unfinished):
        done: int | None = 0
        while done is not None:
            if until():
                return
            done = await database.write(erasures.go_on, erasure, done)
        await database.read(privacy.flush)
