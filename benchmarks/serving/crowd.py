"""Many tables at once, each playing a card every three seconds."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Coroutine, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from math import ceil
from pathlib import Path
from typing import Any

import psutil

from benchmarks.serving.fleet import Fleet
from tests.loopback.players import Party, Stuck
from tests.loopback.process import Bot
from tests.loopback.server import Discord

BEAT = 3.0
LATENCY = 0.025
TABLES_A_SERVER = 10
# What an operator gets by default; the tests turn both off.
REAL_SETTINGS = {"HOKM_PACE": "1", "HOKM_SEARCH": "true"}


def seat(discord: Discord, tables: int, **options: Any) -> list[Party]:
    guilds = [discord.guild(n % discord.gateway.shards) for n in range(ceil(tables / TABLES_A_SERVER))]
    options = {"target": 7, "clock": "off", **options}
    return [
        Party(discord, discord.channel(guilds[n // TABLES_A_SERVER]), seed=n, **options)
        for n in range(tables)
    ]


async def gather(discord: Discord, tables: int, **options: Any) -> list[Party]:
    parties = seat(discord, tables, **options)
    # A computer hakem takes its time over the call, and people in DMs need the budget.
    door = asyncio.Semaphore(8 if options.get("in_dms") else 100)

    async def enter(party: Party) -> None:
        async with door:
            await party.gather()

    await asyncio.gather(*map(enter, parties))
    return parties


def playing(parties: Sequence[Party]) -> AbstractAsyncContextManager[None]:
    return meanwhile(map(_keep_time, parties))


def playing_on(parties: list[Party]) -> AbstractAsyncContextManager[None]:
    """Whenever a match ends, four other people of that server open the next. They are added to `parties`."""

    async def keep_going(party: Party) -> None:
        while True:
            await _keep_time(party)
            channel = party.discord.channel(party.channel.guild)
            party = Party(party.discord, channel, seed=len(parties), target=7, clock="normal")
            await party.gather()
            parties.append(party)

    return meanwhile(map(keep_going, parties))


@asynccontextmanager
async def meanwhile(work: Iterable[Coroutine[Any, Any, None]]) -> AsyncIterator[None]:
    tasks = list(map(asyncio.create_task, work))
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome


async def _keep_time(party: Party) -> None:
    # The beat does not wait for the bot: a table that was held up presses sooner until it has caught up.
    chance = random.Random(party.seed)
    beat = time.monotonic() + chance.uniform(0, BEAT)
    while True:
        with suppress(Stuck):
            await party.until(lambda: party.turn or party.over)
        if party.over:
            return
        due = beat + chance.uniform(-0.5, 0.5)
        await asyncio.sleep(max(due - time.monotonic(), chance.uniform(0.5, 1)))
        with suppress(Stuck):
            await party.move()
        beat += BEAT


def family(bot: Bot) -> list[psutil.Process]:
    bots = [bot, *bot.others] if isinstance(bot, Fleet) else [bot]
    parents = [psutil.Process(one.process.pid) for one in bots]
    return [one for parent in parents for one in (parent, *parent.children(recursive=True))]


def cpu_seconds(bot: Bot) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in family(bot))


def waiting_seconds(bot: Bot) -> float:
    """For which its event loop was ready to run and had no core. Only Linux tells that."""
    told = Path(f"/proc/{bot.process.pid}/schedstat")
    return int(told.read_text().split()[1]) / 1e9 if told.exists() else 0


def megabytes(bot: Bot) -> float:
    return sum(process.memory_info().rss for process in family(bot)) / 1e6


def event_loop(bot: Bot) -> str:
    """By what the process has loaded. Only Linux tells that."""
    if not psutil.LINUX:
        return "unknown"
    return "uvloop" if any("uvloop" in part.path for part in family(bot)[0].memory_maps()) else "asyncio"


async def quiet(bot: Bot, idle: float = 0.025) -> None:
    """Waits out the work of a first start: compiling the search, and uploading the cards' emoji."""
    for _ in range(90):
        before = cpu_seconds(bot), bot.discord.front.requests
        await asyncio.sleep(2)
        if cpu_seconds(bot) - before[0] < 2 * idle and bot.discord.front.requests == before[1]:
            return
    raise TimeoutError("the bot is still busy three minutes after its start")
