"""A trick that is seen taken, a kot that both sides see coming, and a hand's end."""

from itertools import chain, pairwise
from random import Random

import pytest

from bot.engine.presets import PRESETS, make_rules
from bot.engine.terms import Deal, Phase
from bot.ui.table import moments, public
from tests.games import random_deal, random_match
from tests.ui.table.test_heading import A_SUIT_EACH, PEN, news, played, seen, snapshot_of
from tests.ui.test_screens import text_of

EVERY_GAME = [*PRESETS.values(), make_rules({"players": 2}), make_rules({"players": 3})]


def dealt(*swaps):
    """A suit each, but for these pairs of cards."""
    other = {one: two for pair in map(str.split, swaps) for one, two in (pair, pair[::-1])}
    return Deal(tuple(tuple(other.get(card, card) for card in hand) for hand in A_SUIT_EACH.hands))


def at_table(match):
    return text_of(public.table_screen(PEN, snapshot_of(match)))


def after_tricks(count, preset="hokm", call="trump:S"):
    return played(preset, call, until=lambda match: len(match.hands[-1].tricks) == count)


def test_a_finished_trick_stays_where_it_was_played_under_who_took_it():
    three, four = (seen(played("hokm", f"trump:H AS 2H 3D {last}"), 0).split("\n") for last in ("", "4C"))
    assert four[-4:-2] == ["### Sara trumps!", three[-3]]
    assert four[-2:] == [three[-2], three[-1].replace("⏳", "`4♣`")]


@pytest.mark.parametrize(
    ("preset", "moves", "deal", "winner", "theirs", "others"),
    [
        ("hokm", "trump:S AS 2H 3D 4C", dealt(), 0, "You take it", "Ali takes it"),
        ("hokm", "trump:C AS 2H 3D 4C", dealt(), 3, "You trump!", "Mina trumps!"),
        ("hokm", "trump:H AS 2H 3D AH", dealt("AH AC"), 3, "You overtrump!", "Mina overtrumps!"),
        ("hokm", "trump:H AS AH 3D 2H", dealt("2H 2C"), 1, "You trump!", "Sara trumps!"),
        ("double-sar", "trump:S AS 2H 3D 4C", dealt(), 0, "You win it", "Ali wins it"),
    ],
)
def test_the_heading_says_how_and_the_winner_may_lead_at_once(preset, moves, deal, winner, theirs, others):
    match = played(preset, moves, deal)
    assert f"### 🔔 {theirs} · Your turn" in seen(match, winner)
    assert f"### {others}" in seen(match, (winner + 1) % 4)
    assert f"### {others}" in at_table(match)


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_a_tricks_last_card_leaves_the_whole_trick_in_ordinary_type_even_if_it_ends_the_hand(rules):
    checked = 0
    for before, match in pairwise(random_match(rules, 2, hands=2)):
        if (
            len(before.hands[-1].trick if before.hands else ()) == rules.players - 1
            and not match.hands[-1].trick
        ):
            if match.winner is not None:
                break
            plays = match.hands[-1].tricks[-1].plays
            shown = match.deal(random_deal(rules, Random(1))) if match.needs_deal else match
            for text in (seen(shown, plays[-1].seat), at_table(shown)):
                large = "\n".join(line for line in text.split("\n") if not line.startswith("-#"))
                cards = [PEN.card(play.card).replace("\ufe0e", "") for play in plays if not play.face_down]
                assert all(card in large for card in cards)
            checked += 1
    assert checked >= 7


def test_both_sides_and_the_room_are_told_while_a_kot_is_on():
    assert "Kot" not in seen(after_tricks(3), 0)
    match = after_tricks(4)
    assert "\n🔥 **Kot is on: 3 more tricks**" in seen(match, 2)
    assert "\n🚨 **Kot looms: take one trick!**" in seen(match, 1)
    assert "🔥🔵 **Kot is on: 3 more tricks**" in news(match)
    assert "**Hakem koti is on: 1 more trick**" in seen(after_tricks(6, call="trump:H"), 1)


def test_play_past_seven_tricks_says_why():
    match = played("double-sar", "trump:S", until=lambda match: match.hands[-1].taken[0] == 8)
    assert "Court is on: 5 more tricks" in seen(match, 0)
    assert "Court looms: take a pile!" in seen(match, 1)


def test_an_escape_is_marked_until_the_next_trick_is_over():
    rounds = [f"{rank}S {rank}H {rank}D {rank}C" for rank in "456"]
    match = played("hokm", " ".join(["trump:S 3S 2S 3D 3C", *rounds, "2H AH 7D 7C"]), dealt("2S 2H"))
    assert "😅 **Kot escaped!**" in seen(match, 1)
    assert "😅 **No kot this time**" in seen(match, 0)
    while len(match.hands[-1].tricks) < 6:
        assert "escaped" in news(match)
        match = match.play(match.legal[0])
    assert "escaped" not in seen(match, 1)


@pytest.mark.parametrize("rules", EVERY_GAME)
def test_a_kot_never_comes_unannounced_and_is_never_announced_once_it_cannot_come(rules):
    for before, match in pairwise(chain(*(random_match(rules, seed, hands=2) for seed in range(6)))):
        ended, view = match.hands[-1].outcome, before.view(None)
        if ended and ended.kot and view.phase is Phase.PLAY and not rules.pile:
            assert "🔥" in moments.kot_line(PEN, view)
        if sum(map(bool, view.taken)) > 1:
            assert "🔥" not in (moments.kot_line(PEN, view) or "")


def test_a_hands_end_is_the_heading_until_the_next_hands_first_card():
    match = after_tricks(7, call="trump:H").deal(A_SUIT_EACH)
    heading = "## 💥 **Hakem koti!**\n### We won the hand 7–0: **+3**\n"
    text = seen(match, 1)
    assert heading in text
    assert "Points **3–0**" in text
    assert "👑 The crown passes to you\n**🔔 Your turn: call trump**" in text
    assert "Tricks: us **0**" not in text
    assert "### Sara & Mina won the hand 7–0: **+3**\n👑 The crown passes to Sara" in at_table(match)
    match = match.play("trump:H")
    assert "### 🔔 Your turn: lead a card" in seen(match, 1)
    assert heading in seen(match, 3)
    assert "Trump: **`♥` Hearts**" in seen(match, 3)
    assert "-# 💥 **Hakem koti!** We won the hand 7–0: **+3**" in seen(match.play("AH"), 3)


def test_a_hakem_who_wins_keeps_the_crown():
    assert "👑 The crown stays with Ali" in seen(after_tricks(7).deal(A_SUIT_EACH), 2)


def test_the_hands_end_says_that_the_last_trick_took_the_pile():
    ends = (list(random_match(PRESETS["double-sar"], seed, hands=1))[-1] for seed in range(50))
    match = next(
        one for one in ends if len(one.hands[-1].tricks) == 13 and one.hands[-1].tricks[-1].collected > 1
    )
    line = f"The last trick took the pile of {match.hands[-1].tricks[-1].collected}"
    assert line in seen(match.deal(A_SUIT_EACH), 0)
    assert line in at_table(match.deal(A_SUIT_EACH))
