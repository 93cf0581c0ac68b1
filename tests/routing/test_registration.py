"""Where `/hokm` is offered, and what the host is told of it."""

import logging
from types import SimpleNamespace

import pytest

from bot.cli.doctor.report import Report
from bot.cli.doctor.service import _check_commands, _check_installs
from bot.routing.registration import ALLOW_USER_INSTALLS
from tests.loopback.places import PLACES, place

WITH_THE_BOT = ["server", "thread", "bot's DM"]


@pytest.mark.parametrize("user_installs", ["off", "refused", "on"])
async def test_the_commands_are_offered_wherever_the_application_allows(
    discord, inside, caplog, monkeypatch, user_installs
):
    caplog.set_level(logging.INFO, "bot")
    discord.api.allow_user_installs(user_installs == "on")
    if user_installs == "refused":  # the application does not say so beforehand
        monkeypatch.setattr("discord.AppInfo.guild_integration_config", None)
    await inside.start()
    await inside.idle()
    user = discord.user("Ali")
    offered = [kind for kind in PLACES if discord.offers_commands(user, place(discord, kind, [user]))]
    assert offered == ([*PLACES] if user_installs == "on" else WITH_THE_BOT)
    assert discord.front.errors[400, 50035] == (user_installs == "refused")
    assert (ALLOW_USER_INSTALLS in caplog.text) == (user_installs != "on")
    assert "scope=bot+applications.commands&permissions=" in caplog.text
    assert "scope=applications.commands&integration_type=1" in caplog.text


@pytest.mark.parametrize("name", ["launch", "hokm"])
async def test_with_activities_the_cure_that_doctor_names_works_and_the_activity_stays(
    discord, inside, capsys, name
):
    discord.api.enable_activities()
    discord.api.commands[0]["name"] = name
    await inside.start()
    await inside.idle()
    assert discord.offers_commands(discord.user("Ali"), discord.channel(discord.guild()))
    assert [(one["name"], one["handler"]) for one in discord.api.commands if one["type"] == 4] == [(name, 2)]
    assert not discord.front.errors

    discord.api.commands.sort(key=lambda one: -one["type"])
    await _check_commands(Report(), inside.bot.delivery.outbox.api)
    assert "Discord has all" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("allowed", "sent", "said"),
    [
        (True, [0, 1], "ok "),
        (True, [0], "were sent without them"),
        (False, [0], "tick User Install"),
        (False, None, "tick User Install"),
    ],
)
def test_doctor_says_how_to_get_user_installs(capsys, allowed, sent, said):
    application = SimpleNamespace(
        id=7, guild_integration_config=True, user_integration_config=allowed or None
    )
    _check_installs(report := Report(), application, {"integration_types": sent} if sent else {})
    line = capsys.readouterr().out
    assert said in line
    assert "client_id=7&scope=applications.commands&integration_type=1" in line
    assert report.close() == 0
