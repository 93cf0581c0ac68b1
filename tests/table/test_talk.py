"""When a phrase may be said and read, and when a computer remarks on a hand."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.engine.match import Match
from bot.engine.presets import PRESETS, make_rules
from bot.engine.terms import Deal, Phase
from bot.table import talk
from bot.table.model import Ending, Mover, Presence, Seat, Table
from bot.table.phrases import Phrase
from bot.table.play import endings, moves
from bot.table.refusal import Refusal
from bot.table.remarks import Occasion, remark
from bot.table.setup import Clock
from bot.table.state import TableState
from tests.games import random_match
from tests.table.building import altered
from tests.ui.test_screens import GAMES, PEOPLE, table_for

HOKM = PRESETS["hokm"]


def dealt(rules=HOKM, **changes):
    table = altered(table_for(rules), started_at=0, **changes)
    return moves.deal(TableState(table, "ab" * 32), table, 0)


def moved(state, now=0, times=1):
    for _ in range(times):
        after, _ = moves.make(state, now, state.match.legal[0], Mover.PERSON)
        state = talk.moved_on(state, after, now)
    return state


def shown(state, seat=0):
    said = state.table.seats[seat].said
    return said and said.shown


@pytest.mark.parametrize("strict", [{"rated": True}, {"event": 7}], ids=["rated", "tournament"])
@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: f"{rules.preset}-{rules.players}")
def test_nobody_who_has_seen_a_card_is_heard_before_that_hand_ends(rules, strict):
    state, heard_at_once = dealt(rules, **strict), 0
    while len(state.match.hands) == 1 and state.table.in_play:
        for seat in range(rules.players):
            if shown(talk.say(state, 0, PEOPLE[seat], Phrase.THANKS), seat):
                assert state.match.view(seat).hand == ()
                assert state.match.view(seat).phase in (Phase.CALL, Phase.HIDE)
                heard_at_once += 1
        state = moved(state)
    assert bool(heard_at_once) == (
        dealt(rules).match.hands[0].phase is not Phase.PLAY and not rules.early_look
    )

    state = talk.say(moved(dealt(rules, **strict), times=2), 0, PEOPLE[0], Phrase.THANKS)
    while len(state.match.hands) == 1 and state.table.in_play:
        assert shown(state) is None
        state = moved(state)
    assert shown(state) is Phrase.THANKS


def test_a_phrase_that_waits_does_not_change_how_long_the_last_one_stays():
    state = dealt(rated=True)
    seat = HOKM.after(state.match.turn)
    silent = moved(talk.say(state, 0, PEOPLE[seat], Phrase.GOOD_LUCK))
    talker, seen = talk.say(silent, 1, PEOPLE[seat], Phrase.SORRY), set()
    for now in range(2, 50, 2):
        silent, talker = moved(silent, now), moved(talker, now)
        assert shown(talker, seat) is shown(silent, seat)
        seen.add(shown(talker, seat))
    assert seen == {Phrase.GOOD_LUCK, None}


def test_a_phrase_that_waits_is_stored_and_is_shown_if_the_match_is_conceded():
    state = talk.say(moved(dealt(rated=True)), 0, PEOPLE[0], Phrase.GOOD_GAME)
    state = state._replace(table=Table.from_json(state.table.to_json()))
    ended = state._replace(table=endings.end(state.table, 99, Ending.CONCEDED, winner=1))
    assert shown(talk.moved_on(state, ended, 99)) is Phrase.GOOD_GAME


@pytest.mark.parametrize(("clock", "stay"), [(Clock.NORMAL, 20), (Clock.DAILY, 24 * 3600)])
def test_a_phrase_stays_for_two_tricks_and_for_its_time(clock, stay):
    state = talk.say(moved(dealt(clock=clock)), 0, PEOPLE[0], Phrase.THANKS)
    assert shown(moved(state, 10 * stay, times=7))
    assert not shown(moved(state, stay, times=8))
    assert shown(moved(state, stay - 1, times=20))


def test_a_move_leaves_the_table_the_same_object_while_a_phrase_stays_and_once_it_has_gone():
    state = talk.say(moved(dealt()), 0, PEOPLE[0], Phrase.THANKS)
    assert moved(state).table is state.table
    state = moved(state, 99, times=8)
    assert moved(state, 99).table is state.table


@pytest.mark.parametrize(("clock", "rest"), [(Clock.NORMAL, 30), (Clock.DAILY, 600)])
def test_three_phrases_in_a_row_and_then_one_after_each_rest(clock, rest):
    state = dealt(clock=clock)
    for phrase in (Phrase.THANKS, Phrase.THANKS, Phrase.SORRY, Phrase.GOOD_LUCK):  # a double tap counts once
        state = talk.say(state, 0, PEOPLE[0], phrase)
    with pytest.raises(Refusal, match="enough"):
        talk.say(state, rest - 1, PEOPLE[0], Phrase.THANKS)
    assert shown(talk.say(state, 0, PEOPLE[1], Phrase.THANKS), 1)
    state = talk.say(state, rest, PEOPLE[0], Phrase.THANKS)
    with pytest.raises(Refusal, match="enough"):
        talk.say(state, 2 * rest - 1, PEOPLE[0], Phrase.SORRY)


def test_neither_a_spectator_nor_a_leaver_nor_a_lone_player_can_talk():
    state = dealt()
    left = state.table.with_seat(0, presence=Presence.LEFT)
    alone = replace(state.table, seats=(state.table.seats[0], Seat(), Seat(), Seat()))
    for table, person in ((state.table, PEOPLE[4]), (left, PEOPLE[0]), (alone, PEOPLE[0])):
        with pytest.raises(Refusal):
            talk.say(state._replace(table=table), 0, person, Phrase.THANKS)


def with_computers(rules):
    table = altered(table_for(rules), started_at=0)
    return replace(table, seats=(table.seats[0], *[Seat()] * (rules.players - 1)))


def test_a_computer_remarks_on_each_kot_and_on_few_lost_crowns_until_the_first_trick_is_taken():
    rules = make_rules({"target": 99})
    table, said, crowns = with_computers(rules), Counter(), 0
    for before, match in pairwise(random_match(rules, 1, hands=120)):
        view = match.view(None)
        if match.needs_deal or view.winner is not None:
            continue
        line = remark(table, view)
        assert remark(altered(table_for(rules), started_at=0), view) is None
        if not before.needs_deal:
            assert line == (None if view.tricks else remark(table, before.view(None)))
            continue
        last = view.outcomes[-1]
        lost = last.winner != rules.side(last.hakem)
        crowns += lost and not last.kot and last.hakem != 0
        if last.kot:
            assert line.seat != 0
            assert (line.occasion is Occasion.GAVE_KOT) == (rules.side(line.seat) == last.winner)
        elif line:
            assert lost
            assert line == (last.hakem, Occasion.LOST_CROWN)
        said[line and line.occasion] += 1
    assert said.keys() == {None, *Occasion}
    assert said[Occasion.LOST_CROWN] < crowns / 2


@pytest.mark.parametrize("rules", [HOKM, make_rules({"players": 3})], ids=["four", "three"])
def test_a_remark_is_the_same_whatever_the_unplayed_cards_and_the_next_deal_are(rules):
    table, compared = with_computers(rules), 0
    for seed in range(40):
        *_, match = random_match(rules, seed, hands=1)
        [hand] = match.hands
        if not (match.needs_deal and hand.outcome and any(hand.held)):
            continue
        # Hand the unplayed cards to other seats. That is another deal with the same play, if the play stays legal.
        spare = iter([card for held in hand.held for card in held][::-1])
        hands = tuple(
            tuple(next(spare) if card in held else card for card in cards)
            for cards, held in zip(hand.deal.hands, hand.held, strict=True)
        )
        other = Match(rules, hand.hakem).deal(Deal(hands))
        for move in hand.moves:
            other = other and move in other.legal and other.play(move)
        if other and hands != hand.deal.hands:
            one = remark(table, match.deal(hand.deal).view(None))
            assert remark(table, other.deal(Deal(hands[::-1])).view(None)) == one
            compared += one is not None
    assert compared
