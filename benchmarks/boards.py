"""How long a leaderboard and a profile take as matches pile up: python -m benchmarks.boards"""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import product

from sqlalchemy import Connection, func, select

from benchmarks.archive import FIRST_USER, GUILD, fill
from bot.locales.voice import voice
from bot.storage import boards
from bot.storage.database import Database
from bot.storage.schema import results
from bot.table.model import Person
from bot.ui.art.chart import draw_chart
from bot.ui.kit.pen import Pen
from bot.ui.pages import stats

RUNS = 7
ASKER = Person(FIRST_USER, "Player 0")
PEN = Pen(voice())


async def board(database: Database, showing: stats.Showing) -> None:
    """All that `/hokm stats` does short of the request to Discord."""
    span, game = stats.PERIODS[showing.period][1], None if showing.game == stats.ALL else showing.game
    await database.read(boards.best_board, GUILD)
    asked = boards.Board(GUILD, showing.measure, False, span and time.time() - span, game)
    page = await database.read(boards.page, asked, 0, ASKER.id)
    stats.board(PEN, showing, page, ASKER, await database.read(boards.profile, GUILD, ASKER.id))


async def profile(database: Database) -> None:
    found = await database.read(boards.profile, GUILD, ASKER.id)
    stats.profile_screen(
        PEN, ASKER, found, draw_chart(found.chart), stats.Showing(boards.Measure.RATING, False)
    )


def baseline(connection: Connection) -> None:
    """The all-time wins board summed straight from the results, with no standings."""
    wins = func.sum(results.c.wins)
    query = select(results.c.user_id, wins).where(results.c.guild_id == GUILD).group_by(results.c.user_id)
    connection.execute(query.order_by(wins.desc()).limit(10)).all()


async def milliseconds(work: Callable[[], Awaitable[None]]) -> float:
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        await work()
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


async def main() -> None:
    print("| matches | over | baseline | " + " | ".join(stats.PERIODS) + " | profile |\n" + "|---" * 8 + "|")
    for matches, days in ((10_000, 365), (100_000, 365), (100_000, 30)):
        with tempfile.TemporaryDirectory() as folder:
            await fill(url := f"sqlite:///{folder}/hokm.db", matches, days=days)
            database = Database(url)
            figures = [await milliseconds(partial(database.read, baseline))]
            for period in stats.PERIODS:
                each = (
                    stats.Showing(measure, False, period, game)
                    for measure, game in product(boards.Measure, (stats.ALL, "hokm"))
                )
                figures.append(
                    max([await milliseconds(partial(board, database, showing)) for showing in each])
                )
            figures.append(await milliseconds(partial(profile, database)))
            await database.close()
        print(
            f"| {matches:,} | {days} days | " + " | ".join(f"{one:.0f} ms" for one in figures) + " |",
            flush=True,
        )


if __name__ == "__main__":
    asyncio.run(main())
