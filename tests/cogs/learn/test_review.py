"""The review of a match, and the second try at a mistake."""

import asyncio
import json
import re
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import func, select

from bot.ai import Partner, warming
from bot.ai.search.imagine import imagine
from bot.ai.search.playout import finish
from bot.ai.search.policy import rate
from bot.cogs.learn.pages import review
from bot.hosting.computers import Computers
from bot.hosting.reviews import Review
from bot.hosting.reviews import positions as positions_of
from bot.storage import schema
from tests.cogs.club import open_club
from tests.cogs.duplicate.test_playing import play_board

DAY = 24 * 3600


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
