from dataclasses import replace

import pytest

from bot.engine import record
from bot.table.model import Ending, Presence, Seat, Table, Tenure
from bot.table.results.figures import Stake, result_of
from bot.table.setup import Setup
from tests.games import CASES
from tests.hosting.venue import PEOPLE
from tests.table.building import altered

CASE = next(
    case
    for case in CASES
    if case["name"].startswith("hokm.")
    and case["expect"].get("winner") is not None
    and any(hand["kot"] for hand in case["expect"]["hands"])
)
MATCH = record.replay(CASE)
SEATS = [seat for hand in MATCH.hands for seat in hand.movers]
TABLE = altered(
    Table(1, 1, 1, PEOPLE[0], Setup(MATCH.rules), tuple(map(Seat, PEOPLE[:4])), "", 0, 0),
    tenures=tuple(Tenure(person, seat) for seat, person in enumerate(PEOPLE[:4])),
    started_at=0,
    ended_at=9,
    ending=Ending.PLAYED,
    winner=MATCH.winner,
    rated=True,
)


@pytest.mark.parametrize("seat", range(4))
def test_a_players_figures_are_those_of_the_worked_match(seat):
    hands = CASE["expect"]["hands"]
    marks = "".join("W" if hand["hakem"] == seat and hand["winner"] == seat % 2 else " " for hand in hands)
    figures = result_of(TABLE, MATCH, "p" * MATCH.step).figures[PEOPLE[seat].id]
    assert vars(figures) == {
        "wins": int(CASE["expect"]["winner"] == seat % 2),
        "hands": len(hands),
        "hands_won": sum(hand["winner"] == seat % 2 for hand in hands),
        "kots_given": sum(hand["kot"] and hand["winner"] == seat % 2 for hand in hands),
        "kots_taken": sum(hand["kot"] and hand["winner"] != seat % 2 for hand in hands),
        "hakem_hands": sum(hand["hakem"] == seat for hand in hands),
        "hakem_wins": marks.count("W"),
        "streak": max(map(len, marks.split()), default=0),
    }


@pytest.mark.parametrize(
    ("hands_away", "stakes"),
    [(1, [Stake.FULL] * 4), (2, [Stake.LOSS, Stake.FULL, Stake.GAIN_ONLY, Stake.FULL])],
)
def test_a_seat_covered_for_the_last_two_hands_is_abandoned(hands_away, stakes):
    since = MATCH.step - sum(len(hand.moves) for hand in MATCH.hands[-hands_away:])
    movers = "".join("v" if seat == 0 and step >= since else "p" for step, seat in enumerate(SEATS))
    result = result_of(TABLE.with_seat(0, presence=Presence.COVERED), MATCH, movers)
    assert [entry.stake for entry in result.entries] == stakes


def test_a_substitute_has_the_hands_that_they_finished():
    late = Tenure(PEOPLE[9], 0, len(MATCH.hands[0].moves), late=True)
    table = replace(TABLE.put(0, Seat(PEOPLE[9])), tenures=(*TABLE.tenures, late))
    figures = result_of(table, MATCH, "p" * MATCH.step).figures
    assert (figures[PEOPLE[0].id].hands, figures[PEOPLE[9].id].hands) == (1, len(MATCH.hands) - 1)


def test_a_cancelled_match_and_an_expired_unrated_one_leave_no_result():
    away = altered(TABLE.with_seat(0, presence=Presence.LEFT), winner=None)
    assert result_of(altered(away, ending=Ending.CANCELLED), MATCH, "") is None
    assert result_of(altered(away, ending=Ending.EXPIRED, rated=False), MATCH, "") is None
    assert list(result_of(altered(away, ending=Ending.EXPIRED), MATCH, "").figures) == [PEOPLE[0].id]
