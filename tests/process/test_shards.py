from tests.loopback.audit import audit
from tests.loopback.players import Party
from tests.loopback.process import Bot
from tests.loopback.server import Discord


async def test_two_processes_finish_a_match_in_dms_though_each_is_killed(postgres_url, tmp_path):
    shared = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
    async with (
        Discord(shards=2) as discord,
        Bot(discord, tmp_path / "0", SHARD_IDS="0", **shared) as relay,
        Bot(discord, tmp_path / "1", SHARD_IDS="1", **shared) as owner,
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

        await owner.start()
        await party.play()
        await audit(owner, [party])
        assert "Traceback" not in relay.log + owner.log
