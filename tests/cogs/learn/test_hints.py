"""Hints, asked for one at a time or left on."""

import asyncio
import re

import pytest

from bot.engine.cards import CARDS
from bot.hosting.computers import Computers
from bot.ui.kit.pen import card_label
from tests.cogs.club import INVISIBLE


@pytest.fixture
def asked(monkeypatch):
    """The step of each hint that was worked out."""
    steps, advise = [], Computers.advise

    async def counted(self, view, partner):
        steps.append(view.step)
        return await advise(self, view, partner)

    monkeypatch.setattr(Computers, "advise", counted)
    return steps


async def switch(player, state):
    await player.press(await player.press(player.view, "more"), f"option:hints_stay:{state}")


async def test_a_hint_comes_unasked_with_each_real_choice_and_is_worked_out_once(club, asked):
    (ali,) = await club.start(1)
    assert "💡" not in ali.view.text
    await switch(ali, "on")
    choices = []
    for _ in range(12):
        assert ("💡" in ali.view.text) == (len(ali.view.moves) > 1)
        choices += [club.step] * (len(ali.view.moves) > 1)
        await club.move()
    assert 0 < len(choices) < 12
    while len(ali.view.moves) == 1:
        await club.move()
    await ali.slash("hand")
    assert "💡" in ali.view.text
    await switch(ali, "off")
    assert "💡" not in ali.view.text
    await ali.press(ali.view, "hint")
    assert "💡" in ali.view.text
    assert asked == [*choices, club.step]


async def test_it_is_there_after_a_restart_and_never_where_hints_are_off(club, asked):
    (ali,) = await club.start(1)
    await switch(ali, "on")
    await club.restart()
    assert "💡" in ali.view.text
    assert len(asked) == 2
    await ali.slash("leave")
    await club.start([ali, club.join("Sara")], players=2)
    await club.move(6)
    assert len(asked) == 2


async def test_a_slow_hint_holds_no_view_back_and_is_dropped_once_its_turn_is_over(club, monkeypatch):
    waiting, advise = [], Computers.advise

    async def slow(self, view, partner):
        waiting.append(view.step)
        await asyncio.sleep(30 if len(waiting) == 1 else 90)
        return await advise(self, view, partner)

    (ali,) = await club.start(1, players=2, clock="off")
    monkeypatch.setattr(Computers, "advise", slow)
    await switch(ali, "on")
    await club.move()
    assert ali.view.moves
    await club.wait(40)
    assert "💡" not in ali.view.text
    await club.wait(60)
    assert "💡" in ali.view.text


@pytest.mark.parametrize("stays", [False, True])
async def test_a_hint_follows_a_change_of_language_and_of_how_cards_are_written(club, asked, stays):
    (ali,) = await club.start(1)
    await (switch(ali, "on") if stays else ali.press(ali.view, "hint"))

    def hint():
        return next(line for line in ali.view.text.splitlines() if "💡" in line)

    assert re.search("[a-z]", hint())
    await ali.slash("language", language="fa")
    assert not re.search("[a-z]", hint())
    assert "`" in hint()
    await ali.press(ali.view, "option:card_words:on")
    assert "`" not in hint()
    assert len(asked) == 1


async def test_a_hint_names_a_legal_move_and_goes_with_the_turn(club):
    (ali,) = await club.start(1)
    assert "Hints are on" in club.table.text
    while not set(ali.view.moves) <= CARDS:
        await club.move()
    await ali.press(ali.view, "hint")
    hinted = re.search(r"💡 `(.+?)` · \w", ali.view.text)[1]
    assert hinted in {INVISIBLE.sub("", card_label(card)) for card in ali.view.moves}
    await club.move()
    assert "💡" not in ali.view.text


async def test_among_people_hints_are_a_lobby_option(club):
    await club.start(2)
    mover = club.mover
    assert "hint" not in mover.view.actions
    assert "Hints are off" in (await mover.send(mover.view, f"hokm:{club.live.table.id}:0:hint")).text
    others = await club.start([club.join("Reza"), club.join("Mina")], hints=True)
    assert "Hints are on" in club.table.text
    assert any("hint" in player.view.actions for player in others)
