"""How a Swiss is paired, held to a search through every pairing."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from bot.events import ranking
from bot.events.model import Format, Stage
from bot.events.tournaments import matching, organising, swiss
from tests.events.field import BOSS, advanced, attended, begun, decided, rounds, seeded


def pairs_of(fixtures):
    """A bye is a meeting with 0."""
    return [frozenset((*one.sides, 0)[:2]) for one in fixtures]


def pairings(field, met=()):
    if not field:
        yield []
    for other in field[1:]:
        if (pair := frozenset((field[0], other))) not in met:
            yield from ([pair, *rest] for rest in pairings([one for one in field if one not in pair], met))


def lasts(field, met, count):
    """Whether that many rounds can be played with no two meeting again."""
    return not count or any(lasts(field, {*met, *one}, count - 1) for one in pairings(field, met))


def assert_best(before, after):
    field = [one.id for one in before.entrants if not (one.withdrawn or one.absent)]
    field += [0] * (len(field) % 2)
    met, won = Counter(pairs_of(before.fixtures)), ranking.wins(before)
    places = [row.entrant for row in ranking.by_wins(before)]
    possible = max(n for n in range(swiss.rounds(before) - before.round + 1) if lasts(field, met, n))

    def faults(pairing):
        again = sum(met[pair] for pair in pairing)
        blocks = possible and not lasts(field, {*met, *pairing}, possible - 1)
        bye = [(won[max(pair)], -places.index(max(pair))) for pair in pairing if 0 in pair]
        return (
            again,
            blocks,
            bye,
            sum((won[min(pair)] - won[max(pair)]) ** 2 for pair in pairing if min(pair)),
        )

    chosen = pairs_of(after.in_round(after.round))
    assert sorted(side for pair in chosen for side in pair) == sorted(field)
    assert faults(chosen) == min(map(faults, pairings(field, met if possible else ())))


@pytest.mark.parametrize("size", range(2, 9))
def test_each_round_is_the_best_that_keeps_the_rest_possible_as_people_come_and_go(size):
    for seed in range(12):
        chance = random.Random(seed)
        event = begun(Format.SWISS, size, rounds=chance.randint(size // 2, size))
        while not event.over:
            before = decided(event, chance, mishaps=seed % 2 / 12)
            for one in before.entrants if seed % 3 == 0 else ():
                before = before.with_entrant(one, absent=chance.random() < 0.2)
            if not (event := advanced(before)).over:
                assert_best(before, event)
        left = [one for one in event.entrants if not (one.withdrawn or one.absent)]
        assert event.round == swiss.rounds(event) or len(left) < 2


@pytest.mark.parametrize(
    ("size", "count", "seeds"), [(6, 4, 150), (6, 5, 20), (9, 9, 10), (12, 11, 5), (20, 19, 1)]
)
def test_every_round_is_played_and_no_two_meet_twice(size, count, seeds):
    for seed in range(seeds):
        *_, event = rounds(begun(Format.SWISS, size, rounds=count), seed)
        assert event.round == count
        assert len(set(pairs_of(event.fixtures))) == len(event.fixtures)


def test_the_last_bye_of_five_does_not_go_to_the_leader():
    event = begun(Format.SWISS, 5, rounds=4)
    while not event.over:
        before = seeded(event)
        if not (event := advanced(before)).over:
            assert_best(before, event)
    assert sorted(one.sides[0] for one in event.fixtures if len(one.sides) == 1) == [2, 3, 4, 5]


def test_in_a_large_field_the_bye_goes_to_the_lowest_who_has_had_none():
    event, chance = begun(Format.SWISS, 51, rounds=8), random.Random(1)
    while not (event := advanced(before := decided(event, chance))).over:
        rested = {one.sides[0] for one in before.fixtures if len(one.sides) == 1}
        lowest = [row.entrant for row in ranking.by_wins(before) if row.entrant not in rested][-1]
        assert (lowest,) in [one.sides for one in event.in_round(event.round)]


def test_the_last_two_meet_again_until_the_rounds_are_played():
    event = begun(Format.SWISS, 6, rounds=4)
    for user in (3, 4, 5, 6):
        event = organising.withdraw(event, 0, BOSS, user)
    *_, event = rounds(advanced(event), 1)
    assert [(one.round, {*one.sides}) for one in event.fixtures[3:]] == [
        (2, {1, 2}),
        (3, {1, 2}),
        (4, {1, 2}),
    ]


def test_someone_absent_has_no_match_and_no_bye_until_they_return():
    chance = random.Random(1)
    event = advanced(attended(begun(Format.SWISS, 6, rounds=4), chance, away={6}))
    assert {side for one in event.in_round(2) for side in one.sides} == {1, 2, 3, 4, 5}
    event = advanced(attended(event.with_entrant(event.by_id[6], absent=False), chance))
    assert any(6 in one.sides for one in event.in_round(3))
    event = advanced(attended(event, chance, away={2, 3, 4, 5, 6}))
    assert (event.stage, event.round) == (Stage.FINISHED, 3)


def test_the_chosen_rounds_are_all_played_from_the_field_that_is_announced():
    for chosen in range(1, swiss.MOST_ROUNDS + 1):
        event = replace(begun(Format.KNOCKOUT, 24), rounds=chosen)
        for size in range(2, 25):
            played = swiss.rounds(replace(event, entrants=event.entrants[:size]))
            assert (played == chosen) == (size >= swiss.fewest_entrants(chosen))


def test_pairings_come_cheapest_first_and_each_once():
    chance = random.Random(1)
    costs = {(one, other): chance.randrange(9) for other in range(6) for one in range(other)}
    found = list(matching.cheapest_first(costs, 6))
    totals = [matching.total(costs, one) for one in found]
    assert (len(found), len(set(map(tuple, found))), totals) == (15, 15, sorted(totals))
