"""Latency, budget, CPU and memory with many live tables: `python -m benchmarks.serving.load --help`."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from typing import NamedTuple

import psutil

from benchmarks.serving import crowd, report, stored
from benchmarks.serving.express import run, serving
from benchmarks.serving.window import Window, answers, observe, unanswered
from tests.loopback.players import Party
from tests.loopback.process import Bot

BARE_BOT = (sys.executable, "-m", "benchmarks.serving.bare_bot")
LEAN_BOT = (sys.executable, "-m", "benchmarks.serving.lean_bot")
OURS, BARE = "hokm-bot", "bare discord.py"
BASELINES = {"aiohttp, uvloop, orjson": LEAN_BOT, BARE: BARE_BOT}
SEATING = 180  # seconds in which a baseline must have dealt at every table


class Outcome(NamedTuple):
    loop: str
    window: Window


async def ours(given: argparse.Namespace) -> Outcome:
    database = {"DATABASE_URL": given.database} if given.database else {}
    async with serving(given.latency / 1000, given.processes, **database) as bot:
        if given.lobbies or given.dms or given.computers:
            people = {"in_dms": (1, 2) if given.dms else (), "clock": "normal"}
            options = {"people": 1, "level": "expert"} if given.computers else people
            await bot.start()
            await crowd.quiet(bot)
            # Everybody presses once, so that each hand has a token of its own.
            parties, beats = await crowd.gather(bot.discord, given.tables, **options), 6
        else:
            parties, beats = await stored.resume(bot, given.tables, given.moves), 3
        async with crowd.playing_on(parties):
            await asyncio.sleep(beats * crowd.BEAT)
            if given.expired:
                bot.discord.expire_tokens(*(party.public for party in parties))
                await asyncio.sleep(6 * crowd.BEAT)
            outcome = await measure(OURS, bot, parties, given.seconds)
        report.need_no_fault(bot)
        return outcome


async def baseline(name: str, given: argparse.Namespace) -> Outcome | None:
    """None if it fell over."""
    async with serving(given.latency / 1000, program=BASELINES[name]) as bot:
        try:
            await bot.start()
            parties = await asyncio.wait_for(crowd.gather(bot.discord, given.tables), SEATING)
            async with crowd.playing(parties):
                await asyncio.sleep(2 * crowd.BEAT)
                outcome = await measure(name, bot, parties, min(given.seconds, 20))
            assert bot.running, "it exited"
        except (AssertionError, TimeoutError, psutil.Error) as error:
            print(f"{name} fell over: {error!r:.200}\n{bot.log[-500:]}")
            return None
        if failures := bot.log.count("Traceback"):
            report.line("tracebacks in its log", failures)
        return outcome


async def measure(name: str, bot: Bot, parties: Sequence[Party], seconds: float) -> Outcome:
    loop = crowd.event_loop(bot)
    print(f"{name}, on {loop} (pid {bot.process.pid})", flush=True)
    window = await observe(bot, parties, seconds)
    await asyncio.sleep(2 * crowd.BEAT)  # the last presses get their answers under the same load
    report.whole(bot.discord, window)
    return Outcome(loop, window)


def compare(outcomes: dict[str, Outcome | None], tables: int) -> None:
    row = "{:25}{:>8}{:>9}{:>9}{:>12}{:>12}{:>15}{:>14}{:>6}".format
    heads = "loop", "moves/s", "CPU ms", "unanswered", "answer p99", "next hand p99", "hands in 1 s", "MB"
    print("\n" + row(f"{tables} tables", *heads))
    for name, outcome in outcomes.items():
        if outcome is None:
            print(f"{name:25}fell over")
            continue
        loop, window = outcome
        delays = answers(window.presses), window.delays().next_hand
        figures = (
            f"{window.moves / window.seconds:.0f}",
            f"{window.cpu_a_move * 1000:.2f}",
            unanswered(window.presses),
            *(f"{report.percentile(some, 99) * 1000:.0f}" for some in delays),
            f"{window.delays().fresh:.1%}",
            f"{window.megabytes:.0f}",
        )
        print(row(name, loop, *figures) + ("  (see its warning)" if report.doubt(window) else ""))
    if bare := outcomes[BARE]:
        print(
            f"CPU a move: {outcomes[OURS].window.cpu_a_move / bare.window.cpu_a_move:.2f} times the bare bot's"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument(
        "--seconds", type=float, default=30, help="how long to measure; a baseline, at most 20"
    )
    parser.add_argument("--latency", type=float, default=0, help="one way, in ms")
    parser.add_argument("--database", help="the URL of an empty PostgreSQL database")
    parser.add_argument("--processes", type=int, default=1, help="more than one needs --database")
    parser.add_argument("--moves", type=int, help="the most that a table starts with; default: a whole match")
    parser.add_argument(
        "--lobbies", action="store_true", help="start from /hokm new, not from stored matches"
    )
    parser.add_argument("--dms", action="store_true", help="half the people play in DMs (from lobbies)")
    parser.add_argument("--expired", action="store_true", help="the public tables' tokens have expired")
    parser.add_argument(
        "--computers", action="store_true", help="one person and three experts (from lobbies)"
    )
    parser.add_argument("--bare", action="store_true", help="then measure both baselines, and compare")
    given = parser.parse_args()
    outcomes: dict[str, Outcome | None] = {OURS: run(ours(given))}
    if given.bare:
        compare(outcomes | {name: run(baseline(name, given)) for name in BASELINES}, given.tables)


if __name__ == "__main__":
    main()
