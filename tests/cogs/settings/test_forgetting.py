"""`/hokm forget` at tables that are still open."""

import asyncio
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from bot.hosting.forgetting import Forgetting
from bot.hosting.tables.sleepers import SLEEP_AFTER
from bot.storage.errors import Unreachable
from bot.storage.matches import states
from bot.table import names
from bot.table.refusal import CLOSED, Refusal
from tests.cogs.play.test_finding import answer, typed
from tests.cogs.tournaments.cup import Cup
from tests.loopback.players import Party, read


def stored(inside):
    with closing(sqlite3.connect(inside.bot.database.path)) as connection:
        return "\n".join(connection.iterdump())


async def test_one_question_leaves_every_table_and_nothing_of_them_or_their_dm_is_kept(discord, inside):
    await inside.start()
    gone, sara = (discord.user(name, installed=True) for name in ("Forgettable", "Sara"))
    server = discord.channel(discord.guild())
    finished = Party(discord, gone.dm, people=[gone], players=2)
    await finished.gather()
    ways = await typed(inside, gone, gone.dm, "end")
    await answer(inside, discord.press(gone, ways, read(ways).actions["concede"]))
    await answer(
        inside, discord.pick(gone, await typed(inside, gone, gone.dm, "settings"), "house:language", ["en"])
    )
    hosted = Party(discord, gone.dm, people=[gone], players=2, title="Forgettable's")
    await hosted.open()
    await typed(inside, sara, sara.dm, "join", code=await hosted.invite())
    await answer(inside, hosted.press(gone, hosted.views[gone], "start"))
    await Party(discord, server, people=[sara, gone], guests={1: gone.dm}, players=2, clock="daily").gather()
    await typed(inside, gone, server, "new")
    await inside.skip(SLEEP_AFTER + 1)
    assert len(inside.bot.host.live) == 2

    assert f'"username":"user{gone.id}"' in stored(inside)

    question = await typed(inside, gone, server, "forget")
    assert "leave 3 open tables" in question.text
    assert "2 matches go on" in question.text
    assert "1 table has nobody else" in question.text
    await answer(inside, discord.press(gone, question, "forget:leave"))
    assert "You are forgotten" in question.text
    await inside.skip(1)
    for trace in ("Forgettable", str(gone.id), str(gone.dm.id)):
        assert trace not in stored(inside)
    going_on = [live.table for live in inside.bot.host.live.values()]
    assert [table.occupants for table in going_on] == [{sara.id}] * 2
    assert inside.bot.delivery.tables.keys() == {table.id for table in going_on}

    await inside.restart()
    for table in going_on:
        view = await typed(inside, sara, sara.dm, "table", table=str(table.id))
        await answer(inside, discord.press(sara, view, read(view).actions["takewin"]))
    await inside.bot.database.write(states.rebuild_stats)
    assert not inside.bot.host.live
    assert not [trace for trace in ("Forgettable", str(gone.id), str(gone.dm.id)) if trace in stored(inside)]


async def test_a_seat_taken_since_the_question_is_asked_about_first(discord, inside):
    await inside.start()
    party = Party(discord, "group DM", people=2)
    opener, heir = party.users
    question = await typed(inside, opener, party.channel, "forget")
    await party.open()
    await answer(inside, party.press(heir, party.lobby, "sit:1"))
    await answer(inside, discord.press(opener, question, "forget:yes"))
    assert "1 table has not started" in question.text
    assert inside.bot.host.live[party.table].table.occupants == {opener.id, heir.id}

    held = names.cleaned("Name held in memory", 8)
    assert names.cleaned("Name held in memory", 8) is held
    await answer(inside, discord.press(opener, question, "forget:leave"))
    assert names.cleaned("Name held in memory", 8) is not held
    assert inside.bot.host.live[party.table].table.named.keys() == {heir.id}
    assert str(opener.id) not in stored(inside)


async def test_a_match_that_has_begun_since_the_question_is_asked_about_first(club):
    ali, sara = await club.lobby(2, players=2)
    question = await sara.slash("forget")
    await ali.press(club.table, "start")
    await sara.press(question, "Leave and forget me")
    assert "Nothing is deleted yet" in question.text
    assert "1 match goes on with a computer" in question.text
    await sara.press(question, "Leave and forget me")
    assert "You are forgotten" in question.text


async def test_each_of_several_open_questions_does_what_it_says(club):
    _, sara = await club.start(2)
    declined, *confirmed = [await sara.slash("forget") for _ in range(3)]
    await sara.press(declined, "Never mind")
    for question in confirmed:
        await sara.press(question, "Leave and forget me")
        assert "You are forgotten" in question.text
    assert not club.bot.router.app.forgetting.costs_shown


async def test_nothing_is_kept_of_a_request_to_them_or_of_a_challenge_in_their_dm(discord, inside):
    await inside.start()
    gone, sara, server = discord.user("Forgettable"), discord.user("Sara"), discord.channel(discord.guild())
    sara.organiser = True
    cup = await typed(inside, sara, server, "tournament")
    enter = next(one for one in cup.buttons if one.endswith(":enter"))
    entry = await answer(inside, discord.press(sara, cup, enter))
    await answer(inside, discord.pick(sara, entry, enter.replace("enter", "ask"), [gone]))
    await answer(inside, discord.press(gone, cup, enter))
    challenge = await typed(inside, gone, gone.dm, "challenge")
    await answer(
        inside, discord.press(gone, challenge, next(one for one in challenge.buttons if "play" in one))
    )

    question = await typed(inside, gone, server, "forget")
    assert "withdrawn from 1 tournament" in question.text
    assert "cannot finish the boards" in question.text
    assert "open table" not in question.text
    await answer(inside, discord.press(gone, question, "forget:leave"))
    assert "You are forgotten" in question.text
    for later in (lambda: inside.skip(10), inside.restart, lambda: inside.skip(3 * 24 * 3600)):
        await later()
        await inside.idle()
        assert not [trace for trace in ("Forgettable", gone.id, gone.dm.id) if str(trace) in stored(inside)]
    assert "Forgettable" not in cup.text
    assert not discord.front.errors


async def test_the_question_counts_a_tournaments_match_once_it_is_in_play(discord, inside):
    cup = Cup(discord, inside, 2)
    await cup.begin()
    assert "open table" not in (await cup.command(cup.users[0], "forget")).text
    for user in cup.users:
        await cup.press(user, "play")
    question = await cup.command(cup.users[0], "forget")
    assert "1 match goes on" in question.text

    (thread,), (table,) = cup.channel.threads, inside.bot.host.live
    assert "P0" in thread.name
    await cup.done(discord.press(cup.users[0], question, "forget:leave"))
    assert thread.name == str(table)


async def test_their_title_goes_from_a_rematch_that_someone_else_has_open(discord, inside):
    await inside.start()
    party = Party(discord, "server", people=2, players=2, title="Ali's birthday")
    await party.gather()
    ali, bahar = party.users
    ways = await typed(inside, ali, party.channel, "end")
    await answer(inside, discord.press(ali, ways, read(ways).actions["concede"]))
    await answer(inside, party.press(bahar, party.results[0], "rematch"))
    (rematch,) = inside.bot.host.live.values()
    assert rematch.table.title == "Ali's birthday"

    await answer(inside, discord.press(ali, await typed(inside, ali, party.channel, "forget"), "forget:yes"))
    assert not rematch.table.title
    assert "birthday" not in stored(inside)


@pytest.mark.parametrize("archived", [False, True])
async def test_their_name_goes_from_the_thread_of_an_ended_match(discord, inside, archived):
    cup = Cup(discord, inside, 4)
    await cup.begin()
    gone = cup.players(fixture := cup.event.undecided[0])[0]
    await cup.concede(fixture)
    theirs, other = sorted(cup.channel.threads, key=lambda one: gone.name not in one.name)
    assert gone.name in theirs.name
    theirs.archived, others_name = archived, other.name
    await cup.done(discord.press(gone, await cup.command(gone, "forget"), "forget:yes"))
    assert (theirs.name, theirs.archived, other.name) == (str(fixture.table), archived, others_name)


async def test_a_title_does_not_outlast_its_writer_in_a_lobby_that_they_left(discord, inside):
    await inside.start()
    party = Party(discord, "server", people=2, title="Ali's birthday")
    await party.open()
    ali, bahar = party.users
    await answer(inside, party.press(bahar, party.lobby, "sit:1"))
    await typed(inside, ali, party.channel, "leave")
    await answer(inside, discord.press(ali, await typed(inside, ali, party.channel, "forget"), "forget:yes"))
    (lobby,) = inside.bot.host.live.values()
    assert lobby.table.opener.id == bahar.id
    assert "birthday" not in stored(inside) + party.lobby.text


async def test_a_thread_loses_its_names_when_its_table_is_moved_away(discord, inside):
    cup = Cup(discord, inside, 2)
    await cup.begin()
    for user in cup.users:
        await cup.press(user, "play")
    (thread,), (live,) = cup.channel.threads, inside.bot.host.live.values()
    assert "P0" in thread.name
    await cup.command(cup.users[0], "table")
    assert (live.table.place.channel, thread.name) == (cup.channel.id, str(live.table.id))


STEPS = "bot.hosting.forgetting.Forgetting"


@pytest.mark.parametrize("again", [True, False], ids=["asked again", "left alone"])
@pytest.mark.parametrize(
    ("step", "error"),
    [
        (f"{STEPS}.leave_tables", Unreachable("locked")),
        (f"{STEPS}.leave_tables", None),
        (f"{STEPS}.erase", Unreachable("locked")),
        (f"{STEPS}.erase", Refusal(CLOSED)),
        (f"{STEPS}.erase", KeyError()),
        ("bot.storage.people.forget_requests.remove", Unreachable("locked")),
    ],
)
async def test_the_promise_stands_through_any_failure(club, caplog, step, error, again):
    ali, _ = await club.start(2)
    question = await ali.slash("forget")
    with patch(step, side_effect=error):
        assert await ali.press(question, "Leave and forget me") is None
        await club.wait(61)
    assert "Your request is saved" in question.text
    caplog.clear()
    if again:
        await ali.press(second := await ali.slash("forget"), second.labels[0])
        assert "You are forgotten" in second.text
    else:
        await club.wait(61)
    assert str(ali.id) not in stored(club)


async def test_while_their_request_stands_they_join_nothing_that_it_would_take_away(club):
    ali, sara = club.join("Ali"), club.join("Sara")
    with patch.object(Forgetting, "erase", side_effect=Unreachable("locked")):
        await ali.press(await ali.slash("forget"), "Forget me")
    await ali.press(question := await ali.slash("forget"), "Never mind")
    assert "Your request is saved" in question.text
    await sara.slash("new")
    for refused in (await ali.slash("new"), await ali.slash("daily"), await ali.press(club.table, "sit:1")):
        assert "still deleting your data" in refused.text
    await club.wait(61)
    await ali.press(club.table, "sit:1")
    await club.wait(61)
    assert club.live.table.occupants == {ali.id, sara.id}


async def test_a_request_that_a_press_has_finished_meanwhile_is_not_carried_out_again(club):
    ali, sara, erase = club.join("Ali"), club.join("Sara"), Forgetting.erase
    with patch.object(Forgetting, "erase", side_effect=Unreachable("locked")):
        for one in (ali, sara):
            await one.press(await one.slash("forget"), "Forget me")

    async def slow_for_ali(self, user, dms):
        await asyncio.sleep(20 * (user == ali.id))
        await erase(self, user, dms)

    with patch.object(Forgetting, "erase", slow_for_ali):
        await club.wait(61)
        await sara.press(await sara.slash("forget"), "Forget me")
        await club.start([sara, club.join("Reza")])
        await club.wait(25)
    assert sara.id in club.live.table.occupants


async def test_an_old_question_asks_again_if_there_is_more_to_lose(club):
    ali, sara = await club.start(2, clock="daily")
    question = await ali.slash("forget")
    await club.start([ali, sara], clock="daily")
    await ali.press(question, "Leave and forget me")
    assert "leave 2 open tables" in question.text
    await ali.press(question, "Leave and forget me")
    assert "You are forgotten" in question.text


@pytest.mark.parametrize("damage", ["tables SET state = substr(state, 1, 900)", "moves SET move = 'zz'"])
async def test_a_damaged_open_table_keeps_nobody(club, caplog, damage):
    ali, _ = await club.start(2, clock="daily")
    await club.move(3)
    await club.bot.drain()
    with closing(sqlite3.connect(club.bot.database.path)) as connection, connection:
        connection.execute(f"UPDATE {damage}")
        connection.execute("UPDATE tables SET waiting_for = ?", [ali.id])
    await club.env.restart_bot(club._make_bot())
    await ali.press(question := await ali.slash("forget"), question.labels[0])
    await club.wait(1)
    assert "You are forgotten" in question.text
    assert not [trace for trace in (str(ali.id), ali.name) if trace in stored(club)]
    caplog.clear()


@pytest.mark.parametrize("step", ["leave_tables", "erase"])
async def test_after_a_kill_they_are_forgotten_unasked_as_their_screen_says(club, monkeypatch, step):
    async def never(*_):
        await asyncio.sleep(10**6)

    monkeypatch.setattr("bot.client.DRAIN_SECONDS", 0)
    ali, sara = await club.start(2)
    with patch.object(Forgetting, step, never):
        await ali.press(question := await ali.slash("forget"), "Leave and forget me")
    assert str(ali.id) in stored(club)
    assert ali.result._interaction.token not in stored(club)
    await club.restart()
    await club.wait(1)
    assert not [trace for trace in (str(ali.id), ali.name) if trace in stored(club)]
    assert club.live.table.occupants == {sara.id}
    assert "even if this message does not change" in question.text
