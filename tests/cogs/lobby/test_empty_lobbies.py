"""A lobby that nobody else joined leaves no message behind, wherever it was opened."""

import pytest

from bot.delivery.sync.panels import PANEL_LIFE
from bot.demo.simulation.content import controls
from bot.hosting.tables.sleepers import SLEEP_AFTER
from tests.delivery.test_chats import public
from tests.delivery.test_chats import town as town

EVERYWHERE = pytest.mark.parametrize("kind", ["server", "group DM", "server without the bot"])


def control(message, action):
    return next(one for one in controls(message) if f":{action}" in one)


async def with_invitation(town, kind, **options):
    channel = town.chat(kind)
    lobby = await town.slash(town.ali, channel, "new", **options)
    dialog = await town.press(town.ali, lobby, control(lobby, "invite"))
    await town.pick(town.ali, dialog, control(dialog, "hold:partner"), town.sara)
    assert len(public(channel)) == 2
    return channel


@EVERYWHERE
@pytest.mark.parametrize(("command", "confirm"), [("leave", "quit"), ("end", "close"), ("forget", "leave")])
async def test_ending_it_deletes_it_with_its_invitations(town, kind, command, confirm):
    channel = await with_invitation(town, kind)
    question = await town.slash(town.ali, channel, command)
    await town.press(town.ali, question, control(question, confirm))
    await town.inside.idle()
    assert public(channel) == []


async def test_its_expiry_deletes_its_invitations_after_a_restart_and_a_sleep(town):
    channel = await with_invitation(town, "server", clock="daily")
    posted = public(channel)
    await town.inside.restart()
    await town.inside.skip(PANEL_LIFE)  # Invite keeps it awake
    await town.inside.skip(SLEEP_AFTER + 1)
    assert not town.inside.bot.host.live
    for _ in range(7 * 24 + 1):  # a longer leap would count as an outage
        await town.inside.skip(3600)
    assert not [one for one in public(channel) if one in posted]


async def test_one_that_outlived_its_token_goes_at_the_next_press(town):
    channel = town.chat("group DM")
    lobby = await town.slash(town.ali, channel, "new")
    await town.inside.skip(31 * 60)
    assert public(channel) == [lobby]
    await town.press(town.sara, lobby, control(lobby, "sit"))
    assert public(channel) == []


async def test_one_that_somebody_joined_stays(town):
    channel = await with_invitation(town, "server")
    lobby, invitation = public(channel)
    await town.press(town.sara, invitation, control(invitation, "accept"))
    await town.inside.skip(31 * 60)
    assert public(channel) == [lobby]  # an accepted invitation goes
    assert "expired" in lobby.text
