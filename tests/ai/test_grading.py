"""How a review grades decisions, and what makes a puzzle."""

from random import Random

import pytest

from benchmarks.players import accuracy as benchmark
from bot.ai import Level, Reason, choose, grading
from bot.ai.grading import Grade, accuracy
from bot.ai.reading import Reading
from bot.ai.reasons import reason_for
from bot.engine.presets import PRESETS
from bot.engine.shuffle import Shuffle
from bot.hosting import puzzles
from tests.ai.positions import GAMES, positions, staged, to_move
from tests.ai.test_numpy import without_numba
from tools.puzzles import holds


def grade(view, played, seed=0):
    return grading.grade(Reading(view), played, seed)


def weighed(view, played):
    return grading.weigh(Reading(view), grade(view, played), 0)


@pytest.fixture
def cheap_trick(search):
    hands = ["5H", "4H", "9H", "AH TH 2H 2S 5S KS AD 6D 9D JD 4C 7C KC"]
    return to_move(staged(hands, "trump:S 5H 4H 9H"))


def test_review_finds_a_trick_thrown_away_and_values_every_legal_move(cheap_trick):
    mistake = weighed(cheap_trick, "2H")
    assert (mistake.other, mistake.best, mistake.right) == ("2H", "TH", ["TH"])
    assert set(mistake.chances) == set(cheap_trick.legal)
    assert 0 < mistake.chances["2H"] < mistake.chances["TH"] - 5 < 100
    seat = Reading(cheap_trick)
    assert grading.lesson(seat, mistake) == ("TH", Reason.WINS_TRICK, "2H")
    assert grading.lesson(seat, mistake, tapped="AH") == ("TH", Reason.HIGH_ENOUGH, "AH")


def test_a_review_finds_the_same_without_numba(cheap_trick):
    with without_numba():
        found = weighed(cheap_trick, "2H")
    assert found == weighed(cheap_trick, "2H")


def test_the_best_move_is_no_mistake_and_stands_out(cheap_trick):
    best, worst = grade(cheap_trick, "TH"), grade(cheap_trick, "2H")
    assert (best.cost, best.stands_out, worst.stands_out) == (0, True, False)
    assert (accuracy([best]), accuracy([worst])) == (100, 0)
    assert weighed(cheap_trick, "TH").best == "TH"


def test_accuracy_ignores_decisions_with_nothing_at_stake_and_weighs_the_rest_by_the_root_of_it():
    forced, found, missed = Grade("AS"), Grade("AS", "KS", 0.9, 0.9), Grade("AS", "KS", -0.1, 0.1)
    assert accuracy([forced]) is None
    assert accuracy([forced, found, missed]) == 75
    assert accuracy([Grade("AS", "KS", -0.1, 0.4)]) == 75


@pytest.mark.usefixtures("search")
def test_accuracy_ranks_the_levels():
    def of(level):
        hands = (benchmark.graded(level, Shuffle(f"ranks {deal}"), deal % 4) for deal in range(20))
        return accuracy(one for hand in hands for one in hand)

    assert of(Level.EASY) < of(Level.NORMAL) < of(Level.EXPERT)


@pytest.mark.usefixtures("search")
def test_review_finds_a_bad_call():
    assert weighed(to_move(staged(["AH KH 9H 4H 2S", "", "", ""], "")), "trump:C").best == "trump:H"


@pytest.mark.usefixtures("search")
def test_review_does_not_mistake_noise_for_a_gap_between_like_suits():
    view = to_move(staged(["AS KS 5S 4S AH 7H 2H AD 7D 2D AC 7C 2C", "", "", ""], "trump:S"))
    best = choose(view, Level.EXPERT, 0)
    twins = [best] if best[1] == "S" else [best[0] + suit for suit in "HDC"]
    assert not any(grade(view, card, seed).cost for card in twins for seed in range(3))


@pytest.mark.usefixtures("search")
def test_touching_cards_are_one_answer():
    hands = ["5H", "4H", "9H", "JH TH 2H 2S 5S KS AD 6D 9D JD 4C 7C KC"]
    mistake = weighed(to_move(staged(hands, "trump:S 5H 4H 9H")), "2H")
    assert (sorted(mistake.right), mistake.is_puzzle) == (["JH", "TH"], True)


@pytest.mark.usefixtures("search")
def test_a_mistake_with_two_good_answers_is_no_puzzle():
    mistake = weighed(to_move(staged(["AH KH AS KS 2C", "", "", ""], "")), "trump:D")
    assert mistake.best in ("trump:H", "trump:S")
    assert not mistake.is_puzzle


@pytest.mark.usefixtures("search")
@pytest.mark.parametrize("game", GAMES)
def test_review_judges_any_decision_and_names_only_legal_moves(game):
    for view in map(to_move, list(positions(game, 2))[::14]):
        found = len(view.legal) > 1 and grade(view, view.legal[-1])
        if found and found.cost and (mistake := grading.weigh(Reading(view), found, 0)):
            assert mistake.best in view.legal[:-1]
            assert mistake.other not in mistake.right
            assert set(mistake.chances) == set(view.legal) - {"redeal"}
            assert 0 <= mistake.chances[mistake.other] <= mistake.chances[mistake.best] <= 100


@pytest.mark.usefixtures("search")
def test_review_owns_that_it_cannot_judge_a_redeal():
    assert grade(to_move(staged(["2H 3H 4S 2D 5C", "", "", ""], "", redeal=True)), "redeal") is None


@pytest.mark.usefixtures("search")
def test_review_judges_the_call_the_discards_and_the_draw_for_two():
    def after(moves):
        return to_move(staged(["AS KS 2H 3D 4C", "5H 6H 7H 8H 9H"], moves, players=2))

    drawing = after("trump:S discard:3D discard:4C discard:2H discard:5H discard:6H")
    ace = next(card for card in ("AH", "AD") if card not in drawing.hand)
    assert weighed(after(""), "trump:D").best == "trump:S"
    assert weighed(after("trump:S"), "discard:AS").best in {"discard:2H", "discard:3D", "discard:4C"}
    assert weighed(drawing._replace(offered=ace), "skip").best == "keep"
    assert not grade(drawing._replace(offered=ace), "keep").cost


@pytest.mark.usefixtures("search")
def test_review_does_not_count_spare_tricks_once_no_kot_is_possible(monkeypatch):
    import numpy as np

    from bot.ai.search.trials import Results

    def cost(moves, chance):
        def compare(_, moves, *__):
            played = np.array([[move == view.legal[-1]] * 100 for move in moves])
            return Results(1 - 0.2 * played, ~played | (np.arange(100) < chance), np.inf)

        hands = ["AS 2S AH 2H", "3H KH", "4H 5H", "6H 7H"]
        view = to_move(staged(hands, f"trump:S AH 3H 4H 6H {moves}"))
        monkeypatch.setattr("bot.ai.search.review.compare", compare)
        return grade(view, view.legal[-1]).cost

    lost_one = "2H KH 5H 7H"
    assert cost(lost_one, 99) == 0
    assert cost(lost_one, 90) == cost("", 99) == pytest.approx(0.2)


def test_no_reason_is_to_force_out_a_card_that_only_the_partner_can_hold():
    seat = Reading(to_move(staged(["KS QS 2C", "", "AS", ""], "trump:H")))
    assert reason_for(seat, "KS", "2C") is Reason.FORCE_OUT
    seat.voids |= {(rival, "S") for rival in seat.rivals}
    assert reason_for(seat, "KS", "2C") is not Reason.FORCE_OUT


def test_each_puzzle_that_comes_with_the_bot_has_one_answer_and_a_reason_for_it():
    assert {key.preset for key in puzzles.lines()} == set(PRESETS)
    for view, partner, decision in map(puzzles.find, puzzles.lines()):
        assert (view.step, set(view.legal)) == (decision.step, set(decision.chances))
        assert decision.right == [decision.best]
        assert decision.chances[decision.best] == max(decision.chances.values())
        for tapped in view.legal:
            assert grading.lesson(Reading(view, partner), decision, tapped).reason is not Reason.JUDGEMENT


@pytest.mark.usefixtures("search")
def test_those_answers_are_best_on_other_deals_too():
    sample = Random(0).sample(list(puzzles.lines()), 20)
    assert sum(holds(puzzles.find(key), 7) for key in sample) >= 18
