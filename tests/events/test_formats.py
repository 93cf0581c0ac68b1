"""What each format promises, on whole tournaments with withdrawals and no-shows."""

import csv
import io
from collections import Counter
from dataclasses import replace

import pytest

from bot.events import export, ranking
from bot.events.formats import RULES_OF
from bot.events.model import MOST_ENTRANTS, Decision, Fixture, FixtureResult, Format, Stage
from bot.events.tournaments import league, organising
from bot.table.model import Person
from bot.table.refusal import Refusal
from tests.events.field import BOSS, advanced, begun, rounds

SIZES = range(2, MOST_ENTRANTS + 1)


def assert_sound(event):
    assert event.stage is Stage.FINISHED
    assert all(one.result for one in event.fixtures)
    assert max(Counter((one.round, side) for one in event.fixtures for side in one.sides).values()) == 1
    standings = RULES_OF[event.format].standings(event)
    assert sorted(row.entrant for row in standings) == sorted(event.by_id)
    assert [row.rank for row in standings] == sorted(row.rank for row in standings)
    out = ranking.never_came(event) | {one.id for one in event.entrants if one.withdrawn}
    wins = [row.wins for row in standings if event.format is Format.KNOCKOUT or row.entrant not in out]
    assert wins == sorted(wins, reverse=True)


def test_a_knockout_of_every_size_gives_its_byes_to_the_top_and_never_brings_a_loser_back():
    for size in SIZES:
        first, *_, event = rounds(begun(Format.KNOCKOUT, size), size, mishaps=size % 2 / 10)
        byes = sorted(one.sides[0] for one in first.fixtures if len(one.sides) == 1)
        assert byes == list(range(1, 2 * len(first.fixtures) - size + 1))
        assert size == 2 or (
            1 in first.fixtures[0].sides and 2 in first.fixtures[len(first.fixtures) // 2].sides
        )
        assert_sound(event)
        out = set()
        for fixture in event.fixtures:
            assert not out & set(fixture.sides)
            out |= set(fixture.sides) - {fixture.result.winner}
        assert size % 2 or size - len(out) == 1


def test_in_a_league_of_every_size_everyone_meets_everyone_once():
    for size in SIZES:
        first = replace(begun(Format.KNOCKOUT, size), format=Format.LEAGUE, fixtures=())
        turns = range(league.rounds(first)) if size < 40 or size > 254 else (0, size // 2, size - 2)
        met = Counter()
        for turn in turns:
            pairs = league.pair(replace(first, fixtures=(Fixture(1, turn, 0, ()),)))
            assert sorted(side for sides in pairs for side in sides) == list(range(1, size + 1))
            met.update(frozenset(sides) for sides in pairs)
        assert set(met.values()) == {1}
    for size in range(2, 13):
        *_, event = rounds(begun(Format.LEAGUE, size), size, mishaps=0.1)
        assert_sound(event)
        assert sum(len(one.sides) == 2 for one in event.fixtures) == size * (size - 1) // 2


@pytest.mark.parametrize("size", [*range(14, 34), 49, 64, 101, 255, 256])
def test_in_a_swiss_no_two_meet_twice_nobody_has_two_byes_and_few_meet_another_score(size):
    for event in rounds(begun(Format.SWISS, size), size, mishaps=0.03):
        won = ranking.wins(
            replace(event, fixtures=tuple(one for one in event.fixtures if one.round < event.round))
        )
        uneven = [one for one in event.in_round(event.round) if len({won[side] for side in one.sides}) > 1]
        assert len(uneven) <= event.round
    assert_sound(event)
    assert event.round == (size - 1).bit_length()
    assert max(Counter(frozenset(one.sides) for one in event.fixtures).values()) == 1


def test_a_swiss_keeps_the_favourites_apart_at_first():
    assert [one.sides for one in begun(Format.SWISS, 6).fixtures] == [(1, 4), (2, 5), (3, 6)]


def played(size, *results):
    fixtures = (
        Fixture(n, n, 0, (winner, loser), result=FixtureResult(Decision.PLAYED, winner, (7, points)))
        for n, (winner, loser, points) in enumerate(results, 1)
    )
    return replace(begun(Format.SWISS, size), fixtures=tuple(fixtures))


@pytest.mark.parametrize(
    ("results", "order"),
    [
        ([(1, 4, 6), (2, 3, 0), (3, 4, 0)], [2, 3, 1, 4]),  # 2 beat someone who has a win, and 1 did not
        (
            [(2, 1, 6), (1, 3, 0), (1, 4, 0), (2, 3, 0), (4, 2, 0), (3, 4, 1)],
            [2, 1, 3, 4],
        ),  # 1 has more points
        ([(1, 2, 5), (2, 3, 6), (3, 1, 0)], [3, 2, 1, 4]),  # each beat one of the others
    ],
    ids=["buchholz", "head to head", "points"],
)
def test_ties_break_by(results, order):
    assert [row.entrant for row in ranking.by_wins(played(4, *results))] == order


def test_a_knockouts_result_can_be_corrected_until_two_rounds_rest_on_it_and_its_final_for_good():
    _, second, third, over = rounds(begun(Format.KNOCKOUT, 8), 1)
    first = second.fixtures[0]
    loser = next(side for side in first.sides if side != first.result.winner)
    assert loser in advanced(organising.rule(second, 0, BOSS, first.id, loser)).undecided[0].sides
    with pytest.raises(Refusal, match="later rounds"):
        organising.rule(third, 0, BOSS, first.id, loser)
    final = over.fixtures[-1]
    runner_up = next(side for side in final.sides if side != final.result.winner)
    corrected = organising.rule(over, 0, BOSS, final.id, runner_up)
    assert (corrected.stage, RULES_OF[Format.KNOCKOUT].standings(corrected)[0].entrant) == (
        Stage.FINISHED,
        runner_up,
    )


def test_names_stay_text_in_the_spreadsheet():
    names = ["=1+1", "@SUM(A1)", "-2", " +x", "1/2", 'a,"b"\n', "علی"]
    event = begun(Format.SWISS, len(names))
    for entrant, name in zip(event.entrants, names, strict=True):
        event = event.with_entrant(entrant, players=(Person(entrant.id, name),))
    _, *rows = csv.reader(io.StringIO(export.spreadsheet(event).decode("utf-8-sig")))
    assert {row[1] for row in rows} == {"'=1+1", "'@SUM(A1)", "'-2", "'+x", "'1/2", 'a,"b"', "علی"}
