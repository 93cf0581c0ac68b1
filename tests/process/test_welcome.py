"""A kill between posting the welcome and recording it."""

import pytest

from tests.cogs.door.test_welcome import newcomer, welcomes
from tests.loopback.audit import query
from tests.process.test_shards import eventually


@pytest.mark.long
async def test_a_kill_as_the_welcome_is_posted_brings_no_second_one(discord, bot):
    server, channel = newcomer(discord)
    await bot.start()
    channel.watchers.append(lambda _: bot.process.kill())
    discord.invite_bot(server)
    await bot.exit_status()
    await bot.kill()
    done = "SELECT 1 FROM chores WHERE kind = 'welcome' AND state LIKE '%true%'"
    assert not await query(bot, done)
    await bot.start()
    await eventually(lambda: query(bot, done))
    assert len(welcomes(server)) == 1
