"""How long a puzzle and a review's pages take, short of the request to Discord: python -m benchmarks.reviews"""

import asyncio
import tempfile
from contextlib import aclosing
from pathlib import Path
from random import Random

from benchmarks.archive import fill
from benchmarks.boards import PEN, Work, slowest
from bot.ai.grading import Decision
from bot.cogs.learn.pages import puzzle as puzzle_pages
from bot.cogs.learn.pages import review as review_pages
from bot.hosting import puzzles, reviews
from bot.hosting.archive import Archive
from bot.hosting.reviews import Review
from bot.storage.database import Database
from bot.storage.matches import states, tables
from bot.table.results import past
from bot.table.state import TableState

TABLE = 1  # a match to seven


async def measure(database: Database) -> dict[str, str]:
    async def read_match() -> TableState:
        stored = await database.read(tables.load, TABLE)
        assert stored is not None
        return states.read(stored)

    archive, state = Archive(database), await read_match()
    user, days = state.table.opener.id, iter(range(0, 10**9, 10**5))
    view, _ = past.decisions(state, user)[-1]
    best, other = view.legal[:2]
    mistake = Decision(view.step, best, other, dict.fromkeys(view.legal, 50), [best], True)
    await archive.reviews.keep(user, state.table, Review(70, 90, 0, 0, None, [mistake]), 0)

    async def own_puzzle() -> None:
        found = await archive.reviews.take_puzzle(user, next(days))
        assert found is not None
        puzzle_pages.question(PEN, found[1], found[0])

    async def computers_puzzle() -> None:
        await archive.reviews.take_puzzle(user, 0)
        await archive.history(state.table.place, user, 0, 1)
        found = puzzles.find(key := puzzles.any_of("hokm", Random(0)))
        assert found is not None
        puzzle_pages.question(PEN, found, key)

    async def retry() -> None:
        await archive.reviews.find(user, TABLE)
        (position,) = await reviews.positions(state, user, [mistake])
        review_pages.question(PEN, state.snapshot({}), position, 1, 1)

    works: dict[str, Work] = {
        "baseline: reading the match": read_match,
        "own puzzle": own_puzzle,
        "computers' puzzle": computers_puzzle,
        "retry": retry,
    }
    return {name: await slowest([work]) for name, work in works.items()}


async def main(folder: str) -> None:
    file = Path(folder, "hokm.db")
    await fill(f"sqlite:///{file}", 1000)
    async with aclosing(Database(file)) as database:
        for name, figure in (await measure(database)).items():
            print(f"{name}: {figure}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(scratch))
