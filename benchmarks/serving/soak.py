"""Memory over many short matches: `python -m benchmarks.serving.soak --help`."""

import argparse
import asyncio
import itertools
import tempfile
import time
from pathlib import Path

from benchmarks.serving import crowd
from tests.loopback.players import Party
from tests.loopback.process import Bot
from tests.loopback.server import Discord


async def soak(matches: int, at_once: int, folder: Path) -> None:
    async with Discord() as discord, Bot(discord, folder, HOKM_SEARCH="true") as bot:
        await bot.start()
        await crowd.quiet(bot)
        began, guild = time.monotonic(), discord.guild()
        channels = [discord.channel(guild) for _ in range(at_once * 5)]
        seeds, finished = iter(range(matches)), itertools.count(1)
        print(f"{0:6} matches {crowd.megabytes(bot):6.1f} MB", flush=True)

        async def one_after_another() -> None:
            for seed in seeds:
                # New people each time, so that anything kept for a person shows as growth.
                party = Party(discord, channels.pop(0), in_dms=[1], seed=seed)
                await party.gather()
                await party.play()
                party.channel.watchers.clear()
                channels.append(party.channel)
                if (count := next(finished)) % max(matches // 10, 1) == 0:
                    elapsed = time.monotonic() - began
                    print(f"{count:6} matches {crowd.megabytes(bot):6.1f} MB {elapsed:6.0f} s", flush=True)

        await asyncio.gather(*(one_after_another() for _ in range(at_once)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000, help="of one hand each")
    parser.add_argument(
        "--at-once", type=int, default=20, help="rate limits hold one table to a few moves a second"
    )
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(soak(given.matches, given.at_once, Path(folder)))


if __name__ == "__main__":
    main()
