from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import pytest

from benchmarks.players.strength import duel, named
from bot.ai import LIGHT, Level, choose, warming
from bot.engine.presets import make_rules
from tests.ai.positions import GAMES, disguised, positions, staged, to_move

SWEEP = [
    "AS KS QS JS TS 9S 8S 7S {}",
    "2S 3S 4S 5S 6S 2H 3H 4H 5H 6H 7H 8H 9H",
    "2D 3D 4D 5D 6D 7D 8D",
    "2C 3C 4C 5C 6C 7C 8C",
]
SEVEN_TRICKS = "trump:S AS 2S 2D 2C KS 3S 3D 3C QS 4S 4D 4C JS 5S 5D 5C TS 6S 6D 6C 9S 2H 7D 7C 8S 3H 8D 8C"


@pytest.fixture(params=Level)
def level(request):
    if request.param is Level.EXPERT:
        request.getfixturevalue("search")
    return request.param


def moves_of(match, level):
    return {choose(to_move(match), level, seed) for seed in range(4)}


@pytest.mark.parametrize("game", GAMES)
def test_the_move_is_legal_and_the_same_however_the_unseen_cards_lie(game, level):
    random = Random(0)
    for match in positions(game, 2):
        effort = (0, 0.02, 1.1 * LIGHT)[match.step % 3]
        move = choose(to_move(match), level, 7, effort)
        assert move in match.legal
        assert choose(to_move(disguised(match, random)), level, 7, effort) == move


@pytest.mark.usefixtures("search")
def test_threads_do_not_disturb_each_others_searches():
    views = [to_move(match) for match in islice(positions("hokm", 1), 24)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda view: choose(view, Level.EXPERT, -3, 0.2), views))
    assert together == [choose(view, Level.EXPERT, -3, 0.2) for view in views]


@pytest.mark.usefixtures("search")
def test_expert_plays_as_normal_only_without_numpy(monkeypatch):
    views = [to_move(match) for match in positions("hokm", 2)]
    usual = [choose(view, Level.NORMAL, 1) for view in views]
    assert [choose(view, Level.EXPERT, 1, 0) for view in views] != usual
    monkeypatch.setattr(warming, "_load_numpy", lambda: False)
    assert [choose(view, Level.EXPERT, 1) for view in views] == usual


def test_normal_beats_easy():
    assert duel(named("normal"), named("easy"), make_rules({}), 150, 0)[0].mean > 52


@pytest.mark.usefixtures("search")
@pytest.mark.long
@pytest.mark.parametrize("effort", [0, LIGHT])
def test_expert_beats_normal_even_with_little_effort(effort):
    rules = make_rules({"preset": "be-ranga"})
    assert duel(named("expert", effort), named("normal"), rules, 60, 0)[0].mean > 55


def test_the_hakem_calls_the_long_suit(level):
    assert moves_of(staged(["9H 7H 4H 3H AS", "", "", ""], ""), level) == {"trump:H"}


def test_low_cards_call_for_naras(level):
    assert moves_of(staged(["2H 2S 2D 3C 3H", "", "", ""], "", no_trump=True), level) == {"trump:naras"}


def test_a_hopeless_five_is_thrown_in(level):
    assert moves_of(staged(["2H 3H 4S 2D 5C", "", "", ""], "", redeal=True), level) == {"redeal"}


def test_a_trump_is_kept_in_the_draw_and_a_low_card_is_not(level):
    match = staged(["AS KS 2H 3D 4C", "5H 6H 7H 8H 9H"], "trump:S", players=2)
    assert moves_of(match, level) <= {"discard:2H", "discard:3D", "discard:4C"}
    for card in ("2H", "3D", "4C", "5H", "6H"):
        match = match.play(f"discard:{card}")
    assert choose(to_move(match)._replace(offered="2S"), level, 0) == "keep"
    assert choose(to_move(match)._replace(offered="5D"), level, 0) == "skip"


def test_the_last_seat_wins_with_a_low_card_in_naras(level):
    hands = ["9H", "8H", "7H", "KH 6H 2S 3S 4S 5S 2D 3D 4D 5D 2C 3C 4C"]
    assert moves_of(staged(hands, "trump:naras 9H 8H 7H", no_trump=True), level) == {"6H"}


def test_the_partners_sure_winner_is_not_trumped(level):
    hands = ["5H", "AH", "3H", "2S 5S 9S KS 3D 6D 9D JD QD 4C 7C 9C JC"]
    assert {move[1] for move in moves_of(staged(hands, "trump:S 5H AH 3H"), level)} <= {"D", "C"}


def test_the_partners_sure_winner_is_not_overtaken(level):
    hands = ["5H", "KH", "3H", "AH 7H 4H 2S 5S 9S 3D 6D 9D JD 4C 7C 9C"]
    assert moves_of(staged(hands, "trump:S 5H KH 3H"), level) == {"4H"}


def test_an_ace_is_not_spent_where_a_lower_card_wins(level):
    hands = ["5H", "4H", "9H", "AH QH 2H 2S 5S 9S 3D 6D 9D JD 4C 7C 9C"]
    assert moves_of(staged(hands, "trump:S 5H 4H 9H"), level) == {"QH"}


def test_an_ace_is_not_thrown_under_a_trump(level):
    hands = ["5H", "4H", "2S 3S 4S 5S 6S 2D 4D 5D 7D 2C 3C 5C 6C", "AH 8H 2H"]
    assert moves_of(staged(hands, "trump:S 5H 4H 2S"), level) == {"2H"}


def test_high_cards_are_not_thrown_once_the_hand_is_lost(level):
    hands = [SWEEP[0].format("6S 5S 4S 3S 2S"), "AH KH 4H 3H AD KD 6D 2D AC KC QC 3C 2C", "", ""]
    assert {move[0] for move in moves_of(staged(hands, "trump:S AS"), level)} <= set("23")


@pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT], indirect=True)
def test_a_sure_winner_is_led_to_collect_a_pile_that_wins_the_hand(level):
    hands = [
        "2D 2C 5H KH 9C 3D",
        "4D AC 3H 8H KC 5D",
        "6D 3C AH 9H TC 7D",
        "AD 4C 6H KD AS 4S 2H 4H 7H 5C 6C 7C 8C",
    ]
    moves = "trump:S 2D 4D 6D AD 4C 2C AC 3C 3H AH 6H 5H 9H 2H KH 8H 9C KC TC 5C 5D 7D KD 3D"
    assert moves_of(staged(hands, moves, preset="double-sar"), level) == {"AS"}


def test_the_sweepers_go_on_where_it_risks_nothing(level):
    hands = [SWEEP[0].format("TH JH 9D TD 9C"), *SWEEP[1:]]
    assert moves_of(staged(hands, SEVEN_TRICKS, bam=True), level) == {"continue"}


@pytest.mark.parametrize(("rest", "move"), [("AH KH AD AC KC", "continue"), ("TH JH 9D TD 9C", "stop")])
def test_a_kot_is_staked_only_on_winners(level, rest, move):
    hands = [SWEEP[0].format(rest), *SWEEP[1:]]
    assert moves_of(staged(hands, SEVEN_TRICKS, preset="troefcall"), level) == {move}


@pytest.mark.usefixtures("search")
def test_expert_plays_for_the_kot_when_the_hand_is_safe():
    # Any lead wins the hand, since the last trump must take a trick. Only a sure winner makes it 7-0.
    hands = [SWEEP[0].format("TH JH 9D TD 9C"), *SWEEP[1:]]
    assert moves_of(staged(hands, SEVEN_TRICKS.removesuffix(" 8S 3H 8D 8C")), Level.EXPERT) <= {"8S", "7S"}
