"""A real bot on a machine that stalls, or whose clock is wrong."""

import asyncio
import re
import signal
import time

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from tests.loopback import hurried, mishaps
from tests.loopback.players import Party
from tests.loopback.process import PATIENCE, Bot

pytestmark = pytest.mark.long


@pytest.fixture
async def bot(discord, tmp_path):
    async with Bot(discord, tmp_path, program=hurried.PROGRAM, HOKM_METRICS_PORT=str(unused_port())) as bot:
        yield bot
        assert "Traceback" not in bot.log


async def fast_table(bot):
    await bot.start()
    await bot.says("Ready as")
    party = Party(bot.discord, bot.discord.channel(bot.discord.guild()), people=2, players=2, clock="fast")
    await party.gather()
    await party.until(lambda: party.turn)
    return party


def deadline(party):
    return max(map(int, re.findall(r"<t:(\d+)", party.turn.view.text))) if party.turn else 0


async def health_becomes(bot, status):
    url = f"http://127.0.0.1:{bot.environment['HOKM_METRICS_PORT']}/health"
    async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as session:
        while True:
            async with session.get(url) as response:
                if response.status == status:
                    return await response.text()
            await asyncio.sleep(0.05)


async def has_a_full_turn(party):
    full = time.time() + hurried.FIRST_TURN - 1
    await party.until(lambda: party.step or deadline(party) >= full)
    return party.step == 0


async def test_nobody_is_timed_out_while_the_process_gets_no_processor(bot):
    party = await fast_table(bot)
    bot.process.send_signal(signal.SIGSTOP)
    await asyncio.sleep(hurried.FIRST_TURN + 1)
    bot.process.send_signal(signal.SIGCONT)
    assert "starved" in await health_becomes(bot, 503)
    assert await has_a_full_turn(party)
    await health_becomes(bot, 200)


async def test_a_player_whose_move_could_not_be_stored_has_a_full_turn_afterwards(bot):
    party = await fast_table(bot)
    async with mishaps.locked_database(bot):
        assert await party.press_move().outcome()
        assert "database" in await health_becomes(bot, 503)
        await asyncio.sleep(hurried.FIRST_TURN - 3)
    assert await has_a_full_turn(party)


async def test_play_goes_on_when_the_system_clock_is_set_back(bot):
    party = await fast_table(bot)
    await party.play(4)
    bot.process.send_signal(signal.SIGUSR1)
    await party.play(20)
    await party.until(lambda: party.turn and not party.behind)
    assert {press.step for press in party.presses} == set(range(20))
    assert deadline(party) > time.time()
    await bot.says("2 min behind Discord's")


@pytest.mark.parametrize(("ahead", "words"), [(3600, "60 min behind"), (-3600, "60 min ahead of")])
async def test_a_wrong_clock_is_named_and_deadlines_go_by_discords(discord, bot, ahead, words):
    discord.network.discord_ahead = ahead
    party = await fast_table(bot)
    assert deadline(party) == pytest.approx(time.time() + ahead + hurried.FIRST_TURN, abs=4)
    assert bot.log.count(words) == 1
    assert words in (await bot.run("doctor")).stdout


async def test_a_heartbeat_that_is_answered_at_once_is_not_said_to_be_behind(discord, bot):
    discord.gateway.heartbeat_interval = 10_200  # discord.py complains from 10 s on
    await bot.start()
    await asyncio.sleep(22)
    assert "keep up" not in bot.log
