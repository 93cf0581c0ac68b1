"""The review of a match, the second try at a mistake, and puzzles."""

import asyncio
import json
import re
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import func, select

from bot.ai import Level, Partner, warming
from bot.ai.grading import Decision
from bot.ai.search.imagine import imagine
from bot.ai.search.playout import finish
from bot.ai.search.policy import rate
from bot.cogs.learn.pages import position, review
from bot.cogs.learn.pages import puzzle as puzzle_pages
from bot.engine.terms import Phase
from bot.hosting import puzzles
from bot.hosting.computers import Computers
from bot.hosting.puzzles import Puzzle
from bot.hosting.reviews import Review
from bot.hosting.reviews import positions as positions_of
from bot.locales.voice import voice
from bot.storage import schema
from bot.table.model import Person, Tenure
from bot.table.snapshot import Snapshot
from bot.ui.kit.pen import Pen
from bot.ui.table.hand.played import by_suit
from tests.ai.examiner import examine_by_normal
from tests.ai.positions import GAMES, positions, staged, to_move
from tests.cogs.club import is_move, open_club, walk
from tests.cogs.duplicate.test_playing import play_board
from tests.cogs.learn.test_teaching_pages import PEN, text_of
from tests.loopback.secrecy import cards_in
from tests.ui.test_screens import table_for

DAY = 24 * 3600


@pytest.fixture
def examined(monkeypatch):
    return examine_by_normal(monkeypatch)


@pytest.fixture
def searching(club, examined):
    return club


@pytest.fixture
async def half_reviewed(searching, monkeypatch):
    """Ali, and the progress of a review that takes a second a decision."""
    study = Computers.study

    async def slowly(self, work):
        await asyncio.sleep(1)
        return await study(self, work)

    monkeypatch.setattr(Computers, "study", slowly)
    monkeypatch.setattr("bot.client.DRAIN_SECONDS", 0)
    (ali,) = await searching.start(1, target=1, level="normal")
    return ali, await ali.press(await searching.finish(), "review")


async def reviewed(club, players=None, **options):
    """Ali plays a match at random, and reviews it. Returns him, the review's message, and what was stored."""
    (ali,) = await club.start(players or 1, **{"target": 1, "level": "normal"} | options)
    table = club.live.table.id
    page = await ali.press(await club.finish(), "review")
    await club.wait(30)
    return ali, page, await club.bot.router.app.archive.reviews.find(ali.id, table)


def lit(message):
    return [one["custom_id"] for one in message.buttons if not one.get("disabled")]


async def tap(player, message, decision, move):
    place = sorted(decision.chances).index(move)
    return await player.send(message, next(one for one in lit(message) if one.endswith(f":{place}")))


async def rows_in(club, table):
    return await club.bot.database.read(lambda one: one.scalar(select(func.count()).select_from(table)))


async def test_the_review_gives_the_accuracy_the_best_and_the_worst_and_is_made_once(searching, monkeypatch):
    ali, page, stored = await reviewed(searching)
    assert page.stored.is_ephemeral
    assert f"Accuracy {stored.accuracy}%" in page.text
    assert re.search(r"Best decision.*💡.*Worst decision.*You chose.*Another move", page.text, re.DOTALL)
    assert page.labels[-1] == "Rematch"
    stranger = await searching.join("Stranger").press(searching.results[-1], "review")
    assert "Only this match's players" in stranger.text
    await searching.restart()
    monkeypatch.setattr(Computers, "study", None)
    assert (await ali.press(searching.results[-1], "review")).text == page.text


async def test_the_history_leads_to_the_review_of_ones_own_finished_match(club, examined):
    (ali,) = await club.start(1, target=2, level="normal")
    number, result = club.live.table.id, await club.finish()
    assert "Review my play" not in (await club.join("Stranger").press(result, "Replay")).labels
    await club.restart()
    past = await ali.slash("history", table=str(number))
    page = await ali.press(past, "Review my play")
    await club.wait(30)
    assert "Accuracy" in page.text
    assert "All matches" in past.labels


async def test_the_history_offers_a_review_wherever_the_result_does(club):
    ali, _ = await club.start(2)
    number = str(club.live.table.id)
    assert "Review my play" not in (await ali.slash("history", table=number)).labels
    await ali.press(await ali.slash("end"), "concede")
    assert "Review my play" in club.results[-1].labels
    assert "Review my play" in (await ali.slash("history", table=number)).labels


async def test_the_review_of_a_cancelled_match_offers_no_rematch(club, examined):
    (ali,) = await club.start(1, target=7)
    live = club.live
    while not live.state.match.outcomes:
        await club.move()
    await ali.press(await ali.slash("end"), "cancel")
    page = await ali.press(await ali.slash("history", table=str(live.table.id)), "Review my play")
    await club.wait(30)
    assert "judged" in page.text
    assert "Rematch" not in page.labels


async def test_the_history_offers_a_boards_review_once_it_closes_and_no_tournament(club, examined):
    ali = club.join("Ali")
    view = await ali.slash("daily")
    number = view.actions["more"].split(":")[1]
    await club.wait(600)
    await play_board(ali, view)
    assert "Review my play" not in (await ali.slash("history", table=number)).labels
    await club.wait(2 * DAY)
    page = await ali.press(await ali.slash("history", table=number), "Review my play")
    await club.wait(30)
    assert "judged" in page.text
    assert not {"My next table", "Tournament"} & {*page.labels}


async def test_a_review_that_a_restart_cut_short_begins_again_in_its_own_message(club, half_reviewed):
    ali, page = half_reviewed
    assert "still being made" in (await ali.press(page, "Refresh")).text
    await club.restart()
    await club.wait(60)
    assert "Reviewing your play" in page.text
    assert await ali.press(page, "Refresh") is None
    await club.wait(60)
    assert "Accuracy" in page.text


async def test_a_player_who_is_forgotten_during_their_review_gets_none(club, half_reviewed):
    ali, _ = half_reviewed
    await ali.press(await ali.slash("forget"), ali.last.labels[0])
    await club.wait(60)
    assert "Only this match's players" in ali.last.text
    assert await rows_in(club, schema.reviews) == 0


async def test_a_match_is_reviewed_without_numba_and_its_progress_is_shown(sqlite_url, monkeypatch):
    for kernel in (imagine, finish, rate):
        monkeypatch.setattr(kernel, "compiled", None)
    monkeypatch.setattr("bot.hosting.reviews.MOST_DECISIONS", 3)
    shown, progress = [], review.progress
    monkeypatch.setattr(review, "progress", lambda *given: shown.append(given[2:]) or progress(*given))
    async with open_club(sqlite_url, hokm_search=False) as club:
        _, page, stored = await reviewed(club)
    assert (shown, stored.judged) == ([(0, 3), (1, 3), (2, 3)], 3)
    assert "3 decisions judged" in page.text


@pytest.mark.parametrize(
    ("people", "level", "partner"),
    [(1, "easy", Partner.DEAF), (1, "normal", Partner.SIGNALLING), (4, "easy", Partner.PERSON)],
)
async def test_a_review_and_its_puzzles_go_by_the_real_partner(club, examined, people, level, partner):
    ali, *_ = await club.start(people, target=2, level=level)
    live, reviews = club.live, club.bot.router.app.archive.reviews
    await ali.press(await club.finish(), "review")
    await club.wait(30)
    assert {seat.signals for seat in examined} == {partner is not Partner.DEAF}
    mistakes = (await reviews.find(ali.id, live.table.id)).mistakes
    assert {one.partner for one in await positions_of(live.state, ali.id, mistakes)} == {partner}
    assert (await reviews.puzzle(ali.id, live.table.id, mistakes[0].step)).partner is partner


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


async def test_each_mistake_can_be_tried_again_and_only_then_gives_its_answer(searching):
    ali, page, stored = await reviewed(searching)
    assert len(stored.mistakes) > 2
    for number, mistake in enumerate(stored.mistakes, 1):
        await ali.press(page, f"review:{number}")
        assert f"Mistake {number} of {len(stored.mistakes)}" in page.text
        assert not page.moves
        assert "%" not in page.text
        assert sum(one.startswith("retry") for one in page.actions) == len(mistake.chances) + 1
        if number == 1:
            await searching.restart()
            await tap(ali, page, mistake, mistake.best)
        elif number == 2:
            await tap(ali, page, mistake, mistake.other)
        else:
            await ali.press(page, "Show the answer")
        assert {1: "Right!", 2: "Better was"}.get(number, "Best is") in page.text
        assert f"{mistake.chances[mistake.best]}%" in page.text
        assert "💡" in page.text
    assert "Next mistake" not in page.labels
    stem = page.actions["review:0"].removesuffix("review:0")
    for forged in ("retry:0:0", "retry:999:0", "retry:1:99", "retry:1:-1", "retry:1", "retry:1:AS"):
        assert "no longer works" in (await ali.send(page, stem + forged)).text
    await ali.press(page, "Summary")
    assert "Accuracy" in page.text


async def test_a_review_that_runs_out_of_time_keeps_the_latest_decisions_and_says_so(searching, monkeypatch):
    monkeypatch.setattr("bot.hosting.reviews.time", SimpleNamespace(monotonic=count(step=120).__next__))
    _, page, stored = await reviewed(searching, target=2)
    assert stored.judged + stored.unjudged == 5
    assert f"this long match ({stored.earlier})" in page.text


def test_a_review_that_an_earlier_release_stored_can_be_read():
    frozen = json.loads((Path(__file__).parents[2] / "storage/frozen/0012.json").read_text("utf-8"))
    (row,) = frozen["rows"]["reviews"]
    stored = Review.from_json(row["findings"])
    assert stored.accuracy == row["accuracy"]
    assert all(one.best in one.right for one in (stored.best, *stored.mistakes))


async def test_the_profile_shows_the_trend_and_a_void_match_leaves_it(searching):
    ali, _, first = await reviewed(searching, target=1)
    await searching.wait(60)
    _, _, second = await reviewed(searching, [ali], target=1)
    table = searching.results[-1].actions["review"].split(":")[1]
    profile, change = await ali.slash("stats", player=ali.member), second.accuracy - first.accuracy
    arrow = f" {'▲' if change > 0 else '▼'}{abs(change)}" if change else ""
    assert f"Accuracy {second.accuracy}%**{arrow}\n" in profile.text
    assert f"oldest first: {first.accuracy}, {second.accuracy}" in profile.text
    await searching.moderator().slash("void", table=table)
    assert f"oldest first: {first.accuracy}\n" in (await ali.slash("stats", player=ali.member)).text


async def test_own_mistakes_come_first_until_they_are_solved_and_are_nobody_elses(searching):
    ali, _, stored = await reviewed(searching, target=2)
    own = sorted((one for one in stored.mistakes if one.is_puzzle), key=lambda one: one.step)
    assert len(own) > 1
    asked = await ali.slash("puzzle")
    assert "one of your matches" in asked.text
    assert "no longer works" in (await searching.join("Sara").send(searching.table, lit(asked)[0])).text
    await searching.restart()
    await tap(ali, asked, own[0], own[0].other)
    assert re.search("Better was.*💡.*comes back tomorrow", asked.text, re.DOTALL)
    assert "No rule of thumb" not in asked.text
    for mistake in own[1:]:
        await ali.press(asked, "Next puzzle")
        await tap(ali, asked, mistake, mistake.best)
        assert "Right!" in asked.text
    await ali.press(asked, "Next puzzle")
    assert "between computers" in asked.text
    await searching.wait(DAY + 1)
    assert f":{own[0].step}:" in lit(await ali.slash("puzzle"))[0]
    assert await rows_in(searching, schema.puzzles) == 1
    await ali.press(await ali.slash("forget"), (ali.last.labels[0]))
    assert [await rows_in(searching, table) for table in (schema.reviews, schema.puzzles)] == [0, 0]


async def test_a_board_gives_no_puzzle_even_if_it_is_reviewed(searching, monkeypatch):
    monkeypatch.setattr(Computers, "best_level", Level.NORMAL)  # or `expert` would play every board
    reviews, sara = searching.bot.router.app.archive.reviews, searching.join("Sara")
    view = await sara.slash("daily")
    table = searching.live.table.id
    while view.moves:
        await sara.press(view, view.moves[0])
        await searching.wait(5)
    await sara.send(view, f"hokm:{table}:0:review")
    await searching.wait(30)
    stored = await reviews.find(sara.id, table)
    mistake = Decision(0, "AS", "2S", {"AS": 9, "2S": 1}, ["AS"], True)
    state = (await searching.bot.host.find(table)).state
    await reviews.keep(sara.id, state.table, stored._replace(mistakes=[mistake]), 0)
    assert await rows_in(searching, schema.puzzles) == 0
    assert "between computers" in (await sara.slash("puzzle")).text
    assert "no longer works" in (await sara.send(view, f"puzzle:own:{table}:0:show")).text


async def test_a_computers_puzzle_needs_no_search_and_outlives_a_restart(club):
    sara = club.join("Sara")
    asked = await sara.slash("puzzle")
    _, _, preset, deal, step, _ = lit(asked)[0].split(":")
    key = puzzles.Key(preset, int(deal), int(step))
    view, _, decision = puzzles.find(key)
    assert (asked.stored.is_ephemeral, preset, len(lit(asked))) == (True, "hokm", len(view.legal) + 1)
    assert not any(is_move(one.rpartition(":")[2]) for one in lit(asked))
    await club.restart()
    await tap(sara, asked, decision, decision.best)
    assert "Right!" in asked.text
    await sara.press(asked, "Next puzzle")
    assert lit(asked)[0].startswith("puzzle:set:{}:{}:{}:".format(*puzzles.after(key)))
    for forged in (f"set:hokm:{deal}:999:0", f"set:hokm:{deal}:{step}:77", "set:", "own:1:2:0", "next:x"):
        assert "no longer works" in (await sara.send(asked, f"puzzle:{forged}")).text


async def test_a_host_that_cannot_review_says_so_and_points_to_the_puzzles(club):
    (ali,) = await club.start(1, target=1)
    assert re.search("not running here.*/hokm puzzle", (await ali.press(await club.finish(), "review")).text)


@pytest.mark.parametrize("numpy", [True, False])
async def test_no_screen_offers_a_review_on_a_host_without_numpy(club, monkeypatch, numpy):
    monkeypatch.setattr(warming, "_load_numpy", lambda: numpy)
    (ali,) = await club.start(1, target=1, level="normal")
    view, result = ali.view, await club.finish()
    await ali.press(puzzle := await ali.slash("puzzle"), "Show the answer")
    offered = ["review" in result.actions, "review" in view.actions, "Review my play" in puzzle.text]
    assert offered == [numpy] * 3


async def test_a_puzzle_is_of_the_game_that_they_last_played(club):
    (ali,) = await club.start(1, preset="double-sar")
    assert "Double Sar" in (await ali.slash("puzzle")).text


def test_next_goes_through_all_of_a_games_puzzles():
    of_hokm = [key for key in puzzles.lines() if key.preset == "hokm"]
    assert sorted(map(puzzles.after, of_hokm)) == sorted(of_hokm)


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
