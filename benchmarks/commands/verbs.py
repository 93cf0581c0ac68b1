"""Times each `hokm-bot` verb as a process, from its launch until it has done its job."""

import asyncio
import statistics
import sys
import time
from contextlib import suppress

from benchmarks.commands import club
from tests.loopback.process import HOKM_BOT, Bot

RUNS = 3  # of a verb that takes under a second
BASELINE = "baseline: python -c pass"
VERBS = (
    *("--version", "--help", "replay over.json", "replay --json over.json"),
    *(
        "hint --level normal begun.json",
        "hint begun.json",
        "export 100",
        f"export-event {club.LEAGUE_NUMBER}",
    ),
    *("doctor", "setup", "demo --no-browser", "run"),
    *("backup copy.db", "restore copy.db", "copy-db sqlite:///other.db", "rebuild-stats"),
)


async def measure(bot: Bot, patience: float) -> dict[str, float]:
    """The seconds that each took, infinite past `patience`."""
    (bot.folder / "over.json").write_text((await bot.run("export", "100")).stdout)
    (bot.folder / "begun.json").write_text((await bot.run("export", str(club.FIRST_TABLE))).stdout)
    commands = {BASELINE: (sys.executable, "-c", "pass")} | {one: (*HOKM_BOT, *one.split()) for one in VERBS}
    took = {}
    for name, command in commands.items():
        runs = [await _seconds(bot, command, patience)]
        while runs[0] < 1 and len(runs) < RUNS and not name.startswith(("backup", "copy-db")):
            runs.append(await _seconds(bot, command, patience))
        took[name] = statistics.median(runs)
    return took


async def _seconds(bot: Bot, command: tuple[str, ...], patience: float) -> float:
    """One that serves, or asks a question, has done its job once it says so."""
    ready = {"run": "Ready as", "demo": "http://", "setup": "token"}.get(command[1])
    earlier, began = len(bot.log), time.monotonic()
    bot.launch(command)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while bot.running and not (ready and ready in bot.log[earlier:]):  # noqa: ASYNC110
                    await asyncio.sleep(0.002)
                said = bot.log[earlier:]
                assert ready in said if ready else bot.process.returncode == 0, f"{command}:\n{said[-2000:]}"
                return time.monotonic() - began
        return float("inf")
    finally:
        await bot.kill()
