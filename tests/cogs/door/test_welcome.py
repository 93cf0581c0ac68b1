"""A server that adds the bot gets one welcome, whatever comes between."""

import time

import pytest

from bot.cogs.door.greeter import NONCE_HOLDS
from bot.delivery.requests.api import Api
from bot.delivery.requests.failure import Failed
from bot.demo.simulation import payloads
from bot.demo.simulation.world import Message
from bot.hosting.welcomes import OWED_FOR, Welcomes
from bot.storage.errors import Unreachable
from bot.storage.schema import chores
from tests.released.town import said


def newcomer(discord, channels=1):
    server = discord.guild(with_bot=False)
    return server, *(discord.channel(server) for _ in range(channels))


def welcomes(server):
    return [
        one for channel in server.channels for one in channel.messages.values() if "setup:fa" in one.buttons
    ]


async def settle(town):
    """Events arrive in order, so once this command is answered the bot has heard all before it."""
    user = town.discord.user("Passer-by")
    await town.inside.idle()
    await town.slash(user, user.dm, "help")


async def add(town, server):
    town.discord.invite_bot(server)
    await settle(town)


async def test_the_welcome_comes_once_through_restarts_and_new_sessions(town, discord, inside):
    server, _, system = newcomer(discord, 2)
    server.system_channel = system
    await add(town, server)
    (welcome,) = welcomes(server)
    assert welcome.channel is system
    assert "Admins" in said(welcome)
    assert "مدیران" in said(welcome)
    assert not welcome.pinged
    del system.messages[welcome.id]
    discord.api._nonces.clear()
    discord.gateway.dispatch(server, "GUILD_CREATE", payloads.guild(server))
    await settle(town)
    await inside.restart()
    await settle(town)
    assert not welcomes(server)


@pytest.mark.parametrize("system", ["none", "hidden", "refusing"])
async def test_another_channel_does_when_the_system_channel_will_not(town, discord, system):
    server, first, second = newcomer(discord, 2)
    if system != "none":
        server.system_channel, first.admits_bot, first.hidden = first, False, system == "hidden"
    await add(town, server)
    assert [one.channel for one in welcomes(server)] == [first if system == "none" else second]
    assert len(discord.api.trespasses) == (system == "refusing")


@pytest.mark.parametrize("meanwhile", ["nothing", "they play", "a week passes"])
async def test_a_bot_that_may_post_nowhere_waits_until_it_is_let_in(town, discord, inside, meanwhile):
    server, channel = newcomer(discord)
    channel.admits_bot, channel.hidden = False, True
    await add(town, server)
    assert not (channel.messages)
    assert not (discord.api.trespasses)
    if meanwhile == "they play":
        await town.slash(discord.user("Ali"), channel, "new")
    await inside.skip(OWED_FOR if meanwhile == "a week passes" else 0)
    channel.admits_bot, channel.hidden = True, False
    discord.gateway.dispatch(server, "CHANNEL_UPDATE", payloads.channel(channel))
    await settle(town)
    assert len(welcomes(server)) == (meanwhile == "nothing")


@pytest.mark.parametrize("ran_before", [False, True])
async def test_a_server_that_added_the_bot_while_it_was_off_is_welcomed(discord, inside, ran_before):
    if ran_before:
        await inside.start()
        await inside.stop()
    (server, _), (old, _) = newcomer(discord), newcomer(discord)
    discord.invite_bot(server)
    old.has_bot, old.joined_at = True, time.time() - OWED_FOR - 60
    await inside.start()
    await inside.idle()
    assert (len(welcomes(server)), len(welcomes(old))) == (1, 0)


async def test_an_upgrade_welcomes_only_those_who_come_after_it(town, discord, inside):
    user = discord.user("Ali")
    await town.slash(user, user.dm, "new")
    await inside.bot.database.write(lambda connection: connection.execute(chores.delete()).rowcount)
    await inside.stop()
    (before, _), (after, _) = newcomer(discord), newcomer(discord)
    before.has_bot, before.joined_at = True, time.time() - 60
    await inside.start()
    await add(town, after)
    await inside.restart()
    await settle(town)
    assert (len(welcomes(before)), len(welcomes(after))) == (0, 1)


async def test_removing_the_bot_and_adding_it_again_brings_a_new_welcome(town, discord):
    server, _ = newcomer(discord)
    await add(town, server)
    discord.remove_bot(server)
    discord.api._nonces.clear()
    await add(town, server)
    assert len(welcomes(server)) == 2


@pytest.mark.parametrize("then", ["at once", "later", "after a restart"])
@pytest.mark.parametrize("history", [True, False])
@pytest.mark.parametrize("arrived", [True, False])
async def test_a_lost_request_or_answer_leaves_one_welcome(
    town, discord, inside, monkeypatch, arrived, history, then
):
    async def lost(*request, **options):
        if arrived:
            await send(*request, **options)
        raise Failed(0)

    server, _ = newcomer(discord)
    send, server.shows_history = Api.send, history
    with monkeypatch.context() as faulty:
        faulty.setattr(Api, "send", lost)
        await add(town, server)
        if then == "after a restart":
            await inside.stop()
    if then != "at once":
        discord.api._nonces.clear()
    if then == "after a restart":
        monkeypatch.setattr("bot.cogs.door.greeter.NONCE_HOLDS", 0)
        await inside.start()
    await inside.skip(5 if then == "at once" else NONCE_HOLDS + 1)
    await settle(town)
    assert len(welcomes(server)) == 1


@pytest.mark.parametrize("history", [True, False])
async def test_after_chatter_it_is_sent_again_only_if_the_bot_can_see_that_it_is_missing(
    town, discord, inside, monkeypatch, history
):
    async def lost(*_, **__):
        raise Failed(0)

    server, channel = newcomer(discord)
    server.shows_history = history
    with monkeypatch.context() as faulty:
        faulty.setattr(Api, "send", lost)
        await add(town, server)
    chatter = Message(channel, None, 0, content="hello", by_person=True)
    channel.messages[chatter.id] = chatter
    await inside.skip(NONCE_HOLDS + 1)
    assert len(welcomes(server)) == history


async def test_it_waits_for_the_database(town, discord, inside, monkeypatch):
    async def down(*_):
        raise Unreachable("down")

    server, _ = newcomer(discord)
    with monkeypatch.context() as faulty:
        faulty.setattr(Welcomes, "note", down)
        await add(town, server)
        assert not welcomes(server)
    await inside.skip(60)
    assert len(welcomes(server)) == 1
