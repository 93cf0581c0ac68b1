"""From a restart to the first answer: `python -m benchmarks.serving.restart --help`."""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from benchmarks.archive import fill
from benchmarks.serving import crowd
from bot.demo.simulation.world import DEFERRED_UPDATE, UPDATE
from tests.loopback.players import Party
from tests.loopback.process import Bot
from tests.loopback.server import Discord


async def restart(bot: Bot, parties: list[Party]) -> None:
    for party in parties:
        await party.until(lambda party=party: party.turn)
    await bot.kill()
    began, steps = time.monotonic(), [party.step for party in parties]
    await bot.start()
    connected, press = time.monotonic(), parties[-1].press_move()
    assert await press.outcome() in (UPDATE, DEFERRED_UPDATE)
    async with crowd.playing(parties):
        for party, step in zip(parties, steps, strict=True):
            await party.until(lambda party=party, step=step: party.step > step)
        moved = time.monotonic()
        await asyncio.sleep(crowd.BEAT)
    presses = [press.interaction for party in parties for press in party.presses]
    outcomes = [await event.outcome() for event in presses if event.created > began]
    print(
        f"connected {connected - began:.2f} s, first answer {press.answered - began:.2f} s, "
        f"every table has moved {moved - began:.1f} s; "
        f"{outcomes.count(None)} of {len(outcomes)} presses unanswered",
        flush=True,
    )


async def measure(given: argparse.Namespace, folder: Path) -> None:
    async with Discord(latency=crowd.LATENCY) as discord, Bot(discord, folder, HOKM_SEARCH="true") as bot:
        await fill(bot.environment["DATABASE_URL"], given.finished)
        await bot.start()
        await crowd.quiet(bot)
        parties = await crowd.gather(discord, given.tables)
        await asyncio.gather(*(party.play(given.moves) for party in parties))
        print(f"{bot.database.stat().st_size / 1e6:.0f} MB stored")
        bot.environment |= crowd.REAL_SETTINGS
        for _ in range(given.times):
            await restart(bot, parties)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=300)
    parser.add_argument("--moves", type=int, default=60, help="made at each table before the first kill")
    parser.add_argument("--finished", type=int, default=100_000, help="matches stored beforehand")
    parser.add_argument("--times", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(given, Path(folder)))


if __name__ == "__main__":
    main()
