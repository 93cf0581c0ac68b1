"""A real bot whose database is taken from under it."""

import asyncio
import re
import shutil

import pytest

from bot.demo.simulation.world import EPHEMERAL
from bot.storage.backends import backups
from tests.loopback.audit import audit, query
from tests.loopback.process import PATIENCE, Bot
from tests.storage.backends.test_backups import follow

pytestmark = pytest.mark.long


async def test_a_deleted_database_takes_no_move_and_the_match_goes_on_from_its_rescue(bot, playing):
    for path in bot.folder.glob("hokm.db*"):
        path.unlink()
    press = playing.press_move()
    async with asyncio.timeout(PATIENCE):
        while not (press.replies and any(bot.folder.glob("hokm.db.rescued-*"))):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    assert (bool(press.replies[0].flags & EPHEMERAL), playing.step) == (True, 7)
    await bot.kill()
    assert "was saved" in (await bot.run("run")).stderr
    assert (await bot.run("restore", str(next(bot.folder.glob("hokm.db.rescued-*"))))).returncode == 0
    await bot.start()
    await playing.play(10)
    await audit(bot, [playing])


async def test_a_host_with_a_file_manager_gets_a_match_back_from_the_backup(bot, playing):
    await bot.says("Backed up to")
    assert re.search(r"Starting hokm-bot \d+\.\d+", bot.log)
    await bot.kill()
    shutil.rmtree(backups.folder(bot.database))
    await bot.start()  # the day's backup now has the match
    await bot.kill()
    (backup,) = backups.of(bot.database)
    assert re.search(f"ok +backups: +1 kept, and the last is {backup.file}", (await bot.run("doctor")).stdout)
    bot.database.unlink()
    refusal = (await bot.run("run")).stderr
    assert not bot.database.exists()
    follow(refusal, bot.folder)
    await bot.start()
    await playing.play(10)
    await audit(bot, [playing])


async def test_a_match_goes_on_after_postgresql_closes_every_connection(
    discord, party, tmp_path, postgres_url
):
    async with Bot(discord, tmp_path, DATABASE_URL=postgres_url) as bot:
        await bot.start()
        await party.gather()
        await party.play(5)
        await query(
            bot,
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()",
        )
        await party.play(10)
        await audit(bot, [party])
        assert "The database is back" in bot.log
        assert "Traceback" not in bot.log
