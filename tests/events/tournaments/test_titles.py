"""Who ranks first, who is champion and who has a medal."""

import random

import pytest

from bot.cogs.tournaments.pages import drawings
from bot.events.formats import TOURNAMENTS
from bot.events.model import Decision, Format
from bot.events.tournaments import organising, progress
from bot.locales.voice import voice
from bot.ui.events.wording import Wording
from bot.ui.kit.pen import Pen
from tests.events.field import BOSS, advanced, attended, begun, seeded


def standings(event):
    return TOURNAMENTS[event.format].standings(event)


def medals(event):
    return {row.entrant: medal for row in standings(event) if (medal := progress.medal(event, row))}


def finished(event, away=()):
    chance = random.Random(1)
    while not event.over:
        event = advanced(attended(event, chance, away))
    return event


@pytest.mark.parametrize("kind", [Format.SWISS, Format.LEAGUE])
def test_a_leader_who_is_withdrawn_before_the_last_result_ranks_below_those_still_in(kind):
    event = begun(kind, 4, rounds=3)
    while event.round < 3:
        event = advanced(seeded(event))
    assert not medals(event)
    event = advanced(organising.withdraw(seeded(event), 0, BOSS, 1))
    assert [(row.entrant, row.wins) for row in standings(event)] == [(2, 2), (3, 1), (4, 0), (1, 3)]
    assert ([one.id for one in progress.champions(event)], medals(event)) == ([2], {2: 1, 3: 2})


@pytest.mark.parametrize("kind", TOURNAMENTS)
def test_if_nobody_comes_byes_make_no_champion(kind):
    for size in range(2, 10):
        event = finished(begun(kind, size), away=range(1, size + 1))
        assert not (progress.champions(event))
        assert not (medals(event))


def test_a_bracket_crowns_only_a_champion():
    for away, crowned in (({1, 2, 3}, 0), ({2}, 1)):
        event = finished(begun(Format.KNOCKOUT, 3), away)
        (final,) = drawings.bracket(Wording(Pen(voice(), {}), event), 1).rounds[-1]
        assert [line.won for line in final].count(True) == 1
        assert sum(line.champion for line in final) == crowned


def test_a_finalist_with_a_bye_has_silver_only_if_they_came():
    assert medals(advanced(seeded(advanced(seeded(begun(Format.KNOCKOUT, 3)))))) == {1: 1, 2: 2}
    assert list(medals(finished(begun(Format.KNOCKOUT, 3), away={1})).values()) == [1]


@pytest.mark.parametrize("kind", TOURNAMENTS)
def test_titles_go_to_those_who_came_won_and_stayed(kind):
    crowned = 0
    for seed in range(200):
        chance = random.Random(seed)
        size = chance.randint(2, 9)
        event = begun(kind, size, rounds=chance.randint(1, 5))
        away = {one for one in event.by_id if chance.random() < seed % 4 / 5}
        while not event.over:
            event = attended(event, chance, away)
            if chance.random() < 0.2 and not (one := chance.choice(event.entrants)).withdrawn:
                event = organising.withdraw(event, 0, BOSS, one.id)
            event = advanced(event)
        ranks, won = {row.entrant: row.rank for row in standings(event)}, medals(event)
        matches = [one for one in event.fixtures if len(one.sides) > 1]
        played = {side for one in matches if one.result.how is Decision.PLAYED for side in one.sides}
        gone = {one.id for one in event.entrants if one.withdrawn}
        # Someone whose every opponent withdrew was never missed.
        awarded = {one for one in away if {m.result.winner for m in matches if one in m.sides} == {one}}
        best = {one.id for one in progress.champions(event)}
        assert best == {one for one, medal in won.items() if medal == 1}
        assert best <= {one.result.winner for one in matches}
        assert not won.keys() & (gone | away - awarded)
        assert all(ranks[one] == medal for one, medal in won.items())
        if kind is not Format.KNOCKOUT:
            assert all(ranks[one] < ranks[other] for one in played for other in away - awarded)
            assert all(ranks[one] < ranks[other] for one in played - gone for other in gone)
        crowned += bool(best)
    assert crowned > 140
