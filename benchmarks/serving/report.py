"""Prints the figures of a window."""

import itertools
import math
import sys
from collections.abc import Sequence

from benchmarks.serving.window import Delays, Window, answers, refused, unanswered
from bot.demo.simulation.world import DEFERRED_UPDATE
from tests.loopback.limits import peak
from tests.loopback.process import Bot
from tests.loopback.server import Discord

FULL_CORE = 0.8
MOST_WAIT = 0.2
MOST_LAG = 0.05  # seconds, at p99


def line(name: str, figure: object) -> None:
    print(f"  {name:24}{figure}", flush=True)


def percentile(values: Sequence[float], which: int) -> float:
    return sorted(values)[min(len(values) * which // 100, len(values) - 1)] if values else math.nan


def spread(seconds: Sequence[float], unit: str = "ms") -> str:
    scale, digits = {"ms": (1000, 0), "s": (1, 1)}[unit]
    places = {"p50": 50, "p99": 99, "max": 100}
    figures = ", ".join(f"{name} {percentile(seconds, n) * scale:.{digits}f}" for name, n in places.items())
    never = seconds.count(math.inf)
    return f"{figures} {unit}" + (f" ({never} of {len(seconds)} never)" if never else "")


def whole(discord: Discord, window: Window) -> None:
    delays = play(window)
    line("waiting hands updated", spread(delays.waiting_hands))
    line("hands within a second", f"{delays.fresh:.1%}")
    line("matches", f"{window.ended} ended, {window.begun} begun")
    budgeted, seconds = list(filter(window.has, discord.limits.budgeted)), window.seconds
    line(
        "requests",
        f"{window.requests / seconds:.0f}/s, {window.requests / (window.moves or math.nan):.2f} a move",
    )
    most = f"most in a second {peak(budgeted, 1)} ({peak(discord.limits.budgeted, 1)} with the set-up)"
    line("budgeted requests/s", f"{len(budgeted) / seconds:.1f}; {most}")
    line("CPU a move", f"{window.cpu_a_move * 1000:.2f} ms")
    cost(window)
    if any(window.edits.values()):
        line("public table updated", spread(delays.table))
        _tables(discord, window)


def play(window: Window) -> Delays:
    presses, delays = window.presses, window.delays()
    deferred = sum(event.answer_type == DEFERRED_UPDATE for event in presses)
    line("moves/s", f"{window.moves / window.seconds:.1f} over {window.seconds:.0f} s")
    line(
        "presses",
        f"{len(presses)}: {unanswered(presses)} unanswered, {refused(presses)} refused, {deferred} deferred",
    )
    line("press answered", spread(answers(presses)))
    line("next hand updated", spread(delays.next_hand))
    return delays


def cost(window: Window) -> None:
    line("error answers", dict(window.errors) or "none")
    used, waited = window.bot_cpu / window.seconds, window.bot_waited / window.seconds
    line("share of a core", f"{used:.0%}, and it waited for one {waited:.0%} of the time")
    line("memory", f"{window.megabytes:.0f} MB")
    line("the simulation", f"{window.own_cpu / window.seconds:.0%} of a core, late by {spread(window.lags)}")
    if warning := doubt(window):
        print(f"  WARNING: {warning}")


def doubt(window: Window) -> str | None:
    if (share := window.own_cpu / window.seconds) > FULL_CORE:
        return f"the simulation used {share:.0%} of a core, so these delays are partly its own"
    if (lag := percentile(window.lags, 99)) > MOST_LAG:
        return f"the simulation ran {lag * 1000:.0f} ms late at p99, so these delays are partly its own"
    if window.bot_waited / window.seconds > MOST_WAIT:
        return "the bot often had no core, so these delays are partly the machine's"
    return None


def need_no_fault(bot: Bot) -> None:
    if (violations := bot.discord.front.violations) or "Traceback" in bot.log:
        sys.exit(f"{violations[:10]}\n{bot.log[-3000:]}")


def _tables(discord: Discord, window: Window) -> None:
    playing = (edits for party, edits in window.edits.items() if not party.over)
    tables = [[edit for edit in edits if window.has(edit.at)] for edits in playing]
    counts, seconds = sorted(map(len, tables)), window.seconds
    if edits := sum(counts):
        moments = [[window.start, *(edit.at for edit in table), window.end] for table in tables]
        gaps = [max(b - a for a, b in itertools.pairwise(table)) for table in moments]
        fairness = edits**2 / (len(counts) * sum(count**2 for count in counts))
        pictures = sum(map(window.has, discord.api.uploads)) / seconds
        share = sum(edit.pictured for table in tables for edit in table) / edits
        line("table edits", f"{edits / seconds:.1f}/s, {edits / (window.moves or math.nan):.2f} a move")
        line("edits of one table", f"{counts[0]} to {counts[-1]}; Jain's index {fairness:.3f}")
        line("its longest wait", spread(gaps, "s"))
        line("pictures", f"{pictures:.1f}/s, on {share:.0%} of table edits")
    line("tables with a picture", f"{window.pictured} of {len(window.parties)}")
