"""A thread for each table at home, and keeping games there."""

import pytest

from bot.delivery.requests.api import SILENT

FOUR = ("Ali", "Sara", "Reza", "Mina")


async def test_eight_who_press_play_are_at_two_tables_in_two_threads(club, house):
    before = len(house.posted_in(club.channel))
    await house.play(*FOUR, *(name.upper() + "2" for name in FOUR))
    threads = club.channel.threads
    assert [len(house.posted_in(thread)) for thread in threads] == [1, 1]
    assert all(f"/{thread.id})" in house.panel.text for thread in threads)
    assert len([one for one in house.posted_in(club.channel)[before:] if one.buttons]) == 0


async def test_a_lobby_leaves_the_home_at_its_start_and_its_result_and_rematch_stay_in_the_thread(
    club, house
):
    ali, sara = await club.start(2, players=2)
    (thread,) = club.channel.threads
    assert [one.stored.channel_id for one in club.public if "hand" in one.actions] == [thread.id]
    assert "Ali" not in thread.name
    assert "thread of its own" in (await sara.slash("table")).text
    assert club.live.table.place.channel == thread.id
    await ali.press(await ali.slash("end"), "concede")
    (result,) = club.results
    assert result.stored.channel_id == thread.id
    (last_view,) = (one for one in sara.private if "rematch" in one.actions)
    await sara.press(last_view, "rematch")
    assert (club.live.table.place.channel, len(club.channel.threads)) == (thread.id, 1)
    assert "Sara" in house.panel.text


async def test_without_the_permission_a_table_is_posted_in_the_home(club, house):
    await house.deny_bot(create_public_threads=True)
    await house.play(*FOUR)
    assert not club.channel.threads
    assert [one.stored.channel_id for one in club.public if "hand" in one.actions] == [club.channel.id]
    await club.move(3)


async def test_where_discord_refuses_a_thread_a_table_is_posted_in_the_home(club, house):
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    await house.play(*FOUR)
    await club.move(3)
    assert [one.stored.channel_id for one in club.public if "hand" in one.actions] == [club.channel.id]
    assert sum(one.path.endswith("/threads") for one in club.env.http_requests) == 1


async def test_a_table_elsewhere_gets_no_thread_and_only_its_repost_is_silent(club, house):
    ali, other = club.join("Ali"), club.guild.create_text_channel("other")
    await ali.slash("new", other)
    await ali.press(house.posted_in(other)[-1], "start")
    assert not house.posted_in(other)[-1].stored.flags & SILENT
    await ali.slash("table", other)
    assert house.posted_in(other)[-1].stored.flags & SILENT
    assert not other.threads


@pytest.mark.parametrize("command", ["new", "daily", "challenge", "tournament"])
async def test_a_server_may_keep_games_to_its_home(club, house, command):
    await house.choose(home_only=True)
    other = club.guild.create_text_channel("other")
    assert f"<#{club.channel.id}>" in (await house.admin.slash(command, other)).text
    assert club.bot.host.live == club.bot.events.live == {}
    await house.admin.slash(command)
    assert club.bot.host.live or club.bot.events.live


async def test_no_lesson_rematch_or_repost_takes_a_game_from_the_home(club, house):
    ali, other, link = club.join("Ali"), club.guild.create_text_channel("other"), f"<#{club.channel.id}>"
    await ali.slash("new", other)
    await ali.press(house.posted_in(other)[-1], "start")
    await ali.press(await ali.slash("end", other), "concede")
    await house.choose(home_only=True)
    assert link in (await ali.press(club.results[-1], "rematch")).text
    assert link in (await ali.send(await ali.slash("learn", other), "learn:start:")).text
    await ali.slash("new")
    assert link in (await ali.slash("table", other)).text
    assert club.live.table.place.channel == club.channel.id


@pytest.mark.parametrize("fate", ["deleted", "locked"])
async def test_a_home_that_is_gone_locks_no_game_out(club, house, fate):
    await house.choose(home_only=True)
    other = club.guild.create_text_channel("other")
    if fate == "deleted":
        house.backend.delete_channel(club.channel.id)
    else:
        await house.deny_bot(send_messages=True)
    await club.join("Ali").slash("new", other)
    assert club.live.table.place.channel == other.id


async def test_commands_find_the_lobbies_and_tables_that_the_panel_lists(club, house):
    (ali,), sara = await house.play("Ali"), club.join("Sara")
    assert f"3 free seats](https://discord.com/channels/{club.guild.id}/" in (await sara.slash("tables")).text
    assert "Close the table" in (await house.admin.slash("end")).labels
    assert "/hokm leave" in (await ali.slash("end")).text
    await sara.press(await sara.slash("table"), "accept")
    assert club.live.table.occupants == {ali.id, sara.id}
    await house.play("Reza", "Mina")
    watcher = club.join("Watcher")
    assert "thread of its own" in (await watcher.slash("table")).text
    await house.play("Omid")
    assert "Which table?" in (await house.admin.slash("end")).text
    assert "Which table?" not in (await watcher.slash("rules")).text


async def test_those_who_wait_are_on_the_panel_of_a_home_that_has_moved(club, house):
    await house.play("Ali")
    await house.admin.slash("home", club.guild.create_text_channel("other"))
    assert "Ali" in house.panel.text


async def test_whoever_is_too_late_for_the_last_seat_gets_the_next_table(club, house):
    await house.play(*FOUR[:3])
    offer = await house.press(late := club.join("Late"), "ping")
    await house.play("Mina")
    assert "1 of 4" in (await late.press(offer, "accept")).text


async def test_a_table_whose_thread_was_deleted_is_brought_back(club, house):
    ali, *_ = await house.play(*FOUR)
    house.backend.delete_channel(club.channel.threads[0].id)
    await club.move(3)
    await ali.slash("table")
    await club.wait(10)
    (table,) = (one for one in club.public if "hand" in one.actions)
    assert f"/{table.stored.channel_id})" in house.panel.text


async def running(club, house, kind):
    """A tournament of two, with its first match open."""
    players = [club.join(name) for name in FOUR[:2]]
    await house.admin.slash("tournament", format=kind, players=2, clock="normal")
    message, (number,) = club.public[-1], club.bot.events.live
    for who, verb in (*((one, "enter") for one in players), (house.admin, "start")):
        await who.send(message, f"hokm-event:{number}:{verb}")
    return players, lambda one: one.send(message, f"hokm-event:{number}:play")


async def test_play_takes_entrants_to_the_match_that_is_waiting_for_them(club, house):
    players, _ = await running(club, house, "knockout")
    await club.wait(5)
    assert "Nobody is waiting" in house.panel.text
    for one in players:
        await house.press(one, "play")
    (live,) = club.bot.host.live.values()
    assert live.table.event
    assert live.table.in_play


async def test_a_league_match_that_can_wait_for_days_keeps_nobody_from_play(club, house):
    (ali, _), my_table = await running(club, house, "league")
    await my_table(ali)
    assert "1 of 4" in (await house.press(ali, "play")).text
