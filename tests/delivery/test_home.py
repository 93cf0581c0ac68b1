"""The home's panel, where Discord caps its edits or a kill has left a second one."""

from bot.delivery.home.panel import LOOK_SOON
from bot.demo.simulation.world import SILENT
from tests.delivery.test_shut_out import copy_of


def panels(channel):
    return [one for one in channel.messages.values() if "home:ping" in one.buttons]


async def open_home(discord, inside):
    channel, admin = discord.channel(discord.guild()), discord.user("Admin")
    admin.moderator = True
    await inside.start()
    await discord.command(admin, channel, "home").outcome()
    await inside.until(lambda: panels(channel))
    await inside.idle()
    return channel, panels(channel)[0]


async def test_a_panel_that_is_out_of_edits_is_posted_anew(discord, inside):
    channel, panel = await open_home(discord, inside)
    panel.worn = True
    discord.command(discord.user("Ali"), channel, "new")
    await inside.until(lambda: panel.deleted and panels(channel))
    (new,) = panels(channel)
    assert "Ali" in new.text
    assert new.flags & SILENT


async def test_a_pinned_panel_waits_out_the_cap(discord, inside):
    channel, panel = await open_home(discord, inside)
    panel.worn = panel.pinned = True
    await inside.skip(LOOK_SOON)
    discord.command(discord.user("Ali"), channel, "new")
    await inside.until(lambda: discord.front.errors[429, 30046])
    panel.worn = False
    await inside.skip(60)
    await inside.until(lambda: "Ali" in panel.text)
    assert panels(channel) == [panel]


async def test_a_second_panel_is_deleted(discord, inside):
    channel, panel = await open_home(discord, inside)
    copy_of(panel)
    await inside.restart()
    await inside.skip(LOOK_SOON)
    assert panels(channel) == [panel]


async def test_eight_presses_at_once_make_two_threads(discord, inside):
    channel, panel = await open_home(discord, inside)
    for n in range(8):
        discord.press(discord.user(f"P{n}"), panel, "home:play")
    await inside.until(lambda: [len(one.messages) for one in channel.threads] == [1, 1])
    await inside.until(lambda: all(str(one.id) in panel.text for one in channel.threads))
    assert [one for one in channel.messages.values() if not one.viewer] == [panel]
