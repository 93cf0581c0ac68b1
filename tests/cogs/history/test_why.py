"""Why? explains each move of a computer, and tells nothing that the replay does not."""

import re

import pytest

from bot.cogs.history import pages
from bot.cogs.learn.pages import partner
from bot.engine.presets import make_rules
from bot.table.model import Conditions
from bot.table.results.past import OPENING, past_match
from bot.ui.replay import why
from tests.cogs.history.test_replay import played
from tests.ui.table.test_results import PEN, state_of
from tests.ui.test_screens import PENS, fits, text_of

GAMES = [{"players": 2}, {"preset": "hidden-rung"}, {"preset": "satat"}]


def by_computers(match, letter="v", **changes):
    return past_match(state_of(match, **changes)._replace(movers=letter * match.step))


def cards_on(screen):
    return set(re.findall(r"`(\w+[♠♥♦♣])", text_of(screen)))


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_each_move_is_explained_once_on_its_own_view_with_no_card_that_the_replay_lacks(game):
    match = played(make_rules(game), 1, 2)
    past, number = by_computers(match), len(match.outcomes) - 1
    tricks = range(OPENING, len(past.hands[number].tricks))
    moves = [one for trick in tricks for one in past.computer_moves(number, trick)]
    assert tuple(move for _, move in moves) == [hand for hand in match.hands if hand.outcome][number].moves
    assert all(move in view.legal and view.seat == view.turn for view, move in moves)
    for trick in tricks:
        assert cards_on(why.page(PEN, past, number, trick, "")) <= cards_on(
            pages.hand_screen(PEN, past, number, trick)
        )
    for pen in PENS:
        fits(why.page(pen, past, number, OPENING, ""))
        fits(why.page(pen, past, number, 0, ""))


def test_there_is_no_why_for_a_person_a_hand_in_play_or_a_deal_that_stays_secret():
    match = played(make_rules({}), 1)
    assert why.offer(PEN, by_computers(match, "c"), 0, 0, "")
    assert not why.offer(PEN, by_computers(match, "p"), 0, 0, "")
    assert not why.offer(PEN, by_computers(match, conditions=Conditions(reveals_deals=False)), 0, 0, "")
    in_play = by_computers(match.deal(match.hands[0].deal).play("trump:S"))
    assert not any(in_play.computer_moves(number, 0) for number in (-1, 1))


def test_a_card_that_was_thrown_after_a_claim_has_no_reason():
    match = played(make_rules({}), 1)
    claimed_at = 1 + 4 * 5 + 2  # the call, five tricks and two cards
    past = past_match(state_of(match)._replace(movers=("c" * claimed_at + "r").ljust(match.step, "c")))
    assert [len(past.computer_moves(0, trick)) for trick in (4, 5, 6)] == [4, 2, 0]
    assert not why.offer(PEN, past, 0, 6, "")


def test_the_draw_says_what_became_of_each_card():
    match = played(make_rules({"players": 2}), 1)
    text, moves = text_of(why.page(PEN, by_computers(match), 0, OPENING, "")), match.hands[0].moves
    assert text.count("**Keep it**") == moves.count("keep") > 0
    assert text.count("**Take the next**") == moves.count("skip") > 0
    assert text.count("> discarded") == 5


@pytest.mark.parametrize("ace_rule", [False, True])
def test_the_conventions_say_when_an_ace_does_not_touch_its_king(ace_rule):
    lines = partner.conventions(make_rules({"preset": "double-sar", "ace_rule": ace_rule}))
    assert any("do not touch" in line for line in lines) == ace_rule
