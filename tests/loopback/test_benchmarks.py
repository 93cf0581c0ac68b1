"""The benchmarks' own server and stored tables. Nothing is timed."""

import math

import aiohttp
import pytest

from tests.loopback.server import TOKEN

pytest.importorskip("uvloop")

from benchmarks.serving import stored
from benchmarks.serving.express import Discord, serving
from benchmarks.serving.restart import Redrawing
from benchmarks.serving.window import Delays, eventually, watching


async def test_the_bare_server_keeps_the_checks_and_limits():
    headers = {"Authorization": f"Bot {TOKEN}"}
    async with Discord() as discord, aiohttp.ClientSession(headers=headers) as session:
        channel = discord.channel(discord.guild())

        async def post(path=f"/channels/{channel.id}/messages", **how):
            async with session.post(discord.url + path, **how) as response:
                return response.status, (await response.json()).get("code")

        form = aiohttp.FormData({"payload_json": '{"content": "A picture"}'})
        form.add_field("files[0]", bytes(300_000), filename="big.png")
        assert await post(data=form) == (200, None)
        assert [one.attachments[0]["size"] for one in channel.messages.values()] == [300_000]
        assert await post(json={"content": "Hi"}, headers={"Authorization": "Bot other"}) == (401, 0)
        assert await post("/nowhere") == (404, 0)
        assert await post(json={"content": "x" * 2001}) == (400, 50035)
        assert len(discord.front.violations) == 2
        assert await post(json={"content": "Hi"}) == (200, None)
        discord.limits.shut_budget(60)
        assert await post(json={"content": "Hi"}) == (429, 0)


@pytest.mark.long
async def test_stored_tables_play_on_and_an_unshown_move_is_waited_for():
    async with serving(0, HOKM_SEARCH="false", HOKM_EMOJI="false") as bot:
        parties = await stored.resume(bot, 3, most_moves=30)
        async with watching(bot, parties) as window:
            for party in parties:
                await party.play(party.step + 1)
                await party.until(lambda party=party: not party.behind)
        delays = window.delays()
        assert (window.moves, len(delays.next_hand), len(delays.table)) == (3, 3, 3)
        assert len(delays.own_hand + delays.next_hand + delays.waiting_hands) == 3 * 4
        assert all(0 < delay < math.inf for some in delays for delay in some)

        await bot.kill()
        found = await stored.read(bot, move_on=True)
        assert [found[party.table].match.step - party.step for party in parties] == [1] * 3
        redrawing = Redrawing({party: found[party.table] for party in parties})
        assert redrawing.movers() == [math.inf] * 3
        await bot.start()
        await eventually(redrawing.done, 60)
        assert redrawing.done()
        assert all(party.turn for party in parties)
        assert not bot.discord.front.violations


def test_a_hand_is_up_to_date_only_if_it_showed_the_move_within_a_second():
    delays = Delays(next_hand=[0.1], waiting_hands=[1.5, math.inf], table=[9], own_hand=[0.9])
    assert delays.fresh == 0.5
