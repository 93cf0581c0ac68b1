"""Erases the pasts of those who have been forgotten, with other writes between the batches."""

from collections.abc import Callable, Collection

from bot.storage.database import Database
from bot.storage.people import erasures, privacy


async def erase_pasts(
    database: Database, users: Collection[int] | None = None, until: Callable[[], bool] = lambda: False
) -> None:
    """Finishes for those users, or for everyone. Any process may take up any erasure, wherever it was left."""
    for erasure in [] if until() else await database.read(erasures.unfinished, users):
        done: int | None = 0
        while done is not None:
            if until():
                return
            done = await database.write(erasures.go_on, erasure, done)
        await database.read(privacy.flush)
