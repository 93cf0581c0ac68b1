"""Peak memory from start-up to the end of a match: `python -m benchmarks.serving.footprint`. Linux only."""

import argparse
import asyncio
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks.serving import crowd
from benchmarks.serving.load import BARE_BOT
from bot.runtime.memory import MB
from tests.loopback.players import Party
from tests.loopback.process import Bot
from tests.loopback.server import Discord
from tools.requirements import ACCELERATORS

BARE_MOVES = 52  # the bare bot's match never ends
SAMPLE_SECONDS = 0.02
_HIDE = f"import runpy, sys; sys.modules.update(dict.fromkeys({ACCELERATORS}))"
PLAIN_BOT = sys.executable, "-c", f"{_HIDE}; runpy.run_module('bot', run_name='__main__')"  # requirements.txt


class Peak:
    """The most that a process and its children have held together, in MB."""

    def __init__(self, pid: int) -> None:
        self.process = psutil.Process(pid)
        self.resident = self.own = 0.0

    async def watch(self) -> None:
        while True:
            with suppress(psutil.NoSuchProcess):
                sizes = [
                    each.memory_info() for each in (self.process, *self.process.children(recursive=True))
                ]
                self.resident = max(self.resident, sum(size.rss for size in sizes) / MB, self._high_water())
                self.own = max(self.own, sum(size.rss - size.shared for size in sizes) / MB)
            await asyncio.sleep(SAMPLE_SECONDS)

    def _high_water(self) -> float:
        """The kernel's own record, for a peak between two samples."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / MB


async def measure(name: str, target: int | None, *, restarted: bool = False, **how: Any) -> None:
    """One person and three `expert` computers play to `target`. Without one, four people press the bare bot."""
    with tempfile.TemporaryDirectory() as folder:
        async with Discord() as discord, Bot(discord, Path(folder), **how) as bot:
            await bot.start()
            if restarted:
                await bot.kill()
                await bot.start()
            peak = Peak(bot.process.pid)
            watching = asyncio.create_task(peak.watch())
            await crowd.quiet(bot)
            options = {"people": 1, "level": "expert", "target": target} if target else {}
            party = Party(discord, discord.channel(discord.guild()), **options)
            await party.gather()
            await party.play(float("inf") if target else BARE_MOVES)
            await crowd.quiet(bot)
            watching.cancel()
            print(f"{name:32}{peak.resident:9.0f}{peak.own:14.0f}{party.step:7}", flush=True)


async def compare(target: int) -> None:
    print(f"{'MB':32}{'resident':>9}{'not in files':>14}{'moves':>7}")
    await measure("bare discord.py", None, program=BARE_BOT)
    for name, restarted in (("a small plan, new database", False), ("a small plan, later starts", True)):
        await measure(name, target, restarted=restarted, program=PLAIN_BOT, SERVER_MEMORY="256")
    with tempfile.TemporaryDirectory() as cache:
        for name in ("numba, first start", "numba, later starts"):
            await measure(name, target, HOKM_SEARCH="true", NUMBA_CACHE_DIR=cache)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", type=int, default=7, help="the points that win the match")
    asyncio.run(compare(parser.parse_args().target))


if __name__ == "__main__":
    main()
