"""Things that happen to a running bot's database and process."""

import asyncio
import resource
import signal
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager

from tests.loopback.audit import RIGGED
from tests.loopback.process import Bot


@asynccontextmanager
async def locked_database(bot: Bot) -> AsyncIterator[None]:
    with closing(sqlite3.connect(bot.database, timeout=30, check_same_thread=False)) as rival:
        await asyncio.to_thread(rival.execute, "BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(bot: Bot) -> Iterator[None]:
    """Every write of the bot's to a file fails. Linux only."""
    before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)


async def die_migrating(bot: Bot, statement: int) -> None:
    bot.launch((*RIGGED, "die-migrating", str(statement)))
    assert await bot.exit_status() == -signal.SIGKILL, bot.log
    await bot.kill()
