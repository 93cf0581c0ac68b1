import pytest

from bot.demo.simulation.world import DEFERRED_UPDATE, UPDATE
from tests.loopback.audit import audit, query
from tests.loopback.mishaps import die_migrating
from tests.loopback.players import Party


@pytest.mark.long
async def test_a_match_killed_mid_trick_is_finished_on_the_old_buttons(discord, bot, playing):
    views, (user, view, screen) = dict(playing.views), playing.turn
    await bot.kill()
    await bot.start()
    assert playing.screen(view).actions.items() >= {(m, screen.actions[m]) for m in screen.moves}
    assert await playing.press(user, view, screen.moves[0]).outcome() in (UPDATE, DEFERRED_UPDATE)
    await playing.play()
    await audit(bot, [playing])
    assert playing.views == views
    assert len([message for message in playing.channel.messages.values() if not message.viewer]) == 2
    assert "Traceback" not in bot.log
    assert not any(
        token in bot.log for token in (bot.environment["DISCORD_TOKEN"], *discord.api.interactions)
    )


async def test_sigterm_shows_the_last_move_before_it_exits(discord, bot, playing):
    discord.network.latency = 0.1
    await playing.press_move().outcome()
    await playing.until(lambda: playing.step == 8)
    bot.process.terminate()
    assert await bot.exit_status() == 0
    await playing.until(lambda: not playing.behind)  # by what it sent before it went
    assert "Stopping" in bot.log
    assert "Traceback" not in bot.log


@pytest.mark.long
async def test_a_migration_that_is_killed_half_way_is_made_again(bot, party):
    await die_migrating(bot, statement=3)
    await bot.start()
    await party.gather()
    await party.play(2)
    assert await query(bot, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.long
async def test_an_unreadable_table_does_not_stop_the_others(discord, bot, playing):
    other = Party(discord, discord.channel(playing.channel.guild), people=2)
    await other.gather()
    await bot.kill()
    await query(bot, f"UPDATE tables SET record = '{{' WHERE id = {other.table}")
    await bot.start()
    await playing.play(9)
    assert await other.press(other.users[0], other.views[other.users[0]], "more").outcome()
