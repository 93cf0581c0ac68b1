"""With several processes, whichever hears an autocomplete answers it."""

from bot.storage.database import Database
from bot.storage.people.preferences import RealmSettings, set_realm
from tests.loopback.process import Bot
from tests.loopback.server import Discord
from tests.process.test_shards import eventually


async def test_a_process_reads_a_time_in_the_zone_of_a_server_that_is_not_its_own(postgres_url, tmp_path):
    async def registered():
        return discord.api.commands

    async with (
        Discord(shards=2) as discord,
        Bot(discord, tmp_path, DATABASE_URL=postgres_url, SHARD_COUNT="2", SHARD_IDS="0") as bot,
    ):
        channel = discord.channel(discord.guild(1, with_bot=False))
        channel.heard_by = 0
        await bot.start()
        await eventually(registered)
        database = Database(postgres_url)
        async with database.engine.begin() as connection:
            await connection.run_sync(set_realm, channel.guild.id, RealmSettings(time_zone="Asia/Tehran"))
        await database.engine.dispose()
        asked = discord.autocomplete(
            discord.user("Host", installed=True), channel, "tournament", "start", "8pm"
        )
        assert await asked.outcome()
        assert [one["name"].endswith("Tehran, UTC+03:30)") for one in asked.choices] == [True]
