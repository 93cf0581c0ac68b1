import asyncio
from contextlib import aclosing
from functools import partial

from yarl import URL

from bot.storage.database import Database
from bot.storage.people import forget_requests
from bot.storage.schema import metadata
from tests.loopback import drowsy
from tests.loopback.audit import audit, query
from tests.loopback.players import PATIENCE, Party, read
from tests.loopback.process import Bot
from tests.loopback.proxies import Forwarder
from tests.loopback.server import Discord


async def eventually(holds):
    async with asyncio.timeout(PATIENCE):
        while not await holds():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def says(message, words):
    return words in message.text


async def reply_to(event):
    async def replied():
        return event.replies and event.replies[0].text

    await eventually(replied)
    return event.replies[0]


async def a_guest_plays_across_processes_and_is_forgotten(discord, owner):
    """The table is shard 1's, in a chat that shard 0 hears. Its guest plays from a server of shard 0.

    The guest is also in a tournament of shard 1's.
    """

    async def asleep():
        return await query(owner, f"SELECT 1 FROM tables WHERE id = {party.table} AND wake_at > 0")

    host, guest = discord.user("Host", installed=True), discord.user("Forgettable")
    home, away = discord.channel(discord.guild(1, with_bot=False)), discord.channel(discord.guild(0))
    home.heard_by = 0
    party = Party(discord, home, people=[host, guest], guests={1: away}, players=2, clock="daily")
    await party.gather()
    await party.play(3)
    await eventually(asleep)
    assert "Forgettable" in (await reply_to(discord.command(host, home, "tables"))).text
    assert await asleep()
    assert read(await reply_to(discord.command(guest, away, "hand"))).table == party.table
    await reply_to(discord.command(guest, guest.dm, "new"))

    host.organiser, hall = True, discord.channel(discord.guild(1))
    cup = await reply_to(discord.command(host, hall, "tournament", players=2))
    [enter], [start] = ([one for one in cup.buttons if one.endswith(verb)] for verb in (":enter", ":start"))
    for user in (host, guest):
        await reply_to(discord.press(user, cup, enter))
    discord.press(host, cup, start)
    await eventually(lambda: query(owner, "SELECT 1 FROM tables WHERE event_id > 0"))

    await eventually(asleep)
    question = await reply_to(discord.command(guest, away, "forget"))
    assert "leave 2 open tables" in question.text
    assert "withdrawn from 1 tournament" in question.text
    discord.press(guest, question, "forget:leave")
    await eventually(partial(says, question, "You are forgotten"))
    assert "takewin" in read(await reply_to(discord.command(host, home, "hand"))).actions
    assert await query(owner, "SELECT 1 FROM events WHERE state LIKE '%finished%'")
    rows = " UNION ALL ".join(f"SELECT one::text FROM {name} one" for name in metadata.tables)
    kept = str(await query(owner, rows))
    assert str(host.id) in kept
    assert not [trace for trace in (guest.name, guest.id, guest.dm.id, away.guild.id) if str(trace) in kept]


async def test_two_processes_finish_a_match_in_dms_though_each_is_killed(postgres_url, tmp_path):
    shared = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
    async with (
        Discord(shards=2) as discord,
        Bot(discord, tmp_path / "0", SHARD_IDS="0", **shared) as relay,
        Bot(discord, tmp_path / "1", program=drowsy.PROGRAM, SHARD_IDS="1", **shared) as owner,
    ):
        party = Party(discord, discord.channel(discord.guild(shard=1)), in_dms=range(4))
        await relay.start()
        await owner.start()
        await party.gather()
        await party.play(6)

        await relay.kill()
        await relay.start()
        await party.play(11)

        await party.until(lambda: party.turn)
        await owner.kill()
        press = party.press_move()
        assert await press.outcome()
        await party.until(lambda: press.replies)
        assert "try again" in press.replies[0].text.lower()
        leaver = party.users[0]
        question = await reply_to(discord.command(leaver, leaver.dm, "forget"))
        assert "nothing was done" in (await reply_to(discord.press(leaver, question, "forget:leave"))).text

        await owner.start()
        await party.play()
        await audit(owner, [party])
        await a_guest_plays_across_processes_and_is_forgotten(discord, owner)
        assert "Traceback" not in relay.log + owner.log


async def test_a_process_that_starts_has_the_other_forget_whoever_had_asked(postgres_url, tmp_path):
    shared = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
    async with (
        Discord(shards=2) as discord,
        Bot(discord, tmp_path / "0", SHARD_IDS="0", **shared) as relay,
        Bot(discord, tmp_path / "1", SHARD_IDS="1", **shared) as owner,
        aclosing(Database(postgres_url)) as database,
    ):
        party = Party(discord, discord.channel(discord.guild(shard=1)))
        await relay.start()
        await owner.start()
        await party.gather()
        await relay.kill()
        leaver = party.users[0]
        rows = " UNION ALL ".join(f"SELECT one::text FROM {name} one" for name in metadata.tables)

        async def is_forgotten():
            return str(leaver.id) not in str(await query(owner, rows))

        await database.write(forget_requests.add, leaver.id, [])  # all that a killed process had done
        assert not await is_forgotten()
        await relay.start()
        await eventually(is_forgotten)
        assert await query(owner, "SELECT 1 FROM tables WHERE live")
        assert "Traceback" not in relay.log + owner.log


async def test_processes_that_start_at_once_take_turns_to_log_in(postgres_url, tmp_path):
    shared = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "3"}
    async with (
        Discord(shards=3) as discord,
        Bot(discord, tmp_path / "0", SHARD_IDS="0,1", **shared) as first,
        Bot(discord, tmp_path / "1", SHARD_IDS="2", **shared) as second,
    ):
        discord.gateway.identify_gap = 5
        await asyncio.gather(first.start(), second.start())
        await first.says("Ready as")
        assert (discord.gateway.logins, discord.gateway.refused_logins) == (3, 0)


async def test_a_bot_outlives_its_database_s_connection_and_yields_only_to_another(postgres_url, tmp_path):
    address = URL(postgres_url)
    async with (
        Discord() as discord,
        Forwarder(address.port) as line,
        Bot(discord, tmp_path / "0", DATABASE_URL=str(address.with_port(line.port))) as bot,
        Bot(discord, tmp_path / "1", DATABASE_URL=postgres_url) as other,
    ):
        line.cut()
        bot.launch()
        await bot.says("Trying again")
        line.mend()
        await bot.says("Ready as")
        party = Party(discord, discord.channel(discord.guild()))
        await party.gather()
        await party.play(5)

        line.cut()
        await party.until(lambda: party.turn)
        press = party.press_move()
        await party.until(lambda: press.replies)
        assert party.step == 5
        line.mend()
        await party.play(9)
        await audit(other, [party])

        line.cut()
        other.launch()
        await other.says("Database: ")
        line.mend()
        assert await bot.exit_status() == 1
        assert "another hokm-bot" in bot.log.splitlines()[-1]
        assert "Traceback" not in bot.log
