"""A second tap that was meant for one screen never acts on the next."""

from copy import deepcopy
from types import SimpleNamespace

import pytest

from bot.routing import double_taps
from tests.cogs.club import open_club


@pytest.fixture
async def club(tmp_path, monkeypatch):
    monkeypatch.setattr(double_taps, "TOO_SOON", 5)  # real time passes too, on a busy machine
    async with open_club(f"sqlite:///{tmp_path}/hokm.db", hokm_pace=1) as club:
        yield club


async def started(club):
    players = await club.lobby()
    await club.wait(6)
    await players[0].press(club.table, "start")
    await club.wait(6)
    return club.mover


async def test_a_double_tap_on_the_trump_call_leads_no_card(club):
    hakem = await started(club)
    await hakem.press(hakem.view, hakem.view.moves[0])
    for card in hakem.view.moves:
        assert await hakem.press(hakem.view, card) is None
    assert club.step == 1
    await club.wait(6)
    await hakem.press(hakem.view, card)
    assert club.step == 2


async def test_a_card_tapped_twice_is_played_once_without_a_complaint(club):
    hakem = await started(club)
    await club.move()
    await club.wait(6)
    card = hakem.view.actions[hakem.view.moves[0]]
    assert [await hakem.send(hakem.view, card) for _ in range(2)] == [None, None]
    assert club.step == 2


async def test_a_quick_tap_on_a_card_that_has_not_moved_counts(club):
    await club.lobby(2, players=2)
    await club.wait(6)
    await club.people[0].press(club.table, "start")
    await club.wait(6)
    await club.move()
    await club.wait(6)
    await club.move(3)  # the hakem's discards
    assert club.step == 4


async def test_a_second_tap_does_not_land_on_the_message_that_the_first_brought(club):
    player = await started(club)
    more = await player.press(player.view, "more")
    await player.press(more, "option:auto_play:on")
    assert "option:auto_play:on" in more.actions
    await club.wait(6)
    await player.press(more, "option:auto_play:on")
    assert "option:auto_play:off" in more.actions


async def test_with_two_taps_the_first_only_picks_and_another_card_may_be_picked_instead(club):
    player = await started(club)
    await club.move()
    for action in ("more", "option:two_taps:on", "more:close"):
        await club.wait(6)
        await player.press(player.last, action)
    await club.wait(6)
    first, second, *_ = player.view.moves
    for card in (first, second):
        await player.press(player.view, card)
        picked = [one["custom_id"] for one in player.view.buttons if one["style"] == 3]
        assert (club.step, picked) == (1, [player.view.actions[card]])
        assert "again" in player.view.text
    await player.press(player.view, second)
    assert [play.card for play in club.live.snapshot.view(None).trick] == [second]


async def test_a_never_mind_that_is_too_late_does_not_say_that_nothing_changed(club):
    ali = club.join("Ali")
    question = await ali.slash("forget")
    late = SimpleNamespace(stored=deepcopy(question.stored))  # as their phone still shows it
    await ali.press(question, "Forget me")
    await ali.send(late, "forget:no")
    assert "You are forgotten" in question.text
