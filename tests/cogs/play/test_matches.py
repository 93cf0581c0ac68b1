"""Whole matches through the real cogs."""

import pytest

from bot.engine.presets import PRESETS
from bot.storage.errors import StorageError
from bot.storage.matches import messages


async def test_four_people_play_a_match_on_ephemeral_hands(club):
    players = await club.start(4, target=2)
    result = await club.finish()
    assert "won the match" in result.text
    assert len(club.public) == 2  # the table and its result, never a message for a card
    assert all(len(player.private) == 1 and "rematch" in player.view.actions for player in players)
    board = await players[0].slash("stats")
    assert all(player.name in board.text for player in players)


async def test_four_people_play_a_match_in_dms(club):
    players = await club.lobby(4, target=1)
    for player in players:
        await player.press(player.view, "dm")
    await players[0].press(players[0].view, "start")
    assert all(player.view.stored.channel_id == player.user.dm_channel.id for player in players)
    assert "won the match" in (await club.finish()).text


async def test_one_person_is_playing_three_computers_in_two_steps(club):
    ali = club.join("Ali")
    await ali.slash("new")
    await ali.press(ali.view, "start")
    assert ali.view.moves
    assert club.table.text.count("🤖") >= 3
    assert "won the match" in (await club.finish()).text
    assert "With computers" in (await ali.slash("stats")).text


VARIANTS = [
    *({"preset": preset} for preset in PRESETS),
    {"players": 2, "no_trump": True, "redeal": True},
    {"players": 3, "bam": True, "blind_call": True},
    {"preset": "court-piece", "kot": "all-thirteen"},
    {"preset": "double-sar", "first_pickup": 5, "pickup_at_twelve": False, "ace_rule": True},
]


@pytest.mark.parametrize("options", VARIANTS, ids=str)
@pytest.mark.parametrize(("people", "level"), [(4, "normal"), (1, "easy"), (1, "normal")])
async def test_every_game_is_played_to_its_end(club, options, people, level):
    await club.start(min(people, options.get("players", 4)), target=1, level=level, **options)
    assert "won the match" in (await club.finish()).text
    assert not club.bot.host.live
    assert not club.bot.delivery.tables


async def test_a_result_is_posted_once_though_its_table_s_messages_could_not_be_dropped(club, monkeypatch):
    def locked(*_):
        raise StorageError("database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(messages, "settle", locked)
        (ali,) = await club.start(1)
        await ali.press(await ali.slash("end"), "concede")
    await club.wait(20 * 60)
    await club.restart()
    assert len(club.results) == 1
