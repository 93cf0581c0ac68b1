"""A finished hand shows everything that happened in it, to those who may look."""

import re
from dataclasses import replace

import pytest

from bot.cogs.history import pages
from bot.cogs.play.pages import deal_check
from bot.engine.presets import PRESETS, make_rules
from bot.table.model import Conditions, Ending
from bot.table.results.past import OPENING, may_replay, past_match
from bot.ui.kit.pen import card_label
from bot.ui.table import result
from tests.cogs.club import INVISIBLE, walk
from tests.games import random_match
from tests.ui.table.test_results import ALI, LATE, MATCH, PEN, PEOPLE, state_of
from tests.ui.test_screens import PENS, fits, table_for, text_of

TWO = make_rules({"players": 2})


def played(rules, seed, hands=1):
    return [*random_match(rules, seed, hands)][-1]


def page(state, trick, hand=0):
    return text_of(pages.hand_screen(PEN, past_match(state), hand, trick))


def written(card):
    return INVISIBLE.sub("", f"`{card_label(card)}`")


def held_at_first_trick(hand, seat):
    return {
        *hand.unplayed[seat],
        *(one.card for past in hand.tricks for one in past.plays if one.seat == seat),
    }


@pytest.mark.parametrize("rules", [TWO, PRESETS["satat"]], ids=["two", "satat"])
def test_the_deal_with_its_discards_draws_and_passes_gives_the_cards_that_were_played(rules):
    hands = [hand for seed in range(5) for hand in played(rules, seed, 3).open_hands]
    assert any(hand.draws or hand.passes for hand in hands)
    for hand in hands:
        for seat, dealt in enumerate(hand.dealt):
            lost = {card for who, *_, card in (*hand.discards, *hand.passes) if who == seat}
            got = {card for _, receiver, card in hand.passes if receiver == seat}
            got |= {draw.kept for draw in hand.draws if draw.seat == seat}
            assert {*dealt} - lost | got == held_at_first_trick(hand, seat)


def test_a_hand_for_two_opens_with_each_discard_and_each_answer_at_the_stock():
    match = played(TWO, 1)
    text, hand = page(state_of(match), OPENING), match.hands[0]
    answers, stock = [move for move in hand.moves if move in ("keep", "skip")], hand.deal.stock
    assert re.findall("(?:kept|refused) .*", text) == [
        f"kept {first}, missed {second}" if answer == "keep" else f"refused {first}, got {second}"
        for answer, first, second in zip(
            answers, map(written, stock[::2]), map(written, stock[1::2]), strict=True
        )
    ]
    discarded = [written(move[-2:]) for move in hand.moves if move.startswith("discard")]
    assert " ".join(re.findall("discarded (.*)", text)).split() == discarded
    assert "trick 1 of" in page(state_of(), OPENING)


@pytest.mark.parametrize("pen", PENS, ids=lambda pen: f"{pen.t.code}-{bool(pen.emoji)}")
def test_the_pages_before_the_first_trick_fit(pen):
    for rules in (TWO, PRESETS["satat"]):
        match = played(rules, 1, 3)
        past = past_match(state_of(match)._replace(table=table_for(rules)))
        for number in range(len(past.hands)):
            fits(pages.hand_screen(pen, past, number, OPENING))


def test_a_hidden_trump_lies_apart_until_the_trick_in_which_someone_reveals_it():
    revealed = set()
    for seed in range(12):
        match = played(PRESETS["hidden-rung"], seed)
        hand, state = match.hands[0], state_of(match)
        if not hand.outcome:
            continue
        card, reveal = written(hand.moves[0][-2:]), match.view(None).reveal
        revealed.add(bool(reveal))
        for trick in range(len(hand.tricks)):
            text = page(state, trick)
            if reveal and trick >= reveal[0]:
                assert f"{PEOPLE[reveal[1]].name} revealed the hidden {card} in trick {reveal[0] + 1}" in text
            else:
                assert f"{PEOPLE[hand.hakem].name} hid {card}" in text
                assert text.count(card) == 1
            assert text.count("played face down") == sum(one.face_down for one in hand.tricks[trick].plays)
    assert True in revealed


def test_a_claim_is_marked_where_it_was_made_and_a_move_that_played_itself_is_not():
    state = state_of()
    steps = past_match(state).card_steps[1]
    step, claimer = steps[9], PEOPLE[MATCH.open_hands[1].tricks[2].plays[1].seat]
    claimed = state._replace(movers=("p" * step + "r" * (steps[-1] + 1 - step)).ljust(MATCH.step, "p"))
    assert [page(claimed, 99, hand=0), page(claimed, 1, hand=1)] == [page(state, 99), page(state, 1, hand=1)]
    assert f"{claimer.name} pressed **The rest are mine** here" in page(claimed, 2, hand=1)
    assert f"after {claimer.name}'s claim" in page(claimed, 3, hand=1)
    assert page(state._replace(movers="a" * MATCH.step), 2) == page(state, 2)


@pytest.mark.parametrize(
    ("changes", "open_to_all"),
    [
        ({}, True),
        ({"replayable": False}, False),
        ({"ending": None, "winner": None}, False),
        ({"ending": Ending.CANCELLED, "winner": None}, False),
    ],
)
def test_only_a_new_match_with_a_result_is_open_to_others(changes, open_to_all):
    state = state_of(**{"replayable": True} | changes)
    table, other_channel = state.table, replace(state.table.place, channel=1)
    assert may_replay(table, LATE.id, table.place) == open_to_all
    assert not may_replay(table, LATE.id, other_channel)
    assert may_replay(table, ALI.id, other_channel)
    if table.winner is not None:
        labels = [part.get("label") for part in walk(result.result_screen(PEN, state.snapshot({})).parts)]
        assert ("Replay" in labels) == open_to_all


@pytest.mark.parametrize(
    ("changes", "shown"),
    [({}, True), ({"ending": None}, False), ({"conditions": Conditions(reveals_deals=False)}, False)],
)
def test_the_secret_is_shown_only_after_a_match_that_reveals_its_deals(changes, shown):
    state = state_of(commitment="c" * 64, **changes)
    text = text_of(deal_check.deal_screen(PEN, state.snapshot({})))
    assert ("c" * 64 in text, state.secret in text, "To check" in text) == (True, shown, shown)
