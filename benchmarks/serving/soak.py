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

KINDS = ({"in_dms": [1]}, *[{"people": 1, "level": "normal"}] * 3)


async def soak(matches: int, at_once: int, folder: Path) -> None:
    async with Discord() as discord, Bot(discord, folder, HOKM_SEARCH="true") as bot:
        await bot.start()
        await crowd.quiet(bot)
        began, guild = time.monotonic(), discord.guild()
        seeds, finished = iter(range(matches)), itertools.count(1)
        print(f"{0:6} matches {crowd.megabytes(bot):6.1f} MB", flush=True)

        async def one_after_another() -> None:
            for seed in seeds:
                # New people and a new channel each time, so that anything kept for them shows as growth.
                party = Party(discord, discord.channel(guild), seed=seed, **KINDS[seed % len(KINDS)])
                await party.gather()
                await party.play()
                if (count := next(finished)) % max(matches // 10, 1) == 0:
                    elapsed = time.monotonic() - began
                    print(f"{count:6} matches {crowd.megabytes(bot):6.1f} MB {elapsed:6.0f} s", flush=True)

        await asyncio.gather(*(one_after_another() for _ in range(at_once)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000, help="of one hand each")
    parser.add_argument(
        "--at-once", type=int, default=25, help="rate limits hold one table to a few moves a second"
    )
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(soak(given.matches, given.at_once, Path(folder)))


if __name__ == "__main__":
    main()
