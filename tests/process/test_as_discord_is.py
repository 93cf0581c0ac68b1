"""A panel's bot, behind a filter, on a Discord that refuses all that it is known to."""

import sys

import pytest

from tests.loopback.audit import audit
from tests.loopback.players import Party
from tests.loopback.process import ROOT, Bot
from tests.loopback.proxies import Proxy

pytestmark = pytest.mark.long


async def test_main_py_plays_a_match_through_a_proxy_whatever_discord_refuses(discord, tmp_path):
    discord.api.enable_activities()
    discord.network.discord_ahead = 3600
    (guild := discord.guild()).picture_refusal = 400, 200000
    (tmp_path / ".env").write_text("HOKM_EMOJI=false", "utf-16")
    (tmp_path / "main.py").write_bytes((ROOT / "main.py").read_bytes())
    async with (
        Proxy() as proxy,
        Bot(discord, tmp_path, program=(sys.executable, "main.py"), DISCORD_PROXY=proxy.url) as bot,
    ):
        await bot.start()
        party = Party(discord, discord.channel(guild), people=2, clock="fast")
        await party.gather()
        for bans, ban in enumerate([(429, 0), (403, 40333)], 1):
            await party.play(party.step + 4)
            await party.until(lambda: party.turn)
            discord.network.ban = ban
            party.press_move()
            await bot.says("Clocks stand still", bans)
            discord.network.ban = None
            await bot.says("Players can play again", bans)
        user = party.users[0]
        party.press(user, view := party.views[user], "more")
        await party.until(lambda: user in party.mores)
        party.press(user, party.mores[user], "more:close")
        await party.until(lambda: view.deleted and party.views[user] is party.mores[user])
        await party.play()
        await party.until(lambda: not party.behind)
        await audit(bot, [party])
        assert {"hokm"} < {command["name"] for command in discord.api.commands}
        assert discord.front.errors[400, 200000]
        assert not discord.front.errors[400, 50109]
        assert "Traceback" not in bot.log
