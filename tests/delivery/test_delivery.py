"""Views that go missing, DMs, permissions, restarts, emoji and pictures."""

from dataclasses import replace

import discord
import pytest

from bot.delivery.requests.api import Api
from bot.delivery.requests.emoji import NAMES
from bot.delivery.requests.failure import Failed
from bot.delivery.sync import state
from bot.delivery.sync.reply import Reply
from bot.storage.database import Database, StorageError
from bot.storage.matches import messages
from bot.storage.people import preferences
from tests.cogs.club import open_club

TOKEN_DEAD = 16 * 60


def forbid(club, **permissions):
    overwrite = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
    denied = club.guild.create_text_channel("model", overwrites={club.guild.default_role: overwrite})
    backend = club.env.backend
    backend.get_channel(club.channel.id).overwrites = backend.get_channel(denied.id).overwrites


def requests(club, method, part, since=0):
    return [one for one in club.env.http_requests[since:] if one.method == method and part in one.path]


async def test_my_hand_posts_a_fresh_view_and_retires_the_old(club):
    await club.start(4)
    mover, old = club.mover, club.mover.view
    await mover.press(club.table, "hand")
    assert "newer message" in old.text
    assert not old.moves
    newer = mover.view
    await mover.slash("hand")
    assert not newer.moves
    assert mover.view.moves


async def test_play_in_dms_is_remembered_and_alerts_follow(club):
    ali, sara = await club.start(2, target=1, players=2)
    assert not requests(club, "POST", "/users/@me/channels")
    await ali.press(ali.view, "dm")
    await ali.press(await ali.slash("end"), "concede")
    await club.restart()
    await club.start([ali, sara], players=2)
    assert ali.view.stored.channel_id == ali.user.dm_channel.id
    while club.mover is not ali:
        await club.move()
    await club.wait(21)
    assert [alert.stored.channel_id for alert in club.alerts] == [ali.user.dm_channel.id]


async def test_a_player_can_go_back_from_dms_to_the_channel(club):
    (ali,) = await club.start(1)
    await ali.press(ali.view, "dm")
    await ali.press(ali.view, "Play in the channel")
    await ali.press(club.table, "hand")
    assert ali.view.stored.is_ephemeral


async def test_a_failed_dm_leaves_the_view_where_it_is_and_names_its_own_cause(club, monkeypatch):
    def locked(connection, user, **changes):
        if "dm_channel_id" in changes:
            raise OSError("database is locked")
        prefer(connection, user, **changes)

    (ali,), prefer = await club.start(1), preferences.prefer
    with monkeypatch.context() as patch:
        patch.setattr(preferences, "prefer", locked)
        await ali.press(ali.view, "dm")
    assert "could not save" in ali.view.text
    for status, code, said, still_wanted in [
        (400, 40003, "slowing my DMs", True),
        (403, 40003, "slowing my DMs", True),
        (503, 0, "did not answer", True),
        (404, 10003, "refused my DM", False),
        (403, 50278, "server that we are both in", False),
        (403, 50007, "Allow DMs from me", False),
    ]:
        club.env.inject_error("POST", f"/channels/{ali.user.dm_channel.id}/*", status=status, code=code)
        await ali.press(ali.view, "dm")
        assert said in ali.view.text
        assert ("Allow DMs" in ali.view.text) == (code == 50007)
        assert club.bot.delivery.preferences.player(ali.id).value.in_dm == still_wanted
    assert ali.view.stored.is_ephemeral
    await club.move()


async def test_a_dismissed_hand_brings_an_alert_at_once(club):
    players = await club.start(4)
    await club.move()
    follower = players[(club.live.snapshot.turn + 1) % 4]
    club.env.backend.delete_message(club.channel.id, follower.view.id)
    await club.move()
    (alert,) = club.alerts
    assert f"<@{follower.id}>" in alert.raw
    await follower.press(alert, "hand")
    await club.move()
    assert not club.alerts


async def test_a_view_with_a_dead_token_is_never_edited_and_its_player_is_alerted_at_once(club):
    players = await club.start(4, clock="off")
    await club.move()
    follower = players[(club.live.snapshot.turn + 1) % 4]
    await club.wait(TOKEN_DEAD)
    stale, since = follower.view.raw, len(club.env.http_requests)
    await club.move()
    assert not requests(club, "PATCH", "/webhooks/", since)
    assert follower.view.raw == stale
    assert f"<@{follower.id}>" in club.alerts[0].raw
    await follower.press(follower.view, "more")
    assert follower.view.moves


async def test_a_refused_move_on_a_dead_view_brings_a_fresh_one(club):
    players = await club.start(4, clock="off")
    idle = next(player for player in players if player is not club.mover)
    await club.wait(TOKEN_DEAD)
    await club.move()
    old = idle.view
    await idle.send(old, f"hokm:{club.live.table.id}:0:AS")
    assert idle.view.id != old.id
    assert idle.view.actions["more"].split(":")[2] == "1"


async def test_table_posts_it_again_at_the_bottom(club):
    ali, *_ = await club.start(4)
    old = club.table.id
    await ali.slash("table")
    await club.move()
    assert [message.id > old for message in club.public] == [True]
    assert "to play" in club.table.text


@pytest.mark.parametrize("idle", [0, TOKEN_DEAD])
async def test_a_deleted_table_message_is_posted_again(club, idle):
    await club.start(4, clock="off")
    await club.wait(idle)
    club.env.backend.delete_message(club.channel.id, club.table.id)
    await club.move()
    assert "to play" in club.table.text


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 30046), (400, 50083)])
async def test_a_table_that_can_no_longer_be_edited_is_posted_anew(club, status, code):
    await club.start(4, clock="off")
    await club.wait(TOKEN_DEAD)
    old = club.table.id
    club.env.inject_error("PATCH", f"/channels/*/messages/{old}", status=status, code=code, times=None)
    await club.move()
    assert club.table.id != old
    assert old not in [message.id for message in club.public]


async def test_a_match_outlives_its_channel(club):
    (ali,) = await club.start(1, target=1)
    await ali.press(ali.view, "dm")
    await club.wait(TOKEN_DEAD)
    club.env.backend.delete_channel(club.channel.id)
    await club.move(2)
    assert "channel is gone" in ali.view.text
    assert len(requests(club, "PATCH", f"/channels/{club.channel.id}")) == 1
    other = club.guild.create_text_channel("other")
    await ali.slash("table", other)
    assert (await club.finish()).stored.channel_id == other.id


async def test_a_missing_permission_is_named_and_opens_nothing(club):
    ali = club.join("Ali")
    forbid(club, send_messages=False)
    assert "**Send Messages**" in (await ali.slash("new")).text
    assert not club.bot.host.live


async def test_a_permission_lost_mid_hand_is_named_and_play_goes_on(club):
    ali, *_ = await club.start(4)
    await club.move(3)
    forbid(club, send_messages=False)
    await club.wait(21)
    await club.move(3)
    assert "**Send Messages**" in ali.view.text
    club.env.backend.get_channel(club.channel.id).overwrites = []
    await club.move()
    assert "Send Messages" not in ali.view.text


async def test_a_table_runs_in_a_thread(club):
    thread = await club.bot.get_channel(club.channel.id).create_thread(
        name="game", type=discord.ChannelType.public_thread
    )
    (club.channel,) = club.channel.threads
    await club.start(1, target=1)
    assert (await club.finish()).stored.channel_id == thread.id


async def test_a_failed_edit_is_sent_again_and_undoes_nothing(club):
    await club.start(4)
    club.env.inject_error("PATCH", "/webhooks/*", status=503, times=4)
    await club.move()
    await club.wait(2)
    assert {player.view.actions["more"].split(":")[2] for player in club.people} == {"1"}


async def test_removing_the_bot_from_a_server_closes_its_tables(club):
    (ali,) = await club.start(1)
    await ali.press(ali.view, "dm")
    view = ali.view
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    assert "removed from its server" in view.text
    assert not club.bot.host.live


async def test_after_a_restart_old_buttons_work_and_clocks_start_afresh(club):
    await club.start(4, target=1)
    await club.move(7)
    await club.wait(50)
    (waiting,) = await club.lobby([club.join("Waiting")])
    await club.restart()
    await club.wait(50)
    assert len(club.alerts) == 1
    assert sorted(live.snapshot.step for live in club.bot.host.live.values()) == [0, 7]
    await club.finish()
    await club.restart()
    assert len(club.results) == 1
    assert "**1** won of 1" in "".join([(await player.slash("stats")).text for player in club.people])
    await waiting.press(waiting.view, "start")
    assert waiting.view.moves


@pytest.mark.long
async def test_a_result_that_a_restart_held_back_is_posted_once(club):
    await club.start(1, target=1)
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=4)
    while club.mover:
        await club.move()
    assert not club.results
    await club.restart()
    await club.wait(60)
    await club.restart()
    assert len(club.results) == 1


async def test_emoji_upload_once_and_replace_the_text_cards(sqlite_url):
    async with open_club(sqlite_url, hokm_emoji=True) as club:
        backend = club.env.backend
        del backend.application_emojis[club.bot.delivery.outbox.card_emoji.emoji["AS"].id]
        await club.restart()
        assert len(requests(club, "POST", "/emojis")) == len(NAMES) + 1
        (ali,) = await club.start(1)
        assert all(
            "emoji" in button
            for button in ali.view.buttons
            if button["custom_id"].split(":")[3] in ali.view.moves
        )
        club.env.inject_error("POST", "/interactions/*", status=400, code=50035, message="Invalid emoji")
        await club.move()
        assert not any("emoji" in button for button in ali.view.buttons)
        assert ali.view.moves


async def test_the_table_has_a_picture_with_alt_text_and_views_have_none(sqlite_url):
    async with open_club(sqlite_url, hokm_pictures_per_second=100) as club:
        ali, *_ = await club.start(4)
        await club.move(2)
        (gallery,) = (part for part in club.table.parts if part["type"] == 12)
        assert "Trump:" in gallery["items"][0]["description"]
        assert len(club.table.stored.attachments) == 1
        assert not ali.view.stored.attachments
        forbid(club, attach_files=False)
        await club.move()
        assert not club.table.stored.attachments
        assert "Trump:" in club.table.text


async def test_a_pictured_table_moves_out_of_a_locked_thread(sqlite_url):
    async with open_club(sqlite_url, hokm_pictures_per_second=100) as club:
        (ali,) = await club.start(1)
        await club.wait(TOKEN_DEAD)
        club.env.inject_error("PATCH", f"/channels/{club.channel.id}/*", status=400, code=50083, times=None)
        club.env.inject_error("POST", f"/channels/{club.channel.id}/*", status=403, code=160005, times=None)
        await club.move()
        other = club.guild.create_text_channel("other")
        await ali.slash("table", other)
        assert club.table.stored.channel_id == other.id
        assert club.table.stored.attachments


async def test_a_new_table_that_had_to_be_deferred_still_gets_its_public_lobby(club, monkeypatch):
    monkeypatch.setattr(Reply, "watch", lambda reply, tasks: tasks.spawn(reply.defer()))
    (ali,) = await club.lobby(1)
    assert len(club.public) == 1
    assert "start" in ali.view.actions


async def test_a_result_that_the_channel_refused_is_posted_later(club):
    await club.start(1, target=1)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=160005)
    while club.mover:
        await club.move()
    assert not club.results
    await club.wait(601)
    assert len(club.results) == 1


@pytest.mark.parametrize("action", ["more", "trump:S"])
async def test_a_view_that_missed_the_end_shows_the_result_when_pressed(club, action):
    ali, sara = await club.start(2, players=2, clock="off")
    await club.wait(TOKEN_DEAD)
    await ali.press(await ali.slash("end"), "concede")
    await sara.press(sara.view, action)
    assert "rematch" in sara.view.actions


async def test_messages_whose_places_could_not_be_stored_are_stored_later(club, monkeypatch):
    save, locked = Database.write_row, True

    async def save_unless_locked(*row):
        if locked:
            raise StorageError("database is locked")
        await save(*row)

    monkeypatch.setattr(Database, "write_row", save_unless_locked)
    monkeypatch.setattr(state, "SAVE_RETRY", 60)
    await club.lobby(1)
    locked = False
    await club.wait(61)
    await club.restart()
    assert len(club.public) == 1


async def test_a_view_that_an_archived_thread_refused_is_redrawn_once_it_reopens(club):
    await club.start(4)
    for player in club.people[1:]:
        club.env.inject_error("PATCH", f"/webhooks/*/messages/{player.view.id}", status=400, code=50083)
    await club.move()
    await club.wait(2)
    assert {player.view.actions["more"].split(":")[2] for player in club.people} == {"1"}


async def test_a_result_is_amended_after_a_restart_and_a_deleted_one_is_left_deleted(club):
    (ali,) = await club.start(1)
    live = club.live
    await ali.press(await ali.slash("end"), "concede")
    await club.restart()
    (result,), void = club.results, replace(live.snapshot, void=True)
    kept = await club.bot.database.read(messages.result_of, live.table.id)
    assert kept == messages.Handle(live.table.place, message_id=result.id)

    for delete in (False, True):
        before, since = result.text, len(club.env.http_requests)
        if delete:
            club.env.backend.delete_message(club.channel.id, result.id)
        await club.bot.delivery.amend_result(void)
        await club.bot.delivery.outbox.tasks.idle()
        assert [one.method for one in club.env.http_requests[since:]] == ["PATCH"]
        assert (result.text == before) == delete


async def test_a_match_in_a_channel_that_denies_posting_makes_few_refused_requests(sqlite_url):
    async with open_club(sqlite_url, hokm_pictures_per_second=100) as club:
        (ali,) = await club.start(1, target=1, clock="off")
        await club.wait(TOKEN_DEAD)
        since = len(club.env.http_requests)
        club.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
        while club.mover:
            await ali.press(ali.view, club.chance.choice(ali.view.moves))
        assert len(club.results) == 1
        assert len([one for one in club.env.http_requests[since:] if "/channels/" in one.path]) <= 3


@pytest.mark.long
async def test_a_replaced_table_that_a_restart_kept_from_being_deleted_goes_afterwards(club, monkeypatch):
    async def unanswered(*_):
        raise Failed(503)

    await club.start(2, players=2, clock="off")
    old = club.table.id
    await club.wait(16 * 60)
    club.env.inject_error("PATCH", f"/channels/*/messages/{old}", status=400, code=30046)
    with monkeypatch.context() as patch:
        patch.setattr(Api, "delete", unanswered)
        await club.mover.press(club.table, "hand")
        await club.move()
        assert club.table.id != old in {one.id for one in club.public}
        await club.bot.drain()
    await club.env.restart_bot(club._make_bot())
    await club.wait(1)
    assert old not in {one.id for one in club.public}
