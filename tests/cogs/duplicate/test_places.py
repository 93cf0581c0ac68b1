"""Duplicate boards in the bot's DM, and where only tokens work."""

import pytest

from tests.loopback.places import place
from tests.loopback.players import read


@pytest.mark.parametrize("kind", ["bot's DM", "group DM"])
async def test_boards_work_without_a_server_and_being_forgotten_gives_no_second_try(discord, inside, kind):
    await inside.start()
    await inside.until(lambda: discord.api.commands)
    chat = place(discord, kind, [sara := discord.user("Sara"), discord.user("Ali")])

    async def answered(interaction):
        await interaction.outcome()
        await inside.idle()
        return interaction.replies[0] if interaction.replies else None

    async def press(message, ending):
        custom_id = next(one for one in message.buttons if one.endswith(ending))
        return await answered(discord.press(sara, message, custom_id))

    def seals():
        return {
            live.table.commitment for live in inside.bot.host.live.values() if sara.id in live.table.named
        }

    view = await answered(discord.command(sara, chat, "daily"))
    await inside.until(lambda: read(view).moves)
    await press(view, read(view).moves[0])
    await inside.skip(3600)
    assert [one for one in chat.messages.values() if one.content or one.pinged] == []

    challenge = await answered(discord.command(sara, chat, "challenge"))
    assert "Board 1 of 8" in (await press(challenge, ":play")).text
    await inside.until(lambda: "Playing" in challenge.text)

    seen = seals()
    await press(await answered(discord.command(sara, chat, "forget")), ("forget:yes", "forget:leave"))
    again = await answered(discord.command(sara, chat, "daily"))
    assert "already played" in again.text
    assert len(seen) == 2
    assert not seals() & seen
    assert not discord.api.trespasses
