"""The threads of a tournament's matches, and what Discord may refuse of them."""

import aiohttp
import pytest

from bot.demo.simulation import threads
from bot.demo.simulation.world import Rejected
from tests.cogs.tournaments.cup import Cup
from tests.loopback.network import Fault


async def test_without_threads_the_channel_hears_only_of_a_late_player_whom_nothing_else_reaches(
    discord, inside
):
    cup = Cup(discord, inside, 2)
    cup.channel.guild.most_threads = 0
    await cup.begin(clock="off")
    for user in cup.users:
        await cup.press(user, "play")
    (live,) = inside.bot.host.live.values()
    assert len(cup.public) == 2
    await inside.skip(16 * 60)
    (alert,) = cup.told("your turn")
    assert [one.id for one in alert.pinged] == [live.snapshot.mover]
    assert not cup.channel.threads


@pytest.mark.parametrize("code", [200001, 20031, 50035])
async def test_a_thread_whose_name_is_refused_gets_one_without_its_players(discord, inside, code):
    cup = Cup(discord, inside, 4)
    cup.users[0].name, guild = "B4dword", cup.channel.guild
    guild.blocked_words, guild.thread_name_refusal = {"b4dword"}, code
    await cup.begin()
    plain, whole = sorted((one.name for one in cup.channel.threads), key=len)
    assert (plain.count(" · "), whole.count(" · ")) == (2, 3)
    assert plain.split(" · ")[0] == whole.split(" · ")[0]
    assert discord.front.errors[400, code] == 1


async def test_a_thread_of_which_no_name_is_taken_costs_no_other_match_its_own(discord, inside, monkeypatch):
    start, names = threads.start, []

    def refusing_the_first(parent, body, source):
        names.append(body["name"])
        if body["name"].endswith(names[0].split()[-1]):
            raise Rejected(400, 50035, "Invalid Form Body")
        return start(parent, body, source)

    monkeypatch.setattr(threads, "start", refusing_the_first)
    await (cup := Cup(discord, inside, 8)).begin()
    for user in cup.users:
        await cup.press(user, "play")
    assert (len(cup.channel.threads), discord.front.errors[400, 50035]) == (3, 3)


async def test_a_thread_that_was_made_just_before_a_kill_is_not_made_again(discord, inside, monkeypatch):
    cup = Cup(discord, inside, 2)
    with monkeypatch.context() as killed:
        killed.setattr("bot.delivery.threads._posted_in", lambda table, _: table)
        await cup.begin()
    await inside.restart()
    await inside.idle()
    (thread,), (live,) = cup.channel.threads, inside.bot.host.live.values()
    assert live.table.posted
    assert live.table.place.channel == thread.id


@pytest.mark.parametrize("fault", [Fault.ERROR_500_AFTER, Fault.RESET_AFTER, Fault.ERROR_503])
async def test_a_thread_whose_making_seems_to_fail_is_made_once(discord, inside, monkeypatch, fault):
    carry, dispatch, faults = discord.front._carry, discord.gateway.dispatch, [fault]

    def failing_once(route, request, raw, _):
        return carry(
            route, request, raw, faults.pop() if faults and route.path.endswith("/threads") else None
        )

    def lagging(guild, event, *rest):
        return event == "THREAD_CREATE" or dispatch(guild, event, *rest)

    monkeypatch.setattr(discord.front, "_carry", failing_once)
    monkeypatch.setattr(discord.gateway, "dispatch", lagging)
    monkeypatch.setattr("bot.delivery.threads.PAUSES", (0,))
    await (cup := Cup(discord, inside, 2)).begin()
    (thread,), (live,) = cup.channel.threads, inside.bot.host.live.values()
    assert (faults, live.table.place.channel, len(thread.messages)) == ([], thread.id, 1)


async def test_a_reset_as_windows_reports_it_makes_no_second_thread(discord, inside, monkeypatch):
    start, resets = aiohttp.ClientResponse.start, [aiohttp.ClientOSError(10054, "reset")]

    async def resetting_once(response, connection):
        await start(response, connection)
        if resets and response.url.path.endswith("/threads"):
            raise resets.pop()
        return response

    monkeypatch.setattr(aiohttp.ClientResponse, "start", resetting_once)
    monkeypatch.setattr("bot.delivery.threads.PAUSES", (0,))
    await (cup := Cup(discord, inside, 2)).begin()
    assert (resets, [len(thread.messages) for thread in cup.channel.threads]) == ([], [1])
