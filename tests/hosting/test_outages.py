"""No clock runs while players cannot reach the bot."""

import pytest

from bot.hosting.host import Outage
from bot.storage import schema
from bot.table import clocks, cover, lobby
from bot.table.clocks import Due
from bot.table.model import Ending
from bot.table.refusal import Refusal
from bot.table.setup import Setup
from tests.hosting.venue import PEOPLE, PLACE

HOUR = 3600


async def outage(venue, seconds):
    venue.host.stop_clocks(Outage.DISCORD, venue.now)
    await venue.wait(seconds)
    venue.host.resume(Outage.DISCORD)
    await venue.wait()


@pytest.mark.parametrize("seconds", [26, 63 * 60, 8 * 24 * HOUR])
async def test_after_an_outage_the_mover_has_a_full_turn(venue, seconds):
    live = await venue.start(PEOPLE[:4], clock="fast")
    await venue.move(live, 5)
    await venue.wait(15)
    await outage(venue, seconds)
    await venue.wait(19)
    assert (live.snapshot.step, live.table.rated, live.table.ending) == (5, True, None)
    await venue.wait(2)
    assert live.snapshot.step == 6


async def test_an_outage_that_nobody_has_noticed_is_found_before_a_clock_runs_out(venue):
    async def cut():
        venue.host.stop_clocks(Outage.DISCORD, venue.now)

    venue.check_line = cut
    live = await venue.start(PEOPLE[:4], clock="fast")
    await venue.wait(2 * HOUR)
    assert (live.snapshot.step, live.table.ending) == (0, None)


async def test_expiry_stands_still_and_then_runs_on(venue):
    paused = await venue.start(PEOPLE[:2], players=2)
    for person in PEOPLE[:2]:
        await paused.change(cover.leave, person)
    waiting = await venue.lobbies.open(PLACE, PEOPLE[5], Setup())
    await venue.wait(600)
    await outage(venue, 63 * 60)
    left = [live.snapshot.due[Due.EXPIRY] - venue.now for live in (paused, waiting)]
    assert left == [clocks.RATED_PAUSE_LIFE - 600, clocks.LOBBY_LIFE - 600]
    await venue.wait(HOUR)
    assert paused.table.ending is waiting.table.ending is Ending.EXPIRED


async def test_a_rematch_keeps_its_held_seats_through_an_outage(venue):
    old = await venue.host.find(await venue.duel(*PEOPLE[:2]))
    again = await venue.lobbies.rematch(old, PEOPLE[0])
    venue.host.stop_clocks(Outage.DISCORD, venue.now)
    await venue.wait(600)
    venue.host.resume(Outage.DISCORD)
    await venue.services.tasks.idle()
    await venue.wait(lobby.HOLD_SECONDS - 1)
    with pytest.raises(Refusal, match="held"):
        await again.change(lobby.sit, PEOPLE[9], 1)
    await venue.wait(2)
    assert not again.table.awaited


async def test_clocks_wait_for_the_last_of_two_outages_even_at_a_table_opened_meanwhile(venue):
    venue.host.stop_clocks(Outage.DATABASE, venue.now)
    live = await venue.start(PEOPLE[:4], clock="fast")
    await outage(venue, 100)
    await venue.wait(100)
    assert live.snapshot.step == 0
    venue.host.resume(Outage.DATABASE)
    await venue.wait(41)
    assert live.snapshot.step == 1


async def test_no_match_expires_for_the_time_that_the_bot_was_off(venue):
    number = (await venue.start(PEOPLE[:4], clock="off")).table.id
    await venue.close()
    venue.now += clocks.TABLE_LIFE + HOUR
    await venue.open()
    await venue.wait(HOUR)
    assert venue.host.live[number].table.in_play


async def test_tables_are_read_back_as_the_database_now_has_them(venue):
    kept, lost = await venue.start(PEOPLE[:4]), await venue.start(PEOPLE[4:8])
    await venue.move(kept, 3)

    def as_in_an_older_copy(connection):
        connection.execute(schema.moves.delete().where(schema.moves.c.step == 2))
        connection.execute(schema.tables.delete().where(schema.tables.c.id == lost.table.id))

    await venue.database.write(as_in_an_older_copy)
    venue.host.doubt()
    await venue.host.read_back()
    assert [live.snapshot.step for live in venue.host.live.values()] == [2]
    await venue.start(PEOPLE[4:8])
