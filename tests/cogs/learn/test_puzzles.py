"""`/hokm puzzle`: a player's own mistakes, and those that come with the bot."""

import re

from bot.ai import Level
from bot.ai.grading import Decision
from bot.hosting import puzzles
from bot.hosting.computers import Computers
from bot.storage import schema
from tests.cogs.club import is_move
from tests.cogs.learn.test_review import DAY, lit, reviewed, rows_in, tap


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


async def test_a_puzzle_is_of_the_game_that_they_last_played(club):
    (ali,) = await club.start(1, preset="double-sar")
    assert "Double Sar" in (await ali.slash("puzzle")).text


def test_next_goes_through_all_of_a_games_puzzles():
    of_hokm = [key for key in puzzles.lines() if key.preset == "hokm"]
    assert sorted(map(puzzles.after, of_hokm)) == sorted(of_hokm)
