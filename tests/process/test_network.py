"""Proxies, certificates, and a line that is down."""

import asyncio
import re
import ssl
import time
from contextlib import asynccontextmanager

import pytest
import trustme
from aiohttp import web

from bot.demo.simulation.server import DEADLINE
from tests.loopback import hurried
from tests.loopback.network import Fault
from tests.loopback.players import Party
from tests.loopback.process import Bot
from tests.loopback.proxies import Proxy

pytestmark = pytest.mark.long

PASSWORD = "p@ss/w#rd:1"


@asynccontextmanager
async def as_discord_com(discord, authority):
    """The same server over TLS, under names that only the proxy can look up. Gives them with their port."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("api.discord.test", "gateway.discord.test").configure_cert(context)
    await (site := web.TCPSite(discord._runner, "127.0.0.1", 0, ssl_context=context)).start()
    discord.url, discord.gateway.url = (
        "https://api.discord.test/api/v10",
        "wss://gateway.discord.test/gateway",
    )
    yield dict.fromkeys(("api.discord.test", "gateway.discord.test"), site.port)


@pytest.mark.parametrize(("kind", "setting"), [("socks5", "DISCORD_PROXY"), ("http", "https_proxy")])
async def test_a_proxy_carries_a_match_over_tls_and_looks_up_the_names(discord, tmp_path, kind, setting):
    discord.deadline = DEADLINE  # a press may go down with the gateway, and is then made again
    (authority := trustme.CA()).cert_pem.write_to_path(tmp_path / "root.pem")
    async with (
        as_discord_com(discord, authority) as names,
        Proxy(kind, PASSWORD, names) as proxy,
        Bot(discord, tmp_path, SSL_CERT_FILE=str(tmp_path / "root.pem"), **{setting: proxy.url}) as bot,
    ):
        await bot.start()
        party = Party(discord, discord.channel(discord.guild()), people=1, in_dms=[0], level="easy")
        await party.gather()
        await party.play(12)
        discord.gateway.drop()
        await party.play(20)
        assert {host for host, _ in proxy.asked} == set(names)
        assert "Traceback" not in bot.log
        assert "w#rd" not in bot.log


async def test_an_untrusted_certificate_is_refused_with_its_cure(discord, tmp_path):
    async with (
        as_discord_com(discord, trustme.CA()) as names,
        Proxy(names=names) as proxy,
        Bot(discord, tmp_path, DISCORD_PROXY=proxy.url) as bot,
    ):
        bot.launch()
        await bot.says("the certificate failed")
        assert "SSL_CERT_FILE" in bot.log
        assert discord.front.requests == 0


async def test_it_waits_for_the_router_and_can_be_stopped_meanwhile(discord, tmp_path):
    async with Proxy() as line, Bot(discord, tmp_path, DISCORD_PROXY=line.url) as bot:
        line.cut()
        bot.launch()
        await bot.says("Trying again in 2 s")
        bot.process.terminate()
        assert await bot.exit_status() == 0
        bot.launch()
        await bot.says("Trying again in 1 s", times=2)
        line.mend()
        await bot.says("Ready as")
        assert re.search("Cannot reach Discord .*DISCORD_PROXY", bot.log)
        assert "Traceback" not in bot.log
        assert "Unclosed" not in bot.log


@pytest.mark.parametrize("outage", ["dropped", "silent", "failing", (429, 0), (403, 40333)], ids=str)
async def test_no_clock_runs_while_players_cannot_reach_the_bot(discord, tmp_path, outage):
    async with (
        Proxy() as line,
        Bot(discord, tmp_path, program=hurried.PROGRAM, DISCORD_PROXY=line.url) as bot,
    ):
        await bot.start()
        await bot.says("Ready as")
        party = Party(discord, discord.channel(discord.guild()), people=2, players=2, clock="fast")
        await party.gather()
        if outage == "failing":
            discord.network.faults, discord.network.fault_rate = [Fault.ERROR_503], 1
        elif isinstance(outage, tuple):
            discord.network.ban = outage
        else:
            line.cut(silently=outage == "silent")
        await asyncio.gather(bot.says("Clocks stand still"), asyncio.sleep(hurried.FIRST_TURN + 1))
        writes = {view: view.writes for view in (party.public, *party.views.values())}
        line.mend()
        discord.network.fault_rate, discord.network.ban, mended = 0, None, time.time()

        def deadline():
            return max(map(int, re.findall(r"<t:(\d+)", party.turn.view.text))) if party.turn else 0

        await party.until(lambda: party.step or deadline() >= mended + hurried.FIRST_TURN - 1)
        assert party.step == 0
        await party.until(lambda: all(view.writes > before for view, before in writes.items()))
        await party.until(lambda: party.step == 1)  # the clock runs again
        assert "Traceback" not in bot.log


async def test_a_token_that_is_reset_ends_the_bot_with_one_line(discord, bot):
    await bot.start()
    discord.gateway._token = "another"
    discord.gateway.drop()
    assert await bot.exit_status() == 1
    assert "Discord refused the token" in bot.log
    assert "Traceback" not in bot.log


async def test_a_sign_in_page_in_discords_place_is_waited_out(discord, bot):
    async def page(_route, _request, _raw):
        return web.Response(text="<h1>Sign in</h1>", content_type="text/html")

    discord.front._deliver = page
    bot.launch()
    await bot.says("something else answers in its place")
    assert "something else answers" in (await bot.run("doctor")).stdout
    del discord.front._deliver
    await bot.says("Ready as")
