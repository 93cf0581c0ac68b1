"""The bot's DM, chats where only tokens work, guests, and tables that count in days."""

from functools import partial

import pytest

from bot.delivery.tables.routes import DM_RETRIES
from bot.demo.simulation.world import EPHEMERAL, UPDATE
from bot.hosting.services import Services
from bot.hosting.tables.sleepers import SLEEP_AFTER
from bot.table.clocks import DAILY_REMINDER
from tests.loopback.players import Party, read

TOKEN_DEAD = 16 * 60
UNREACHED = "Please tell them"


@pytest.fixture
async def seat(discord, inside, monkeypatch):
    """Deals a party in. Nobody heeds an alert, and skipped hours are no outage."""
    monkeypatch.setattr("bot.client.Services", partial(Services, heartbeat=10**7))
    await inside.start()
    await inside.until(lambda: discord.api.commands)

    async def seat(place, *, people=2, **options):
        party = Party(discord, place, people=people, **{"players": 2, **options})
        party._heed, party.calls = lambda *_, **__: None, {}
        for channel in {party.channel, *party.guests.values(), *(user.dm for user in party.users)}:
            channel.watchers.append(lambda one: one.content and party.calls.setdefault(one, one.content))
        await party.gather()
        await settled(inside, party)
        return party

    yield seat
    assert not discord.api.trespasses
    assert not discord.front.errors[400, 40094]


async def settled(inside, party):
    live = inside.bot.host.live.get(party.table)
    await inside.until(lambda: not live or live.snapshot.mover or live.table.paused or live.table.ending)
    for _ in range(2):
        await inside.idle()


def mover(inside, party):
    live = inside.bot.host.live.get(party.table)
    return next((user for user in party.users if live and user.id == live.snapshot.mover), None)


async def press(inside, party, user, message, action):
    event = party.discord.press(user, message, f"hokm:{party.table}:{party.step}:{action}")
    await event.outcome()
    await settled(inside, party)
    return event


async def move(inside, party):
    await party.press_move().outcome()
    await settled(inside, party)


async def pass_turn(inside, party):
    """Plays until it is the other's turn, from fresh hands."""
    user = party.turn.user if party.turn else mover(inside, party)
    while mover(inside, party) is user:
        await move(inside, party)
    return mover(inside, party)


async def sleep(inside, seconds):
    await inside.skip(SLEEP_AFTER + 1)
    assert not inside.bot.host.live
    await inside.skip(seconds)


def public(channel):
    return [message for message in channel.messages.values() if not message.flags & EPHEMERAL]


def tables(party):
    return [message for message in public(party.channel) if not message.content]


def calls(party):
    return [(call.channel, *call.pinged) for call in party.calls]


async def test_in_the_bot_s_dm_one_message_is_the_lobby_the_hand_and_the_whole_result(inside, seat):
    party = await seat("bot's DM", people=1)
    (ali,), (view,) = party.users, party.channel.messages.values()
    await inside.skip(200)
    await party.play()
    await inside.until(lambda: not inside.bot.delivery.tables)
    assert [*ali.dm.messages.values()] == public(ali.dm) == [view]
    assert "won the match" in view.text
    assert {"rematch", "review", "replay"} <= read(view).actions.keys()
    await press(inside, party, ali, view, "details")
    *_, details = ali.dm.messages.values()
    assert details is not view
    assert "Hand, trump, winner" in details.text
    assert "deal" in read(details).actions


@pytest.mark.parametrize("place", ["group DM", "server without the bot"])
async def test_on_tokens_alone_one_table_stays_fresh_through_a_restart_and_the_result_follows(
    inside, seat, place
):
    party = await seat(place)
    posted = {party.public}
    for minute in range(0, 26, 2):
        await inside.skip(110)
        await move(inside, party)
        if minute == 16:
            await inside.restart()
            await settled(inside, party)
        assert (tables(party), party.behind) == ([party.public], [])
        posted.add(party.public)
    assert all(view.flags & EPHEMERAL for view in party.views.values())
    await press(inside, party, party.users[0], party.views[party.users[0]], "concede")
    assert (len(posted), len(party.results)) == (2, 1)


async def test_once_every_token_is_dead_a_press_renews_the_table_and_an_old_copy_says_its_age(inside, seat):
    party = await seat("group DM")
    first, user = party.public, party.turn.user
    await inside.skip(TOKEN_DEAD)
    await press(inside, party, user, first, "hand")
    await move(inside, party)
    assert (tables(party), read(first).step) == ([first], party.step)

    await inside.skip(TOKEN_DEAD)
    await press(inside, party, user := mover(inside, party), party.views[user], "hand")
    await move(inside, party)
    assert tables(party) == [first, party.public]
    assert "As of" in first.text
    await press(inside, party, user, first, "hand")
    assert tables(party) == [party.public]


async def test_a_result_that_no_token_could_post_comes_once_with_the_next_press_in_its_chat(inside, seat):
    party = await seat("group DM", in_dms=[0])
    ali, bahar = party.users
    await inside.skip(TOKEN_DEAD)
    await press(inside, party, ali, party.views[ali], "concede")
    assert not party.results
    assert "won the match" in party.views[ali].text
    for _ in range(2):
        await press(inside, party, bahar, party.views[bahar], "hand")
        await inside.restart()
    assert len(party.results) == 1


@pytest.mark.parametrize("place", ["server", "group DM", "bot's DM"])
async def test_a_guest_is_called_where_they_play_and_reads_the_result_there(inside, seat, place):
    party = await seat("server", guests={1: place})
    ali, bahar = party.users
    for _ in range(2):
        await inside.skip(121)
        await pass_turn(inside, party)
    assert sorted(calls(party), key=lambda call: call[1].name) == [
        (party.channel, ali),
        (party.guests[bahar], bahar),
    ]
    await press(inside, party, ali, party.views[ali], "concede")
    assert "details" in read(party.views[bahar]).actions
    assert "details" not in read(party.views[ali]).actions
    assert [result.channel for result in party.results] == [party.channel]


async def test_where_nothing_can_be_public_each_is_called_by_a_token_of_their_own(inside, seat):
    party = await seat("forced-ephemeral server", guests={1: "forced-ephemeral server"})
    movers = []
    for _ in range(2):
        await inside.skip(121)
        movers.append(mover(inside, party))
        await pass_turn(inside, party)
    assert [call.viewer for call in party.calls] == movers
    assert all(str(call.viewer.id) in said and call.deleted for call, said in party.calls.items())
    assert not tables(party)


async def test_the_others_see_that_nothing_reaches_the_mover_until_something_does(inside, seat):
    party = await seat("server", guests={1: "group DM"})
    ali, bahar = party.users
    if mover(inside, party) is bahar:
        await pass_turn(inside, party)
    await inside.skip(TOKEN_DEAD)
    await pass_turn(inside, party)
    assert all(UNREACHED in message.text for message in (party.public, party.views[ali]))
    assert bahar not in [user for _, user in calls(party)]
    await press(inside, party, bahar, party.views[bahar], "hand")
    assert not any(UNREACHED in message.text for message in (party.public, *party.views.values()))


async def test_a_daily_mover_is_told_once_and_reminded_once_and_waking_writes_nothing_else(inside, seat):
    party = await seat("server", clock="daily")
    told, table = [(party.channel, mover(inside, party))], party.public
    await inside.restart()
    await sleep(inside, 3600)
    writes = table.writes
    await inside.bot.host.find(party.table)
    inside.bot.delivery.redraw(lambda _: True)
    await sleep(inside, 0)
    assert calls(party) == told

    await inside.skip(DAILY_REMINDER - 3600)
    await inside.until(lambda: len(party.calls) == 2)
    await inside.idle()
    await inside.restart()
    await sleep(inside, 600)
    first, reminder = party.calls
    assert (calls(party), table.writes) == (told * 2, writes)
    assert "still your turn" in reminder.content
    assert (first.deleted, public(party.channel)) == (True, [table, reminder])

    await press(inside, party, told[0][1], reminder, "hand")
    await move(inside, party)
    assert (tables(party), read(table).step, reminder.deleted) == ([table], party.step, True)


async def test_a_daily_match_in_a_group_calls_by_dm_who_asked_and_leaves_the_chat_one_table(inside, seat):
    party = await seat("group DM", clock="daily")
    table = party.public
    for user in party.users:
        await press(inside, party, user, party.views[user], "alerts:on")
    party.calls.clear()
    expected = []
    for _ in range(4):
        user = mover(inside, party)
        await sleep(inside, 3600)
        await press(inside, party, user, table, "hand")
        await move(inside, party)
        expected.append((mover(inside, party).dm, mover(inside, party)))
        assert (tables(party), read(table).step) == ([table], party.step)
    assert calls(party) == expected


async def test_with_dms_closed_a_daily_alert_goes_by_token_and_its_press_clears_it_away(inside, seat):
    party = await seat("group DM", clock="daily")
    for user in party.users:
        await press(inside, party, user, party.views[user], "alerts:on")
        user.dms_open = False
    await move(inside, party)
    user, (*_, alert) = mover(inside, party), party.calls
    assert calls(party)[-1] == (party.channel, user)
    await sleep(inside, 3600)
    await press(inside, party, user, alert, "hand")
    assert not alert.deleted
    await move(inside, party)
    assert alert.deleted


async def waiting_for_a_dm(inside, seat):
    """A daily party whose tokens are dead, and the player whose turn comes next."""
    party = await seat("server", guests={1: "group DM"}, clock="daily")
    ali, bahar = party.users
    await press(inside, party, bahar, party.views[bahar], "alerts:on")
    if mover(inside, party) is bahar:
        await pass_turn(inside, party)
    await sleep(inside, 3600)
    await press(inside, party, ali, party.public, "hand")
    return party, bahar


@pytest.mark.parametrize("hiccups", [1, 3])
@pytest.mark.parametrize("opened", [True, False])
async def test_a_daily_alert_that_a_dm_refuses_briefly_is_sent_again(inside, seat, hiccups, opened):
    party, bahar = await waiting_for_a_dm(inside, seat)
    if not opened:
        await inside.bot.delivery.preferences.prefer(bahar.id, dm_channel_id=None)
    bahar.dm_hiccups = hiccups
    party.calls.clear()
    await pass_turn(inside, party)
    for pause in DM_RETRIES[:hiccups]:
        await inside.skip(pause - 10)  # the last is long enough for an idle table to fall asleep
        assert (bahar.dm, bahar) not in calls(party)
        assert party.table in inside.bot.host.live
        await inside.skip(10)
        await settled(inside, party)
    assert calls(party).count((bahar.dm, bahar)) == 1
    assert UNREACHED not in party.public.text
    await sleep(inside, 0)


@pytest.mark.parametrize(("code", "tries"), [(50001, 1 + len(DM_RETRIES)), (50007, 1)])
async def test_a_dm_that_goes_on_refusing_is_given_up_and_the_table_sleeps(inside, seat, code, tries):
    party, bahar = await waiting_for_a_dm(inside, seat)
    bahar.dms_open, bahar.dm_hiccups = False, 100 * (code == 50001)
    await pass_turn(inside, party)
    for _ in range(8):
        await inside.skip(3600)
    assert party.discord.front.errors == {(403, code): tries}
    assert UNREACHED in party.public.text
    assert not inside.bot.host.live


async def test_a_daily_view_in_a_dm_that_is_out_of_edits_gives_way_to_a_new_one(inside, seat):
    party = await seat("server", guests={1: "bot's DM"}, clock="daily")
    ali, bahar = party.users
    if mover(inside, party) is bahar:
        await pass_turn(inside, party)
    await sleep(inside, 3600)
    old = party.views[bahar]
    old.worn = True
    await press(inside, party, ali, party.public, "hand")
    await pass_turn(inside, party)
    assert old.deleted
    assert party.turn.view.channel is bahar.dm
    assert party.discord.front.errors[429, 30046] == 1


async def test_in_a_pause_nobody_is_called_until_one_is_back_and_then_the_other_once(inside, seat):
    party = await seat("server")
    ali, bahar = party.users
    for user in party.users:
        await press(inside, party, user, party.views[user], "pause")
    await sleep(inside, 3600)
    assert not party.calls
    await press(inside, party, ali, party.public, "back")
    await inside.restart()
    await sleep(inside, 3600)
    assert calls(party) == [(party.channel, bahar)]


async def test_a_hand_that_is_pressed_before_it_is_retired_stays_the_hand(seat, inside, discord):
    party = await seat("server", people=1)
    user, old, shown = party.users[0], party.turn.view, party.turn.screen
    with inside.bot.delivery.tables[party.table].views[user.id].held():  # as by a slow line
        await party.ask_for_hand(user)
        await inside.idle()
        assert await discord.press(user, old, shown.actions[shown.moves[0]]).outcome() == UPDATE
        await settled(inside, party)
    await inside.idle()
    assert read(old).moves
    await inside.restart()
    await inside.until(lambda: party.table in inside.bot.delivery.tables)
    assert inside.bot.delivery.tables[party.table].views[user.id].handle.message_id == old.id
