"""What a player's view says, and where their cards stand."""

from dataclasses import replace
from itertools import chain, product

import pytest

from bot.cogs.learn.pages import rulebook
from bot.delivery.requests.emoji import NAMES
from bot.engine.cards import RANKS, SUITS
from bot.engine.match import Match
from bot.engine.presets import PRESETS, make_rules
from bot.engine.terms import Deal, Outcome, Phase
from bot.engine.tricks import Play, Trick, best_play
from bot.locales.voice import voice
from bot.storage.people.preferences import Preferences
from bot.table.model import Person, Presence, Seat
from bot.table.snapshot import Claimed
from bot.table.state import TableState
from bot.ui.kit.pen import Pen
from bot.ui.table import status
from bot.ui.table.hand import explain
from bot.ui.table.hand.cards import layout
from bot.ui.table.private import private_view
from bot.ui.table.viewer import Viewer
from tests.cogs.club import walk
from tests.games import random_match
from tests.table.building import altered
from tests.ui.test_screens import table_for, text_of

PEN = Pen(voice("en"))
PEOPLE = ("Ali", "Sara", "Reza", "Mina")
A_SUIT_EACH = Deal(tuple(tuple(rank + suit for rank in RANKS) for suit in SUITS))


def snapshot_of(match, names=PEOPLE):
    seats = tuple(Seat(Person(n + 1, name)) for n, name in enumerate(names[: match.rules.players]))
    table = altered(table_for(match.rules), seats=seats, opener=seats[0].person, tenures=(), started_at=0)
    return TableState(table, "", match).snapshot({}, frozenset())


def seen(match, seat, names=PEOPLE, **changes):
    return text_of(private_view(PEN, replace(snapshot_of(match, names), **changes), Viewer(seat + 1)))


def news(match):
    return status.news(PEN, snapshot_of(match).table, match.view(None))


def played(preset, moves, deal=A_SUIT_EACH, until=lambda _: True):
    match = Match(PRESETS[preset], 0).deal(deal)
    for move in moves.split():
        match = match.play(move)
    while not until(match):
        match = match.play(match.legal[0])
    return match


def test_every_split_of_suits_takes_at_most_four_rows_with_a_row_to_a_suit_where_that_fits():
    for lengths in (one for one in product(range(14), repeat=4) if sum(one) in (13, 17)):
        cards = tuple(rank + suit for suit, n in zip(SUITS, lengths, strict=True) for rank in RANKS[:n])
        lines = layout(cards, "S", 4)
        assert sorted(chain(*lines)) == sorted(cards)
        assert len(lines) <= 4
        assert max(map(len, lines)) <= 5
        if max(lengths) <= 5:
            assert all(len({card[1] for card in line}) == 1 for line in lines)


@pytest.mark.parametrize("rules", [*PRESETS.values(), make_rules({"players": 2}), make_rules({"players": 3})])
def test_through_the_play_and_the_draw_no_line_or_row_comes_or_goes(rules):
    shapes = {Phase.PLAY: set(), Phase.DRAW: set()}
    for match in random_match(rules, 5, hands=1):
        if match.turn is not None and (phase := match.hands[-1].phase) in shapes:
            screen = private_view(PEN, snapshot_of(match), Viewer(1))
            rows = tuple(len(part["components"]) for part in walk(screen.parts) if part["type"] == 1)
            shapes[phase].add((text_of(screen).count("\n"), rows[:-1]))
    assert [len(one) for one in shapes.values()] == [1, rules.draws]


def test_the_task_trump_and_the_trick_with_its_best_card_come_last():
    assert seen(played("hokm", "trump:H AS 2H"), 2).replace("\u2002", " ").split("\n")[-4:] == [
        "### 🔔 Your turn: play any card",
        "Trump: **`♥` Hearts**",
        "`A♠` Partner  `2♥` **Sara** ⭐",
        "⏳ You  ▫️ Mina",
    ]


def test_the_last_trick_keeps_its_order_once_the_next_is_led_and_the_score_puts_us_first():
    text = seen(played("hokm", "trump:H AS 2H 3D 4C AH"), 3)
    assert "Last trick: `A♠` Ali\u2002`2♥` Partner ⭐\n-# `3♦` Reza\u2002`4♣` You" in text
    assert "Tricks: us **1**, them **0** · Points **0–0**" in text


def test_names_that_are_alike_when_cut_short_stay_long():
    text = seen(played("hokm", "trump:H"), 0, ("Ali", "Mohammad Reza", "Reza", "Mohammad Taha"))
    assert "Mohammad Reza" in text
    assert "Mohammad Taha" in text


@pytest.mark.parametrize(
    ("preset", "trump", "cards", "why"),
    [
        ("hokm", "H", "9S AS 2S 3D", None),
        ("hokm", "H", "9H AH 2H 3D", None),
        ("hokm", "H", "9S AD 2S 3S", "in the suit led"),
        ("hokm", "H", "9S AS 2H 3S", "with a trump"),
        ("hokm", "H", "9S 2H 3H AS", "by higher trump"),
        ("hokm", "naras", "9S AS 2S 3S", "as low cards win"),
        ("satat", "S", "9S AS 2H 3S", "with the wild card"),
        ("hidden-rung", "H", "9S 2H 2S 3S", "before the reveal"),
    ],
)
def test_a_trick_says_why_it_was_won_unless_that_is_plain(preset, trump, cards, why):
    plays = tuple(Play(seat, card, preset != "hidden-rung") for seat, card in enumerate(cards.split()))
    trick = Trick(plays, best_play(plays, trump, PRESETS[preset]).seat)
    assert explain.why_won(PEN, trick, trump, PRESETS[preset]) == why


@pytest.mark.parametrize("preset", ["double-sar", "be-ranga", "hidden-rung"])
def test_the_pile_is_promised_to_a_player_exactly_when_their_win_would_take_it(preset):
    for match in chain(*(random_match(PRESETS[preset], seed, hands=1) for seed in range(8))):
        tricks = match.hands[-1].tricks
        if len(match.hands[-1].trick) == 3:
            line = explain.pile(PEN, match.view(None), str)
        elif tricks and not match.hands[-1].trick and len(tricks) < 13:
            assert (f"to {tricks[-1].winner} with one more win" in line) == bool(tricks[-1].collected)


@pytest.mark.parametrize(
    ("chosen", "tricks", "kot", "why"),
    [
        ({}, (7, 3), False, None),
        ({}, (7, 0), True, None),
        ({"players": 3}, (5, 6, 6), False, "Two tied for the most, so the third wins"),
        ({"players": 3}, (7, 4, 4), False, "Nobody could catch up any more"),
        ({"preset": "troefcall"}, (1, 9), False, "Going on for all thirteen failed"),
        ({"bam": True}, (9, 1), True, "The first seven tricks still count"),
        ({"preset": "court-piece", "kot": "seven-hands"}, (7, 2), True, "The seventh hand won in a row"),
    ],
)
def test_an_outcome_that_is_not_plain_has_its_reason(chosen, tricks, kot, why):
    assert explain.why_ended(PEN, Outcome(0, "S", tricks, 0, 1, kot), make_rules(chosen)) == why


def test_a_draw_names_the_card_that_came_and_the_one_that_went():
    *_, match = (one for one in random_match(make_rules({"players": 2}), 1, hands=1) if one.step <= 6)
    (top, second, *_), seat = match.hands[-1].stock, match.turn
    for move, got, thrown in (("keep", top, second), ("skip", second, top)):
        line = f"You got {PEN.card(got)} and threw away {PEN.card(thrown)}.".replace("\ufe0e", "")
        assert line in seen(match.play(move), seat)
        assert "You got" not in seen(match.play(move), 1 - seat)


def test_hidden_rung_shows_a_back_to_the_caller_too_and_says_who_revealed():
    hands = [list(held) for held in A_SUIT_EACH.hands]
    hands[0][-1], hands[1][0] = "2H", "AS"
    hands[0][-2], hands[2][0] = "2D", "KS"
    match = played("hidden-rung", "hide:2S 2H AH 3D 3C KH 4D 4C 2D", Deal(tuple(map(tuple, hands))))
    assert "`??`(`2♦`) You" in seen(match, 0)
    assert "2♦" not in seen(match, 2)
    match = match.play("QH").play("reveal")
    assert "Trump revealed by Reza: `2♠`" in seen(match, 1)
    assert "Trump revealed by" in news(match)


def test_a_caller_with_no_cards_is_asked_to_reveal():
    match = played("hidden-rung", "hide:2S", until=lambda match: match.legal == ("reveal",))
    assert "Your turn: reveal your last card" in seen(match, 0)


def test_satat_says_why_cards_are_passed_and_a_redeal_keeps_the_sweeps_line():
    swept = Deal((A_SUIT_EACH.hands[1], A_SUIT_EACH.hands[0], *A_SUIT_EACH.hands[2:]))
    match = played("satat", "trump:H", swept, until=lambda match: "stop" in match.legal).play("stop")
    match = match.deal(swept).play("redeal").deal(swept)
    for text in (seen(match, 1), news(match)):
        assert "Sweep!" in text
        assert "no picture card" in text
    match = match.play("trump:S")
    assert "After a sweep, everyone passes a card.\n-# You lost: give Ali a trump" in seen(match, 1)


def test_a_claim_shows_its_cards_with_the_outcome():
    match = played("hokm", "trump:S", until=lambda match: match.needs_deal).deal(A_SUIT_EACH)
    text = seen(match, 1, claimed=Claimed(0, ("KS", "AS")))
    assert "They won the hand 7–0: **+2**\n🙌 Result made certain by Ali, with:\n`A♠` `K♠`" in text


def test_emoji_are_named_in_words():
    named = [NAMES[card] for card in ("AS", "TD", "H", "??")]
    assert named == ["ace_of_spades", "10_of_diamonds", "hearts", "face_down"]


@pytest.mark.parametrize(("trump", "seat", "lit"), [("S", 0, True), ("S", 2, False), ("H", 0, False)])
def test_the_rest_are_mine_is_lit_with_its_points_only_for_a_mover_who_can_prove_it(trump, seat, lit):
    screen = private_view(PEN, snapshot_of(played("hokm", f"trump:{trump}")), Viewer(seat + 1))
    labels = [one["label"] for one in screen.parts[-1]["components"] if one["custom_id"].endswith(":claim")]
    assert labels == ["The rest are mine \u2066+2\u2069"] * lit


@pytest.mark.parametrize("lines", [1, 2, 3, 5])
def test_no_hint_displaces_the_last_trick_the_pile_the_score_or_that_a_partner_has_gone(lines):
    snapshot = snapshot_of(played("double-sar", "trump:H AS 2H 3D 4C AH"))
    table = snapshot.table.with_seat(0, presence=Presence.LEFT).with_seat(1, missed="2H")
    text = text_of(private_view(PEN, replace(snapshot, table=table), Viewer(3, note="x" * 40 * lines)))
    for needed in (
        "`A♠` `2♥`⭐ `3♦` `4♣`",
        "Pile of 1",
        "Tricks: us",
        "Ali · has left",
        "Sara · ⏱ ran out of time",
    ):
        assert needed in text


def test_a_short_hint_takes_the_place_of_what_can_wait():
    snapshot = snapshot_of(played("hokm", "trump:H AS 2H 3D 4C AH"))
    with_hint, without = (
        text_of(private_view(PEN, snapshot, Viewer(3, note=note))) for note in ("x" * 80, None)
    )
    assert with_hint.count("\n") + 1 == without.count("\n")  # the hint wraps


def test_a_game_for_two_counts_the_discards_and_names_the_hakem():
    matches = [one for one in random_match(make_rules({"players": 2}), 1, hands=1) if one.step in (1, 3, 4)]
    hakem = matches[0].turn
    said = ["**3** cards left to discard", "**1** card left to discard", "You have made your discards"]
    for match, line in zip(matches, said, strict=True):
        assert f"Hakem: you\nYou have {line.removeprefix('You have ')}" in seen(match, hakem)
        assert f"Hakem: {PEOPLE[hakem]}\nYou have **2** cards left" in seen(match, 1 - hakem)


def test_cards_played_lists_what_has_gone_only_where_hints_are_allowed():
    snapshot = snapshot_of(played("hokm", "trump:H AS 2H TD 4C AH 3D"))
    viewer = Viewer(1, preferences=Preferences(cards_played=True))
    plain, hinted = (replace(snapshot, table=altered(snapshot.table, hints=on)) for on in (False, True))
    assert "Cards played" not in str(private_view(PEN, plain, viewer))
    listed = "**Cards played**\n-# `♠` A\n-# `♥` A 2\n-# `♦` 10 3\n-# `♣` 4\n"
    assert listed in text_of(private_view(PEN, hinted, viewer))


def test_a_card_that_will_play_itself_is_not_asked_for():
    match = next(
        one
        for one in random_match(PRESETS["hokm"], 1, hands=1)
        if len(one.legal) == 1 and one.hands[-1].tricks
    )
    for on, heading in ((False, "Your turn: follow"), (True, "Playing your only card")):
        viewer = Viewer(match.turn + 1, preferences=Preferences(auto_play=on))
        assert heading in text_of(private_view(PEN, snapshot_of(match), viewer))


def test_each_of_three_players_points_has_their_colour():
    match = next(iter(random_match(make_rules({"players": 3}), 1)))
    assert "Points **🟧0 🟣0 🔵0**" in seen(match, 1)


def test_a_call_that_is_limited_to_the_suits_held_says_so():
    said = ["one of their suits" in seen(played(preset, ""), 0) for preset in ("hokm", "hokm-13")]
    assert said == [False, True]


def test_equal_scores_for_a_hand_and_a_sweep_are_given_once():
    assert "Every hand scores 1, sweep or not." in text_of(rulebook.page(PEN, PRESETS["satat"], "how", str))
