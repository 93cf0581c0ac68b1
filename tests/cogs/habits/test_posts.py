"""The home's daily and monthly posts."""

import pytest

from bot.demo.simulation.world import Rejected
from bot.storage import chores
from bot.storage.errors import StorageError

DAILY, MONTHLY = "Daily deal 2070", "Champions of"


async def home(server, at="03-10 23:00", **settings):
    await server.open(at, home=server.channel.id, home_posts=True, **settings)


def days(server):
    return [one.text.partition("2070-")[2][:5] for one in server.showing(DAILY)]


async def test_nothing_is_posted_unless_the_server_wants_it(server):
    await server.open("03-10 23:00", home=server.channel.id)
    await server.until("03-11 01:00")
    assert days(server) == []


async def test_the_post_at_midnight_names_yesterdays_winner_pings_nobody_and_opens_todays_boards(server):
    await home(server)
    for number in (0, 0, 1, 1, 3):  # they play alike, and P3 stops after one board
        await server.play_a_board(server.users[number])
    await server.until("03-10 23:59")
    assert days(server) == ["03-10"]
    await server.until("03-11 00:02")
    first, post = server.showing(DAILY)
    assert "Yesterday" not in first.text
    assert "Yesterday's best" in post.text
    assert [user.name in post.text for user in server.users] == [True, True, False, False]
    assert not post.pinged
    before = post.text
    board = await server.done(server.discord.press(server.users[2], post, "home:daily"))
    assert board.viewer is server.users[2]
    assert (post.text, post.deleted) == (before, False)


async def test_a_banned_winner_is_not_named(server):
    await home(server)
    await server.play_a_board(server.users[0])
    await server.play_a_board(server.users[1])
    await server.command(server.boss, "ban", player=server.users[0], days=3)
    await server.until("03-11 00:02")
    assert ["P0" in (text := server.showing(DAILY)[-1].text), "P1" in text] == [False, True]


async def test_after_a_move_east_the_post_waits_for_yesterdays_boards_to_close(server):
    await home(server, "03-10 21:00")
    await server.play_a_board(server.users[0])
    await server.set(time_zone="Asia/Tehran")
    await server.until("03-10 23:55")
    assert days(server) == ["03-10"]
    await server.until("03-11 00:05")
    await server.set(time_zone="America/New_York")
    assert days(server) == ["03-10", "03-11"]


async def test_an_outage_leaves_no_backlog_and_the_post_is_in_the_servers_language(server):
    await home(server)
    await server.set(language="nl")
    await server.kill(back_at="03-14 09:00")
    await server.kill()
    assert [one.text.partition("2070-")[2][:5] for one in server.showing("Speel ze")] == ["03-14"]
    assert len(server.showing("2070-03-")) == 2


@pytest.mark.parametrize("back_at", [None, "03-11 09:00"])
@pytest.mark.parametrize("history", [True, False])
async def test_a_kill_after_posting_and_before_storing_that_doubles_nothing(
    server, monkeypatch, back_at, history
):
    server.guild.shows_history = history
    await home(server)
    real = chores.write

    def write(connection, where, kind, value):
        if value == {"done": 20700311}:
            raise StorageError("killed")
        real(connection, where, kind, value)

    with monkeypatch.context() as patch:
        patch.setattr(chores, "write", write)
        await server.until("03-11 00:00:30")
    assert days(server) == ["03-10", "03-11"]
    await server.kill(back_at)
    await server.until("03-11 11:00")
    assert days(server) == ["03-10", "03-11"]


@pytest.mark.parametrize("refusal", [Rejected(503, 0, ""), Rejected(403, 50013, "")])
async def test_a_post_that_did_not_arrive_is_made_later(server, discord, refusal):
    await home(server)
    discord.api.refuses = lambda *_: refusal
    await server.until("03-11 00:00:30")
    discord.api.refuses = lambda *_: None
    assert days(server) == ["03-10"]
    await server.kill(back_at="03-11 09:00")
    assert days(server) == ["03-10", "03-11"]


async def test_a_months_champions_are_posted_once_and_not_long_after(server):
    await server.open("03-31 22:00")
    await server.win(*server.users[:2])
    await server.kill(back_at="04-08 09:00")
    await server.set(home=server.channel.id, home_posts=True)
    assert not server.showing(MONTHLY)
    await server.set(home_posts=False, home=None)
    await server.kill(back_at="04-30 22:00")
    winner = await server.win(*server.users[2:])
    await server.set(home=server.channel.id, home_posts=True)
    await server.until("05-01 00:02")
    await server.kill(back_at="05-02 09:00")
    (post,) = server.showing(MONTHLY)
    assert "April 2070" in post.text
    assert winner.name in post.text
    assert not post.pinged
