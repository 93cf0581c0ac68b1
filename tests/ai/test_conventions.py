import json
from random import Random
from statistics import mode

import pytest

from benchmarks.players.manners import chances
from benchmarks.players.strength import named, play_hand
from bot.ai import LIGHT, Level, Reason, advise, choose, conventions, why
from bot.ai.reading import Reading
from bot.engine.match import Match
from bot.engine.presets import make_rules
from bot.engine.shuffle import Shuffle
from bot.engine.terms import Deal
from tests.ai.positions import GAMES, disguised, positions, staged, to_move

# Seat 1 holds one trump and plays last, and its partner's eight of hearts is winning.
LAST_TRUMP = {
    "format": 1,
    "rules": {"preset": "hokm"},
    "first_hakem": 1,
    "hands": [
        {
            "deal": [
                "6D QS AD AS 5S 3S 6C 5C 2S 3H JS TD 4H",
                "8S KH 2D 9C 9D 6S JC 4S 2C TC QC AC TS",
                "5H 6H 3D 2H QH 4D 4C 7H KS KC AH QD 8C",
                "9H 8H 7S 5D JD 9S KD 7C 7D JH 3C TH 8D",
            ],
            "moves": str.split(
                "trump:D AC 8C 3C 6C 2C KC 7C 5C 2H TH 3H KH TC 4C 8D 4H KD AD 9D 3D JS 6S KS 7S 5H 8H 5S"
            ),
        }
    ],
}

# Seat 2 wins its partner's lead of a heart.
LED_HEARTS = ["5H", "4H", "AH 7H 2H 3S 5S 7S KD 4D 6D 8D KC 5C 7C", "6H"], "trump:S 5H 4H AH 6H"
# Seat 2 is out of hearts, and its partner's ace is winning.
NO_HEARTS = "AH 9H 2H 2S 4S 6S 8S 3D 5D TD 3C 6C TC"


@pytest.fixture(params=[Level.NORMAL, Level.EXPERT])
def level(request):
    if request.param is Level.EXPERT:
        request.getfixturevalue("search")
    return request.param


def moves_of(match, level):
    return {choose(to_move(match), level, seed, 0.5) for seed in range(2)}


def usual_moves(match, level):
    """The light search's move and the full one's commonest. In a close position a seed may tip the full one."""
    view = to_move(match)
    return {choose(view, level, 0, LIGHT), mode(choose(view, level, seed) for seed in range(9))}


def reasons(match, move):
    return [hint.reason for hint in why(to_move(match), move)]


def discarding(hand, moves=""):
    return staged([NO_HEARTS, "4H", hand, "6H"], f"trump:S AH 4H {moves}")


def test_the_top_of_touching_cards_is_led(level):
    match = staged(["AS KS QS JS TS 9S 8S 2H 5H 3D 7D 4C 8C", "", "", ""], "trump:S")
    assert moves_of(match, level) == {"AS"} == {advise(to_move(match), 0, 0.5).move}
    assert reasons(match, "AS") == [Reason.TOP_OF_TOUCHING, Reason.TOP_TRUMP]
    assert Reason.TOP_OF_TOUCHING not in reasons(match, "KS")


def test_the_lowest_of_touching_cards_follows(level):
    match = staged(["5H", "4H", "9H", "AH KH QH 2S 5S 9S 3D 6D 9D JD 4C 7C 9C"], "trump:S 5H 4H 9H")
    assert moves_of(match, level) == {"QH"}
    assert Reason.LOWEST_OF_TOUCHING in reasons(match, "QH")


def test_under_the_ace_rule_an_ace_does_not_touch_its_king():
    match = staged(["AH KH QH 2H", "", "", ""], "trump:S", preset="double-sar", ace_rule=True)
    assert conventions.spoken(Reading(to_move(match)), "QH") == "KH"


def test_the_partners_suit_is_returned(level):
    match = staged(*LED_HEARTS)
    assert moves_of(match, level) <= {"2H", "7H"}
    assert reasons(match, "2H")[0] is Reason.RETURN_SUIT is advise(to_move(match), 0, 0.5).reason


def test_a_suit_that_the_partner_can_trump_is_led(level):
    match = discarding("3S 5S 7S 9S 2D 4D 6D 8D JD 2C 4C 5C JC", "2D 6H")
    assert {move[1] for move in usual_moves(match, level)} == {"H"}
    assert reasons(match, "2H")[0] is Reason.PARTNER_MAY_TRUMP


def test_a_first_discard_of_an_eight_asks_for_the_suit_of_the_ace(level):
    match = discarding("3S 5S AD 8D 6D 4D 2D 2C 4C 5C JC QC KC")
    assert usual_moves(match, level) == {"8D"}
    assert reasons(match, "8D")[0] is Reason.ASK_FOR_SUIT is advise(to_move(match), 0, 0.5).reason


def test_a_first_discard_asks_for_no_suit_that_is_not_wanted(level):
    match = discarding("3S 5S 7S 9S 7D 8D JD QD 2C 4C 5C 7C JC")
    assert moves_of(match, level) == {"2C"}
    assert Reason.ASK_FOR_NOTHING in reasons(match, "2C")


def test_why_owns_up_to_a_broken_convention():
    match = staged(*LED_HEARTS)
    other = next(card for card in match.legal if card[1] != "H")
    *_, (_, reason, expected) = why(to_move(match), other)
    assert (reason, expected[1]) == (Reason.OTHER_LEAD, "H")
    assert Reason.OTHER_LEAD not in reasons(match, "2H")
    match = discarding("3S 5S 7S 9S 7D 8D JD QD 2C 4C 5C 7C JC")
    assert reasons(match, "7D")[-1] is Reason.FALSE_SIGNAL
    assert Reason.FALSE_SIGNAL not in reasons(match, "2C")


def test_why_neither_repeats_nor_contradicts_itself():
    def following(led, move):
        hands = [led, "QH JH 2S 5S 9S 3D 6D 9D JD 4C 7C 9C TC", "", ""]
        return reasons(staged(hands, f"trump:S {led}"), move)

    assert following("AH", "JH") == [Reason.CANNOT_WIN]
    assert following("5H", "JH") == [Reason.LOWEST_OF_TOUCHING]
    match = staged(["QH JH 3H 2S 5S 9S 3D 6D 9D JD 4C 7C 9C", "", "", ""], "trump:S")
    assert reasons(match, "QH") == [Reason.TOP_OF_TOUCHING, Reason.FURTHER_JUDGEMENT]


def test_a_top_card_is_not_led_only_for_the_partner_to_trump():
    hands = ["AH KH 2S 3C 6C", "4H", "3S 5S 7S 9S 2D 4D 6D 8D JD 2C 4C 5C JC", "6H"]
    match = staged(hands, "trump:S AH 4H 2D 6H")
    assert Reason.TOP_CARD in reasons(match, "KH")


def test_a_signal_is_answered():
    match = discarding("3S 5S AD 8D 6D 4D 2D QD 2C 4C 5C JC QC", "8D 6H")
    assert conventions.invitations(Reading(to_move(match)))["D"] is conventions.Invitation.ASKED
    assert reasons(match, "3D")[0] is Reason.ANSWER_SIGNAL


@pytest.mark.parametrize(("leads", "heeded"), [("AC 4C 7C 2C KC", True), ("KC 4C 7C 2C AC", False)])
def test_the_signal_of_a_partner_who_leads_the_lower_of_touching_cards_is_given_up(leads, heeded):
    hands = ["AC KC 2H 8D 6D 4D 2D QD JD 3S 5S 7S 9S", "4C 5C 4H 5H", "7C 8C AH KH 3D 5D", "2C 3C 6H 7H"]
    match = staged(hands, f"trump:S {leads} 5C 8C 3C 2H 4H KH 6H AH 7H 8D 5H")
    assert ("D" in conventions.invitations(Reading(to_move(match)))) == heeded


def test_a_partner_who_ignored_the_conventions_in_the_last_hand_is_not_trusted_in_this_one():
    def trust_after(lower_leads):
        def player(view):
            move = choose(view, Level.NORMAL, 0)
            return conventions.touching(Reading(view), move)[0] if lower_leads and move in view.hand else move

        rules, shuffle = make_rules({}), Shuffle("trust")
        match = play_hand(rules, shuffle, [player] * 4).deal(shuffle.deal(2, rules))
        return conventions.trust(Reading(match.view(2)), 0)

    assert trust_after(lower_leads=True) == 0
    assert trust_after(lower_leads=False) > 0.7


def last_trump():
    (hand,) = LAST_TRUMP["hands"]
    match = Match(make_rules({}), 1).deal(Deal(tuple(tuple(cards.split()) for cards in hand["deal"]), ()))
    for move in hand["moves"]:
        match = match.play(move)
    return to_move(match)


@pytest.mark.parametrize("effort", [1, 0.3, 0.02])
def test_the_last_trump_is_not_spent_on_the_partners_winner(level, effort):
    assert "2D" not in {choose(last_trump(), level, seed, effort) for seed in range(4)}


@pytest.mark.usefixtures("search")
def test_the_hint_command_does_not_spend_it_either(tmp_path, capsys):
    from bot.cli import main

    (record := tmp_path / "record.json").write_text(json.dumps(LAST_TRUMP))
    assert not main(["hint", str(record), "--level", "expert"])
    answer = capsys.readouterr().out
    assert "2D" not in answer
    assert any(card in answer for card in last_trump().legal)


@pytest.mark.usefixtures("search")
def test_the_partners_trick_is_taken_over_where_the_lead_really_gains():
    view = taking_over()
    assert choose(view, Level.EXPERT, 0) == "AH"
    assert [hint.reason for hint in why(view, "AH")] == [Reason.TAKE_OVER_TO_CASH]


def taking_over():
    hands = ["5H", "KH", "3H", "AH 2H AC KC QC JC TC 9C 8C 7C 6C 5C 4C"]
    return to_move(staged(hands, "trump:saras 5H KH 3H", no_trump=True))


@pytest.mark.parametrize("game", GAMES)
def test_any_move_has_a_why_that_is_the_same_however_the_unseen_cards_lie(game):
    random = Random(0)
    for match in list(positions(game, 2))[::3]:
        move = random.choice(match.legal)
        assert [] != why(to_move(match), move) == why(to_move(disguised(match, random)), move)


def test_the_benchmark_counts_what_is_kept_and_what_is_not(level):
    def kept(player):
        hands = (play_hand(make_rules({}), Shuffle(str(n)), [player] * 4) for n in range(3))
        return {c.taken for match in hands for _, c in chances(match) if "touching" in c.convention}

    assert kept(named(level, 0.02)) == {True}
    assert kept(named("bully")) == {True, False}
