"""Standings by wins. Ties break by Buchholz, then head to head, then points.

Whatever their wins, those who withdrew rank below those who are still in, and those who never came rank last.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from bot.events.model import Decision, Event, Stage, Standing


def wins(event: Event) -> Counter[int]:
    return Counter(one.result.winner for one in event.fixtures if one.result and one.result.winner)


def match_winners(event: Event) -> set[int]:
    """Those who have won a match, played or awarded. A bye is no match."""
    results = (one.result for one in event.fixtures if len(one.sides) > 1)
    return {result.winner for result in results if result and result.winner}


def never_came(event: Event) -> set[int]:
    """Those who have lost without playing and come to no match. At the end, also those who had only byes."""
    came, lost, called = set[int](), set[int](), set[int]()
    for fixture in event.fixtures:
        if len(fixture.sides) > 1 and (result := fixture.result):
            losers = [side for side in fixture.sides if side != result.winner]
            called.update(fixture.sides)
            lost.update(losers)
            if result.how is Decision.PLAYED:
                came.update(fixture.sides)
            if (aside := fixture.overruled) and (not aside.result or aside.result.how is Decision.PLAYED):
                came.update(aside.sides)
            if result.winner and not (result.how is Decision.WALKOVER and event.by_id[losers[0]].withdrawn):
                came.add(result.winner)  # a withdrawal gives a walkover even to someone who is not there
    uncalled = event.by_id.keys() - called if event.stage is Stage.FINISHED else set()
    return (lost - came) | uncalled


def by_wins(event: Event) -> list[Standing]:
    rows = {row.entrant: row for row in figures(event)}
    among_equals: Counter[int] = Counter()
    for fixture in event.fixtures:
        level = {(rows[side].wins, rows[side].buchholz) for side in fixture.sides}
        if fixture.result and fixture.result.winner and len(fixture.sides) > len(level):
            among_equals[fixture.result.winner] += 1
    away = never_came(event)

    def merit(row: Standing) -> tuple[float, ...]:
        came, still_in = row.entrant not in away, not event.by_id[row.entrant].withdrawn
        return came, still_in, row.wins, row.buchholz, among_equals[row.entrant], row.points

    return ranked(rows.values(), merit)


def figures(event: Event) -> list[Standing]:
    """Unranked, by seed. Buchholz is the sum of the wins of those whom one has finished with; a bye adds none."""
    won, buchholz, points = wins(event), Counter[int](), Counter[int]()
    for fixture in event.fixtures:
        for place, side in enumerate(fixture.sides if fixture.result else ()):
            buchholz[side] += sum(won[other] for other in fixture.sides if other != side)
            points[side] += sum(fixture.result.points[place : place + 1] if fixture.result else ())
    seeded = sorted(event.entrants, key=lambda one: one.seed)
    return [Standing(one.id, 0, won[one.id], buchholz[one.id], points[one.id]) for one in seeded]


def ranked(rows: Iterable[Standing], merit: Callable[[Standing], Any]) -> list[Standing]:
    """Best first. Equals share a rank."""
    first_with: dict[Any, int] = {}
    best_first = enumerate(sorted(rows, key=merit, reverse=True), 1)
    return [row._replace(rank=first_with.setdefault(merit(row), place)) for place, row in best_first]
