"""Can an opponent tell an automatic card from a real choice by its timing? python -m benchmarks.only_card [HANDS]

Four people with Play my only card on play on the real host, in simulated time. The observer learns each
one's timing from every second hand, with the answers, and guesses in the other hands. 50% is chance.
"""

import asyncio
import math
import sys
import tempfile
from bisect import bisect
from collections import Counter
from random import Random
from statistics import mean, quantiles
from typing import NamedTuple

from bot.hosting.tables.live_table import LiveTable
from bot.table.model import Mover
from tests.hosting.venue import PEOPLE, Venue, open_venue

HOUR = 3600
BANDS = 5  # into which the observer sorts each player's times


class Scene(NamedTuple):
    habits: tuple[tuple[float, float], ...]  # each seat's least and most seconds over a real choice
    clock: str = "normal"
    pace: str = "normal"
    hokm_pace: float = 1
    restarts: bool = False  # after every trick
    queues: bool = False  # every second real choice is queued


MIXED = (7, 12), (0.5, 1.5), (2, 18), (7, 12)
DAYS = (60, 300), (HOUR, 4 * HOUR), (600, 22 * HOUR), (5 * HOUR, 9 * HOUR)
SCENES = {
    "everyone takes 7 to 12 s": Scene(((7, 12),) * 4),
    "quick and slow players, fast clock, quick pace": Scene(MIXED, "fast", "quick"),
    "the same players, HOKM_PACE=0.5": Scene(MIXED, hokm_pace=0.5),
    "the same players, a restart after every trick": Scene(MIXED, restarts=True),
    "no clock, up to 200 s": Scene(((7, 12), (20, 40), (60, 200), (2, 5)), "off"),
    "daily, from a minute to 22 hours": Scene(DAYS, "daily"),
    "daily, with queued cards": Scene(DAYS, "daily", queues=True),
}


class Seen(NamedTuple):
    hand: int
    seat: int
    seconds: float
    automatic: bool


async def watch(venue: Venue, scene: Scene, hands: int) -> list[Seen]:
    """Every card that follows a lead, but those of a last trick."""
    venue.auto_players.update(person.id for person in PEOPLE)
    number = (await venue.start(PEOPLE[:4], target=99, clock=scene.clock, pace=scene.pace)).table.id
    chance, seen = Random(1), []

    async def table() -> LiveTable:
        live = await venue.host.find(number)
        assert live is not None
        return live

    while len((match := (state := (await table()).state).match).outcomes) < hands:
        hand, seat, began = match.hands[-1], match.turn, venue.now
        if scene.restarts and not hand.trick:
            await venue.restart()
        card, after = state.queued_by(seat) or chance.choice(match.legal), None
        if (
            scene.queues
            and hand.trick
            and chance.random() < 0.5
            and (after := match.play(card)).hands[-1].trick
        ):
            await (await table()).queue(PEOPLE[after.turn], chance.choice(after.legal))
        automatic = len(match.legal) == 1 and bool(hand.tricks or match.outcomes)
        if automatic or state.queued_by(seat):
            # A daily table is left to sleep meanwhile.
            while (awake := venue.host.live.get(number)) is None or awake.snapshot.step == match.step:
                await venue.wait(min(one.at for one in venue.alarms if one.call) - venue.now)
        else:
            await venue.wait(math.exp(chance.uniform(*map(math.log, scene.habits[seat]))))
            await (await table()).play(PEOPLE[seat], match.step, card)
        if hand.trick and len(hand.tricks) < 12:
            seen.append(Seen(len(match.outcomes), seat, venue.now - began, automatic))
    assert Mover.CLOCK not in state.movers, "somebody was timed out"
    return seen


def accuracy(seen: list[Seen]) -> float:
    """The mean of the shares of automatic cards and of real choices that the observer gets right."""
    cuts = [quantiles([one.seconds for one in seen if one.seat == seat], n=BANDS) for seat in range(4)]
    right: dict[bool, list[bool]] = {True: [], False: []}
    for half in (0, 1):
        known = [one for one in seen if one.hand % 2 == half]
        bands = Counter((one.seat, bisect(cuts[one.seat], one.seconds), one.automatic) for one in known)
        totals = Counter((one.seat, one.automatic) for one in known)
        for _, seat, seconds, automatic in (one for one in seen if one.hand % 2 != half):
            band = bisect(cuts[seat], seconds)
            if_so, if_not = (bands[seat, band, kind] / max(1, totals[seat, kind]) for kind in (True, False))
            right[automatic].append((if_so > if_not) == automatic)
    return mean(map(mean, right.values()))


async def main(hands: int = 30) -> None:
    print("| table | automatic cards | the observer is right |\n|---|---|---|")
    for name, scene in SCENES.items():
        with tempfile.TemporaryDirectory() as folder:
            async with open_venue(f"sqlite:///{folder}/hokm.db", pace=scene.hokm_pace) as venue:
                seen = await watch(venue, scene, hands)
        print(f"| {name} | {sum(one.automatic for one in seen)} | {accuracy(seen):.0%} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
