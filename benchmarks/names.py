"""How long a `table:` option takes to complete, short of the request to Discord: python -m benchmarks.names"""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from datetime import UTC
from functools import partial

from sqlalchemy import update

from benchmarks.archive import FIRST_USER, GUILD, fill
from bot.hosting.archive import Archive
from bot.locales.voice import voice
from bot.storage.database import Database
from bot.storage.matches import directory
from bot.storage.schema import tables
from bot.table.model import Table
from bot.table.place import Place
from bot.table.sought import Sought
from bot.ui.kit.paging import MOST_CHOICES
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import match_choice

RUNS, MATCHES = 7, 10_000
TYPED = ("", "p", "peacock 42", "player 1")


async def slowest(find: Callable[[Sought], Awaitable[list[Table]]]) -> float:
    """The median milliseconds of the text that takes longest."""

    async def once(typed: str) -> float:
        began, sought = time.perf_counter(), Sought.read(typed)
        for table in [*filter(sought.suggests, await find(sought))][:MOST_CHOICES]:
            match_choice(Pen(voice()), table, UTC)
        return 1000 * (time.perf_counter() - began)

    return max([statistics.median([await once(typed) for _ in range(RUNS)]) for typed in TYPED])


async def main() -> None:
    began = time.perf_counter()
    Sought.read("")
    print(f"reading the words of every language, once: {1000 * (time.perf_counter() - began):.0f} ms")
    with tempfile.TemporaryDirectory() as folder:
        await fill(url := f"sqlite:///{folder}/hokm.db", MATCHES)
        async with aclosing(Database(url)) as database:
            archive = Archive(database)
            print(
                f"void, among {MATCHES} results: {await slowest(partial(archive.results_like, GUILD)):.0f} ms"
            )
            theirs = partial(archive.matches_like, Place.in_server(GUILD, 1), FIRST_USER)
            print(f"history: {await slowest(theirs):.0f} ms")

            async def asleep(_: Sought) -> list[Table]:
                return [one.table for one in await database.read(directory.asleep_in, GUILD)]

            some = update(tables).where(tables.c.id <= directory.MOST).values(wake_at=1)
            await database.write(lambda connection: connection.execute(some))
            print(f"table or end, among {directory.MOST} sleeping tables: {await slowest(asleep):.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
