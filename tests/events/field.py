"""Whole tournaments with no tables: results are drawn by lot."""

import random

from bot.events.format_rules import Seeding
from bot.events.formats import RULES_OF
from bot.events.model import Decision, Entrant, Event, FixtureResult, Format
from bot.events.tournaments import organising
from bot.table.model import Person
from bot.table.place import Place

BOSS = Person(9999, "Boss")


def opened(kind, **fields):
    return Event(1, kind, Place.in_server(1, 2), BOSS, fields.pop("choices", {"players": 2}), 0, **fields)


def begun(kind, size, seed=0, **fields):
    """Entrant 1 is rated highest."""
    entrants = tuple(Entrant(n, (Person(n, f"P{n}"),)) for n in range(1, size + 1))
    seeding = Seeding({n: 5000 - n for n in range(1, size + 1)}, random.Random(seed).shuffle)
    return advanced(organising.start(opened(kind, entrants=entrants, **fields), 0, seeding))


def advanced(event, now=0, ratings=None):
    return RULES_OF[event.format].advance(event, now, Seeding(ratings or {}, random.Random(0).shuffle))


def decided(event, chance, mishaps=0.0):
    """With every result of the round, and that share of no-shows and withdrawals."""
    for fixture in event.undecided:
        winner = chance.choice(fixture.sides)
        points = tuple(7 if side == winner else chance.randrange(7) for side in fixture.sides)
        result = (
            FixtureResult(Decision.NO_SHOW)
            if chance.random() < mishaps
            else FixtureResult(Decision.PLAYED, winner, points)
        )
        event = event.with_fixture(fixture, result=result)
        if chance.random() < mishaps:
            event = organising.withdraw(
                event, 0, BOSS, event.by_id[chance.choice(fixture.sides)].players[0].id
            )
    return event


def rounds(event, seed, mishaps=0.0):
    """Yields it as each round is paired, and once it is over."""
    chance = random.Random(seed)
    while not event.over:
        yield event
        event = advanced(decided(event, chance, mishaps))
    yield event


def attended(event, chance, away=()):
    """With every result of the round. Those who are `away` do not come, and a Swiss then marks them absent."""
    for fixture in event.undecided:
        came = [side for side in fixture.sides if side not in away]
        winner = chance.choice(came) if came else None
        points = tuple(7 if side == winner else chance.randrange(7) for side in fixture.sides)
        results = (
            FixtureResult(Decision.NO_SHOW),
            FixtureResult(Decision.WALKOVER, winner),
            FixtureResult(Decision.PLAYED, winner, points),
        )
        event = event.with_fixture(fixture, result=results[len(came)])
        for side in fixture.sides:
            if side in away and event.format is Format.SWISS:
                event = event.with_entrant(event.by_id[side], absent=True)
    return event


def seeded(event):
    """With every result of the round: the better seed wins."""
    for fixture in event.undecided:
        event = event.with_fixture(fixture, result=FixtureResult(Decision.PLAYED, min(fixture.sides)))
    return event
