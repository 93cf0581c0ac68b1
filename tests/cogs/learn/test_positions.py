"""What a retry, a puzzle and a review's summary say of a position."""

import re
from dataclasses import replace

import pytest

from bot.ai import Partner
from bot.ai.grading import Decision
from bot.cogs.learn.pages import position, review
from bot.cogs.learn.pages import puzzle as puzzle_pages
from bot.engine.terms import Phase
from bot.hosting.puzzles import Puzzle
from bot.hosting.reviews import Review
from bot.locales.voice import voice
from bot.table.model import Person, Tenure
from bot.table.snapshot import Snapshot
from bot.ui.kit.pen import Pen
from bot.ui.table.hand.played import by_suit
from tests.ai.positions import GAMES, positions, staged, to_move
from tests.cogs.club import walk
from tests.cogs.learn.test_teaching_pages import PEN, text_of
from tests.loopback.secrecy import cards_in
from tests.ui.test_screens import table_for


@pytest.mark.parametrize(
    ("partner", "said"),
    [
        (Partner.SIGNALLING, "Your partner led `♥`: return their suit."),
        (Partner.PERSON, "By convention, you return it."),
        (Partner.DEAF, "No rule of thumb"),
    ],
)
def test_a_retry_and_a_puzzle_say_of_the_partner_only_what_is_so(partner, said):
    match = staged(["2H 3C 4C 5C", "3H", "AH 5H 9H 5D 9D", "4H"], "trump:S 2H 3H AH 4H")
    view = to_move(match)
    decision = Decision(view.step, "9H", "9D", {"9H": 60, "9D": 40}, ["9H"], True)
    assert said in text_of(puzzle_pages.answer(PEN, Puzzle(view, partner, decision), 1, "9D"))
    assert said in mistake_in(match, "9D", "9H", partner)


@pytest.mark.parametrize("game", GAMES)
def test_any_position_fits_a_message_and_shows_no_card_that_its_seat_could_not_see(game):
    for view in map(to_move, list(positions(game, 2))[::3]):
        moves = [move for move in view.legal if move != "redeal"]
        decision = Decision(view.step, moves[0], moves[-1], dict.fromkeys(moves, 50), moves[:1], True)
        puzzle = Puzzle(view, Partner.PERSON, decision)
        plays = [*view.trick, *(play for trick in view.tricks for play in trick.plays)]
        known = {*view.hand, *(play.card for play in plays), view.hidden, view.shown, view.offered}
        known |= {*view.discards, *view.passed, *view.received}
        for pen in (PEN, Pen(voice("fa"), spelled=True)):
            asked = puzzle_pages.question(pen, puzzle, 1)
            parts = list(walk(asked.parts))
            buttons = [part for part in parts if part["type"] == 2]
            assert len(parts) <= 40
            assert len({one["custom_id"] for one in buttons}) == len(buttons)
            taps = [one["custom_id"].rpartition(":")[2] for one in buttons if not one["disabled"]]
            assert {position.chosen(puzzle, one) for one in taps} == {*moves, None}
            for screen in (asked, puzzle_pages.answer(pen, puzzle, 1, moves[-1])):
                assert cards_in(str(screen.parts)) <= known


def asked_of(view):
    moves = view.legal
    decision = Decision(view.step, moves[0], moves[-1], dict.fromkeys(moves, 50), moves[:1], True)
    return text_of(puzzle_pages.question(PEN, Puzzle(view, Partner.PERSON, decision), 1))


@pytest.mark.parametrize(
    ("game", "phase", "told"),
    [
        ("two", Phase.DISCARD, r"\*\*3\*\* cards left to discard"),
        ("two", Phase.DRAW, "take the next unseen.*42 cards left to draw"),
        ("two", Phase.PLAY, r"You got .* and threw away.*Cards played\*\*\n-# `♠` \w"),
        ("hidden-rung", Phase.HIDE, "Its suit is trump"),
        ("satat", Phase.PASS, "You (won|lost): give Opponent"),
    ],
)
def test_a_position_has_what_the_table_told_its_player_at_that_step(game, phase, told):
    view = next(view for view in map(to_move, positions(game, 8)) if view.phase is phase)
    assert re.search(told, asked_of(view), re.DOTALL)


def test_a_position_at_seven_tricks_has_what_is_at_stake():
    suits = [" ".join(rank + suit for rank in "AKQJT98765432") for suit in "SHDC"]
    moves = " ".join(rank + suit for rank in "AKQJT98" for suit in "SHDC")
    view = to_move(staged(suits, f"trump:S {moves}", preset="troefcall"))
    assert "Stop for 5 now, or go on for 15" in asked_of(view)


def test_a_review_counts_only_what_it_judged_and_names_the_rest():
    table = Snapshot(table_for(next(positions("two", 1)).rules))
    text = text_of(review.summary(PEN, table, Review(90, 6, 12, 3, None, []), None, None))
    assert "6 decisions judged" in text
    assert "positions that the computer cannot play out (12)" in text
    assert "this long match (3)" in text
    assert "No clear mistakes" in text
    nothing = review.summary(PEN, table, Review(None, 0, 12, 0, None, []), None, None)
    assert text_of(nothing).startswith("### Nothing to judge\n-# Not judged")


def test_a_worst_decision_in_a_lost_hand_says_that_the_kot_was_at_stake():
    match = staged(["AH KH", "2H 3H QH", "6H", "7H"], "trump:S AH")
    mistake = Decision(match.step, "2H", "QH", {"2H": 0, "QH": 0}, ["2H"], False)
    worst, table = Puzzle(to_move(match), Partner.PERSON, mistake), Snapshot(table_for(match.rules))
    text = text_of(review.summary(PEN, table, Review(90, 6, 0, 0, None, [mistake]), None, worst))
    assert "0% to win the hand\nAnother move had a better chance to make or stop a kot." in text


def mistake_in(match, played, better, partner=Partner.PERSON):
    names, view = ("Ali", "Sara", "Reza", "Mina")[: match.rules.players], to_move(match)
    tenures = tuple(Tenure(Person(seat + 1, name), seat) for seat, name in enumerate(names))
    table = Snapshot(replace(table_for(match.rules), tenures=tenures))
    decision = Decision(view.step, better, played, {played: 40, better: 60}, [better], False)
    return text_of(review.answer(PEN, table, Puzzle(view, partner, decision), 1, 1, played))


def test_a_mistake_has_its_reason_the_pile_at_stake_and_whose_tricks_are_whose():
    hands = ["AH KH QH 9H", "2H 3H 4H 5H", "6H 7H 8H 2D 2C 3C 4C 5C 6C 7C 8C 9C TC", "TH JH 3D 4D"]
    moves = "trump:S AH 2H 6H TH KH 3H 7H JH QH 4H 8H 3D 9H"
    text = mistake_in(staged(hands, moves, preset="double-sar"), "5H", "5H")
    assert "Tricks: your team 0, theirs 2" in text
    assert "Pile of 1: to Ali with one more win" in text
    three = staged(["AH KH", "2H 3H QH", "6H"], "trump:S AH 2H 6H KH", players=3)
    text = mistake_in(three, "QH", "3H")
    assert "Tricks: you 0, Ali 1, Reza 0" in text
    assert "save your `Q♥`" in text
    assert "pile" not in text


def test_a_position_has_the_score_with_the_readers_points_first():
    view = to_move(staged(["AH", "", "", ""], "trump:S AH"))
    assert position.score(PEN, view) is None
    assert "5–\u20602" in position.score(PEN, view._replace(score=(2, 5)))


def test_the_cards_played_run_one_way_in_persian():
    view = to_move(staged(["9H", "8H", "7H", "6H"], "trump:S 9H 8H 7H 6H"))
    assert "\u20669 8 7 6\u2069" in "".join(by_suit(Pen(voice("fa")), view))
