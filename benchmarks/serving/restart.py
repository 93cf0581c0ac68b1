"""From a launch after `kill -9` until the screens are live again: `python -m benchmarks.serving.restart --help`."""

import argparse
import asyncio
import math
import time
from collections.abc import Iterable, Sequence
from functools import partial

from benchmarks.archive import fill
from benchmarks.serving import crowd, report, stored
from benchmarks.serving.express import run, serving
from benchmarks.serving.window import Edit, Window, answers, eventually, unanswered, until_shown
from bot.table.state import TableState
from tests.loopback.players import Party, Sighting
from tests.loopback.process import Bot

PATIENCE = 90  # seconds for the last screen
# Whether the kill came between each table's commit and its edits, and whether people go on pressing.
CASES = {
    "play": ("killed in play; people go on pressing", False, True),
    "stale": ("killed between every table's commit and its edits; people go on pressing", True, True),
    "idle": ("killed between every table's commit and its edits; nobody presses", True, False),
}


class Redrawing:
    """How long after the launch the new process first wrote each screen, with the stored step or a later one."""

    def __init__(self, states: dict[Party, TableState]) -> None:
        self.states, self.window = states, Window(list(states), time.monotonic())
        for party in states:
            self.window.edits[party] = []
            party.channel.watchers.append(partial(self.window.note, party))

    def movers(self) -> list[float]:
        return [
            self._first(party, party.sightings[party.users[state.match.turn]])
            for party, state in self.states.items()
        ]

    def views(self) -> list[float]:
        return [self._first(party, party.sightings[user]) for party in self.states for user in party.users]

    def tables(self) -> list[float]:
        """Of the matches that go on, since a result shows no step."""
        return [self._first(party, self.window.edits[party]) for party in self.states if not party.over]

    def done(self) -> bool:
        return all(math.inf not in some() for some in (self.tables, self.views))

    def _first(self, party: Party, seen: Iterable[Sighting | Edit]) -> float:
        return until_shown(self.states[party].match.step, self.window.start, seen)


async def restart(bot: Bot, parties: Sequence[Party], title: str, move_on: bool, pressing: bool) -> None:
    async with crowd.playing(parties):
        await asyncio.sleep(1.5 * crowd.BEAT)
        await bot.kill()
    found = await stored.read(bot, move_on=move_on)
    states = {party: found[party.table] for party in parties if party.table in found}
    shown = {
        party: party.screen(party.views[party.users[state.match.turn]]) for party, state in states.items()
    }
    stale = sum(shown[party].step < state.match.step for party, state in states.items())
    print(f"{title}: {stale} of {len(states)} movers have a stale hand", flush=True)
    redrawing = Redrawing(states)
    window = redrawing.window
    async with crowd.playing(parties if pressing else ()):
        await bot.start()
        connected = time.monotonic()
        await eventually(redrawing.done, PATIENCE)
        window.end = time.monotonic()
        await asyncio.sleep(crowd.BEAT if pressing else 0)
    report.line("gateway connected", f"{connected - window.start:.2f} s")
    report.line("movers' hands live", report.spread(redrawing.movers(), "s"))
    report.line("all hands redrawn", report.spread(redrawing.views(), "s"))
    report.line("public tables redrawn", report.spread(redrawing.tables(), "s"))
    if presses := [event for event in window.presses if event.created > connected]:
        first = min(event.answered or math.inf for event in presses)
        report.line("first answer", f"{first - window.start:.2f} s")
        report.line("presses once connected", f"{len(presses)}: {unanswered(presses)} unanswered")
        report.line("press answered", report.spread(answers(presses)))


async def measure(given: argparse.Namespace) -> None:
    async with serving() as bot:
        if given.finished:
            await fill(bot.environment["DATABASE_URL"], given.finished)
        parties = await stored.resume(bot, given.tables, given.moves)
        moves, size = sum(party.step for party in parties) / len(parties), bot.database.stat().st_size / 1e6
        print(
            f"{len(parties)} tables at move {moves:.0f} on average, {given.finished} finished matches, {size:.0f} MB"
        )
        for case in given.cases * given.times:
            await restart(bot, parties, *CASES[case])
        report.need_no_fault(bot)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--moves", type=int, default=stored.MOVES, help="the most that a table starts with")
    parser.add_argument("--finished", type=int, default=100_000, help="matches stored beforehand")
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--times", type=int, default=1, help="that each case is run")
    run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
