"""How long a round of the largest Swiss takes to pair: `python -m benchmarks.pairing`."""

import random
import statistics
import time
from dataclasses import replace
from unittest.mock import patch

from bot.events import ranking
from bot.events.model import MOST_ENTRANTS, Event, Format
from bot.events.tournaments import swiss
from tests.events.field import advanced, begun, decided


def timed(event: Event) -> tuple[float, int]:
    """The seconds, and the sum of squared differences in score."""
    began, pairs = time.perf_counter(), swiss.pair(event)
    seconds, won = time.perf_counter() - began, ranking.wins(event)
    return seconds, sum((won[sides[0]] - won[sides[-1]]) ** 2 for sides in pairs)


def main() -> None:
    chance, times, baseline, worse = random.Random(1), [], [], 0
    for size in (MOST_ENTRANTS - 1, MOST_ENTRANTS):
        event = begun(Format.SWISS, size, rounds=swiss.MOST_ROUNDS)
        while event.round < swiss.MOST_ROUNDS:
            event = decided(event, chance, mishaps=0.002)
            seconds, cost = timed(event)
            times.append(seconds)
            if event.round % 6 == 1:
                with patch.object(swiss, "SMALL", size + 1):
                    seconds, least = timed(replace(event))
                baseline.append(seconds)
                worse += cost > least
            event = advanced(event)
    for name, found in (("baseline: every pair weighed", baseline), ("as the bot pairs", times)):
        print(
            f"{name:30}{len(found):3} rounds, median {statistics.median(found):.2f} s, worst {max(found):.2f} s"
        )
    print(f"{worse} of {len(baseline)} compared rounds were paired less closely than the baseline's")


if __name__ == "__main__":
    main()
