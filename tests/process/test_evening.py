"""The home, Play and a ban, on two real processes that are killed."""

import re

import pytest

from tests.delivery.test_home import panels
from tests.loopback.audit import query
from tests.loopback.players import read
from tests.loopback.process import Bot
from tests.loopback.server import Discord
from tests.process.test_shards import eventually, reply_to


async def until(holds):
    async def asked():
        return holds()

    await eventually(asked)


@pytest.mark.long
async def test_eight_press_play_and_one_is_banned_between_kills(postgres_url, tmp_path):
    shared = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
    async with (
        Discord(shards=2) as discord,
        Bot(discord, tmp_path / "0", SHARD_IDS="0", **shared) as relay,
        Bot(discord, tmp_path / "1", SHARD_IDS="1", **shared) as owner,
    ):
        discord.deadline = 30
        home, admin = discord.channel(discord.guild(shard=1)), discord.user("Admin")
        afar = discord.channel(discord.guild(1, with_bot=False))
        afar.heard_by, admin.moderator, admin.installed = 0, True, True
        troll, *others = people = [discord.user(f"Player {n}") for n in range(8)]

        async def hands_are_stored():  # one that a kill orphans gives way to an alert
            stored = await query(owner, "SELECT user_id FROM messages WHERE kind = 'hand' AND message_id > 0")
            return len(set(stored)) >= len(views)

        async def kill():
            await owner.kill()
            await owner.start()

        await relay.start()
        await owner.start()
        await reply_to(discord.command(admin, home, "home"))
        await until(lambda: panels(home))
        (panel,) = panels(home)
        views = [await reply_to(discord.press(one, panel, "home:play")) for one in people[:3]]
        await eventually(hands_are_stored)
        await kill()
        await until(lambda: "Player 2" in panel.text)
        presses = [discord.press(one, panel, "home:play") for one in people[3:]]
        views += [await reply_to(one) for one in presses]
        await eventually(hands_are_stored)
        await kill()
        await until(lambda: [len(one.messages) for one in home.threads] == [1, 1])
        await until(lambda: all(str(one.id) in panel.text for one in home.threads))
        await until(lambda: sum(bool(read(view).moves) for view in views) == 2)
        assert panels(home) == [panel]

        await reply_to(discord.command(admin, home, "ban", player=troll, days=1))
        await kill()
        await until(lambda: troll.name not in panel.text and all(one.name in panel.text for one in others))
        await until(lambda: re.search("moderator removed you|banned", views[0].text))
        assert not (left := read(views[0])) or not (left.moves or "more" in left.actions)
        assert "You are banned" in (await reply_to(discord.press(troll, panel, "home:play"))).text
        assert "no seat" in (await reply_to(discord.command(troll, troll.dm, "hand"))).text

        # Shard 0 hears this server, and its tables are shard 1's.
        door = await reply_to(discord.command(admin, afar, "help"))
        pressed = discord.press(admin, door, "home:play")
        await pressed.outcome()
        await until(lambda: any("1 of 4" in one.text and one.viewer for one in afar.messages.values()))
        assert len(await query(owner, "SELECT 1 FROM tables WHERE live")) == 3
        assert "Traceback" not in relay.log + owner.log
