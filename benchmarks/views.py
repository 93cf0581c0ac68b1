"""What a move costs before anything is sent, and a restart's replay: python -m benchmarks.views [TABLES] [ROUNDS]

The tables take turns, as in the bot, so that no cache is warmer than it would be there.
"""

import gc
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Any, TypeVar

from bot.delivery.requests.emoji import NAMES
from bot.engine import record
from bot.locales.voice import voice
from bot.storage.matches import states, tables
from bot.table import clocks
from bot.table.lobby import seating
from bot.table.model import Mover, Person, Seat, Table
from bot.table.place import Place
from bot.table.play import moves
from bot.table.setup import Setup
from bot.table.snapshot import Snapshot
from bot.table.state import TableState
from bot.ui.kit.pen import Emoji, Pen
from bot.ui.table.private import private_view
from bot.ui.table.public import table_screen
from bot.ui.table.viewer import Viewer

T = TypeVar("T")

EMOJI = {card: Emoji(name, 10**18 + number) for number, (card, name) in enumerate(NAMES.items())}
NOW = 1.8e9


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)

    def __call__(self, name: str, work: Callable[..., T], *arguments: Any) -> T:
        began = time.thread_time()
        done = work(*arguments)
        self.seconds[name] += time.thread_time() - began
        return done


def under_way(number: int, chance: Random) -> TableState:
    """Four people, 60 to 200 moves into a match of Hokm."""
    seats = tuple(Seat(Person(10**17 + 4 * number + n, f"{'ABCD'[n]}{number} Player")) for n in range(4))
    opener, secret, setup = seats[0].person, f"{number:064}", Setup().changed({"target": 20})
    table = Table(10**11 + number, 1, Place.in_server(1, number), opener, setup, seats, "f" * 64, NOW, NOW)
    state = moves.deal(TableState(table, secret), seating.start(table, NOW, opener, secret), NOW)
    for _ in range(chance.randint(60, 200)):
        state, _ = moves.make(state, NOW, chance.choice(state.match.legal), Mover.PERSON)
    return state


def moved(state: TableState, move: str) -> tuple[TableState, Snapshot]:
    person = state.table.seats[state.match.turn].person
    state, _ = moves.press(state, NOW, person, state.match.step, move)
    return state, state.snapshot(clocks.agenda(state.table, state.match, NOW, 1, NOW))


def one_round(
    live: list[TableState], language: str, strained: bool, chance: Random, timed: Stopwatch
) -> None:
    pen = Pen(voice(language), EMOJI)
    for number, state in enumerate(live):
        presser = state.match.turn
        live[number], snapshot = timed("the move", moved, state, chance.choice(state.match.legal))
        for seat in {presser, snapshot.turn} if strained else range(4):
            viewer = Viewer(state.table.seats[seat].person.id)
            timed("baseline", json.dumps, timed("views", private_view, pen, snapshot, viewer).parts)
        timed("baseline", json.dumps, timed("public table", table_screen, pen, snapshot).parts)


def stored(state: TableState) -> tables.StoredTable:
    table, text = state.table, json.dumps(record.write(state.match))
    return tables.StoredTable(
        table.id, 1, table.to_json(), state.secret, True, None, None, False, text, state.movers
    )


def main(count: int = 1000, rounds: int = 8) -> None:
    chance = Random(0)
    rows, timed = [stored(under_way(number, chance)) for number in range(count)], Stopwatch()
    live = [timed("read", states.read, row) for row in rows]
    for row in rows:
        timed("baseline", json.loads, row.folded)
    print(
        f"Replaying {sum(state.match.step for state in live):,} moves of {count:,} tables: "
        f"{timed.seconds['read']:.2f} s; baseline, parsing their JSON: {timed.seconds['baseline']:.2f} s\n"
    )
    gc.freeze()
    columns = ("the move", "views", "public table", "baseline")
    print("| ms of CPU a move | the move | views | public table | baseline: those screens to JSON |")
    print("|---" * 5 + "|")
    for language, strained in (("en", False), ("en", True), ("fa", False), ("fa", True)):
        for _ in range(2):
            one_round(live, language, strained, chance, Stopwatch())
        timed = Stopwatch()
        for _ in range(rounds):
            one_round(live, language, strained, chance, timed)
        figures = " | ".join(f"{1000 * timed.seconds[name] / count / rounds:.3f}" for name in columns)
        print(f"| {language}, {'two' if strained else 'four'} views | {figures} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
