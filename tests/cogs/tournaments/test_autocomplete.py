"""A start time's autocomplete on the simulated Discord."""

import asyncio
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import aiohttp
import pytest

from bot.cogs.tournaments.start import start_choices
from bot.demo.simulation.installs import NotOffered
from bot.demo.simulation.world import CHOICES, REPLY
from tests.cogs.tournaments.cup import Cup


async def offered(cup, typed):
    asked = cup.discord.autocomplete(cup.boss, cup.channel, "tournament", "start", typed)
    assert await asked.outcome() == CHOICES
    return asked.choices


@pytest.mark.parametrize("in_group", [False, True], ids=["server", "user install"])
async def test_the_second_reading_can_be_picked_in_the_persons_language_and_the_zone_here(
    discord, inside, in_group
):
    cup = Cup(discord, inside, 0, in_group=in_group)
    await inside.start()
    await inside.until(lambda: discord.api.commands)
    realm = (cup.channel.guild or cup.channel).id
    await inside.bot.delivery.preferences.change_realm(
        realm, lambda one: replace(one, time_zone="Asia/Tehran")
    )
    cup.boss.locale = "nl"
    evening, morning = await offered(cup, "morgen om 8")
    assert (evening["name"][:12], morning["name"][:12]) == ("Morgen 20:00", "Morgen 08:00")
    assert not cup.channel.messages
    await cup.command(start=morning["name"])
    starts = datetime.fromtimestamp(cup.event.starts_at, ZoneInfo("Asia/Tehran"))
    assert f"{starts:%R (%F}" in morning["name"]
    assert len(cup.channel.messages) == 1, "with no word of a guess"


async def test_a_slow_database_gets_an_answer_in_time_and_no_wrong_zone(discord, inside, monkeypatch):
    cup = Cup(discord, inside, 0)
    await inside.start()
    await inside.until(lambda: discord.api.commands)
    assert await offered(cup, "")
    monkeypatch.setattr(start_choices, "DEFER_AFTER", 0.01)
    monkeypatch.setattr(inside.bot.delivery.preferences, "load", lambda *_: asyncio.Event().wait())
    assert await offered(cup, "20:00") == []


async def test_the_simulated_discord_refuses_what_an_autocomplete_may_not_answer(discord, inside):
    cup = Cup(discord, inside, 0)
    await inside.start()
    await inside.until(lambda: discord.api.commands)
    await inside.stop()
    with pytest.raises(NotOffered):
        discord.autocomplete(cup.boss, cup.channel, "tournament", "name", "")
    typing = discord.autocomplete(cup.boss, cup.channel, "tournament", "start", "")
    command, good = discord.command(cup.boss, cup.channel, "hand"), {"name": "a", "value": "a"}
    flaws = ({"name": ""}, {"name": "a" * 101}, {"value": "a" * 101}, {"value": 1})
    answers = [
        (command, CHOICES, {"choices": [good]}, 400),
        (typing, REPLY, {"content": "a"}, 400),
        (typing, CHOICES, {"choices": [good] * 26}, 400),
        *((typing, CHOICES, {"choices": [good | flaw]}, 400) for flaw in flaws),
        (typing, CHOICES, {"choices": [good] * 25}, 204),
    ]
    async with aiohttp.ClientSession() as session:
        for asked, kind, data, status in answers:
            url = f"{discord.url}/interactions/{asked.id}/{asked.token}/callback"
            async with session.post(url, json={"type": kind, "data": data}) as response:
                assert response.status == status
    assert len(discord.front.violations) == len(answers) - 1
    discord.front.violations.clear()
