"""Standings by wins. Ties break by Buchholz, then head to head, then points.

Whatever their wins, those who withdrew rank below those who are still in, and those who never came rank last.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bot.events.model import Decision, Event, FixtureResult, Stage, Standing, once_for_each


@once_for_each
def wins(event: Event) -> Counter[int]:
    return Counter(one.result.winner for one in event.fixtures if one.result and one.result.winner)


def match_winners(event: Event) -> set[int]:
    """Those who have won a match, played or awarded. A bye is no match."""
    results = (one.result for one in event.fixtures if len(one.sides) > 1)
    return {result.winner for result in results if result and result.winner}


@once_for_each
def never_came(event: Event) -> set[int]:
    """Those who have lost without playing and come to no match. At the end, also those who had only byes."""
    came, lost, called, played = set[int](), set[int](), set[int](), Decision.PLAYED
    for fixture in event.fixtures:
        if len(fixture.sides) < 2 or not (result := fixture.result):
            continue
        if (aside := fixture.overruled) and (not aside.result or aside.result.how is played):
            came.update(aside.sides)
        called.update(fixture.sides)
        if result.how is played:
            came.update(fixture.sides)
            continue
        losers = [side for side in fixture.sides if side != result.winner]
        lost.update(losers)
        if result.winner and not (result.how is Decision.WALKOVER and event.by_id[losers[0]].withdrawn):
            came.add(result.winner)  # a withdrawal gives a walkover even to someone who is not there
    uncalled = event.by_id.keys() - called if event.stage is Stage.FINISHED else set()
    return (lost - came) | uncalled


@once_for_each
def by_wins(event: Event) -> list[Standing]:
    rows = figures(event)
    level = {row.entrant: (row.wins, row.buchholz) for row in rows}
    among_equals = Counter(
        result.winner for (one, other), result in _decided(event) if level[one] == level[other]
    )
    away = never_came(event)

    def merit(row: Standing) -> tuple[float, ...]:
        came, still_in = row.entrant not in away, not event.by_id[row.entrant].withdrawn
        return came, still_in, row.wins, row.buchholz, among_equals[row.entrant], row.points

    return ranked(rows, merit)


def figures(event: Event) -> list[Standing]:
    """Unranked, by seed. Buchholz is the sum of the wins of those whom one has finished with; a bye adds none."""
    won, buchholz, points = wins(event), dict.fromkeys(event.by_id, 0), dict.fromkeys(event.by_id, 0)
    for (one, other), result in _decided(event):
        buchholz[one] += won[other]
        buchholz[other] += won[one]
        if result.points:
            points[one] += result.points[0]
            points[other] += result.points[1]
    seeded = sorted(event.entrants, key=lambda one: one.seed)
    return [Standing(one.id, 0, won[one.id], buchholz[one.id], points[one.id]) for one in seeded]


def ranked(rows: Iterable[Standing], merit: Callable[[Standing], Any]) -> list[Standing]:
    """Best first. Equals share a rank."""
    first_with: dict[Any, int] = {}
    best_first = enumerate(sorted(rows, key=merit, reverse=True), 1)
    return [row._replace(rank=first_with.setdefault(merit(row), place)) for place, row in best_first]


def _decided(event: Event) -> Iterator[tuple[tuple[int, ...], FixtureResult]]:
    """The two sides and the result of each match that has one."""
    return ((one.sides, one.result) for one in event.fixtures if one.result and len(one.sides) > 1)
