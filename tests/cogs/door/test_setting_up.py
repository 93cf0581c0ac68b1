"""The welcome's form, and the server's pages of `/hokm settings`."""

import pytest

from bot.demo.simulation.content import controls
from bot.locales.voice import LANGUAGES
from bot.storage.people import preferences
from bot.storage.people.preferences import RealmSettings
from tests.cogs.door.test_welcome import add, newcomer, welcomes
from tests.released.town import said

MANAGE_ROLES = 1 << 28


@pytest.fixture
async def welcome(town, discord):
    server, *_ = newcomer(discord, 2)
    await add(town, server)
    return welcomes(server)[0]


async def stored(town, channel):
    return await town.inside.bot.database.read(preferences.of_realm, channel.guild.id)


async def fill(town, user, message, code="", /, **answers):
    await (asked := town.discord.press(user, message, f"setup:{code}")).outcome()
    await town.answer(sent := town.discord.submit(asked, answers))
    assert all(one.viewer is user for one in sent.replies)
    return sent.replies


def panels(channel):
    return [one for one in channel.messages.values() if "home:play" in one.buttons and not one.viewer]


@pytest.mark.parametrize(("code", "language", "zone"), [("", None, None), ("fa", "fa", "Asia/Tehran")])
async def test_the_form_as_it_stands_makes_a_running_home(town, admin, welcome, code, language, zone):
    channel = welcome.channel
    (answer,) = await fill(town, admin, welcome, code)
    chosen = await stored(town, channel)
    assert (chosen.home, chosen.language, chosen.time_zone) == (channel.id, language, zone)
    assert f"<#{channel.id}>" in answer.text
    await town.inside.until(lambda: panels(channel))
    assert ("The card room" in said(panels(channel)[0])) == (not code)


@pytest.mark.parametrize("code", LANGUAGES)
async def test_sending_it_again_changes_nothing_in_any_language(town, admin, welcome, code):
    other = welcome.channel.guild.channels[1]
    await fill(town, admin, welcome, home=str(other.id), language="nl", city="Denver")
    chosen = await stored(town, other)
    assert (chosen.home, chosen.language, chosen.time_zone) == (other.id, "nl", "America/Denver")
    await fill(town, admin, welcome, code)
    assert await stored(town, other) == chosen


async def test_a_server_may_do_without_a_home(town, admin, welcome):
    (answer,) = await fill(town, admin, welcome, home="", zone="Asia/Kabul")
    chosen = await stored(town, welcome.channel)
    assert (chosen.home, chosen.time_zone, "no home" in answer.text) == (None, "Asia/Kabul", True)


async def test_a_closed_channel_and_an_unknown_city_lose_no_other_answer(town, discord, admin, welcome):
    discord.hide_from_bot(closed := welcome.channel.guild.channels[1])
    answer, cities = await fill(town, admin, welcome, home=str(closed.id), language="en", city="Stokholm")
    assert await stored(town, closed) == RealmSettings(language="en")
    assert "view and write" in answer.text
    await town.pick(admin, cities, "zone", "Europe/Stockholm")
    await fill(town, admin, answer)
    chosen = await stored(town, closed)
    assert (chosen.home, chosen.time_zone) == (welcome.channel.id, "Europe/Stockholm")


async def test_only_manage_server_may_open_the_form_or_send_it(town, discord, admin, welcome):
    member = discord.user("Ali")
    assert "takes Manage Server" in (await town.answer(discord.press(member, welcome, "setup:"))).text
    assert "راه‌اندازی" in (await town.answer(discord.press(member, welcome, "setup:fa"))).text
    await (asked := discord.press(admin, welcome, "setup:")).outcome()
    admin.moderator = False
    assert "takes Manage Server" in (await town.answer(discord.submit(asked, {}))).text
    assert await stored(town, welcome.channel) == RealmSettings()


async def test_each_new_setting_is_saved_and_shown_on_its_own_page(town, discord, admin):
    channel = discord.channel(discord.guild())
    page = await town.slash(admin, channel, "settings")
    await town.press(admin, page, "page:home")
    assert "house:home_only" not in controls(page)
    await town.answer(discord.pick(admin, page, "house:home", [channel]))
    await town.inside.until(lambda: panels(channel))
    switches = {"home_only": "home_only", "home_posts": "home_posts", "rated": "rates_drawn_only"}
    for name, field in switches.items():
        if name == "rated":
            await town.press(admin, page, "page:server")
        for value in ("on", "off"):
            await town.pick(admin, page, name, value)
            assert getattr(await stored(town, channel), field) == (value == "on")
            assert [one["value"] for one in controls(page)[f"house:{name}"]["options"] if one["default"]] == [
                value
            ]
    await town.answer(discord.pick(admin, page, "house:home", []))
    await town.inside.until(lambda: not panels(channel))
    assert await stored(town, channel) == RealmSettings()


async def test_the_champions_role_is_checked_before_it_is_saved(town, discord, admin):
    server, channel = newcomer(discord)
    ours, champion, mighty = (discord.role(server, name) for name in ("Hokm", "Champion", "Mighty"))
    ours.of_bot, ours.permissions, ours.position, mighty.permissions = True, MANAGE_ROLES, 5, 8
    server.held[admin] = {ours}
    await add(town, server)
    page = await town.press(admin, await town.slash(admin, channel, "settings"), "page:home")
    assert "carries permissions" in (await town.pick(admin, page, "champions", mighty)).text
    assert (await stored(town, channel)).champion_role is None
    await town.pick(admin, page, "champions", champion)
    assert (await stored(town, channel)).champion_role == champion.id
    discord.gateway.dispatch(
        server, "GUILD_ROLE_DELETE", {"guild_id": str(server.id), "role_id": str(champion.id)}
    )
    assert "has been deleted" in (await town.press(admin, page, "page:home")).text
    await town.pick(admin, page, "champions")
    assert (await stored(town, channel)).champion_role is None
