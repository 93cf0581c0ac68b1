"""No clock runs while players cannot reach the bot."""

import pytest

from bot.events import duplicate
from bot.events.model import Event, Format, Stage
from bot.events.tournaments import entries, organising
from bot.hosting.outages.database_watch import DatabaseWatch
from bot.hosting.outages.outage import Outage
from bot.storage import schema
from bot.storage.errors import StorageError, Unreachable
from bot.table import clocks, kinds
from bot.table.clocks import Due
from bot.table.lobby import seating, strangers
from bot.table.model import Ending
from bot.table.play import cover
from bot.table.refusal import Refusal
from bot.table.setup import Setup
from tests.hosting.events.test_events import BOSS, NUMBER, begun, settled
from tests.hosting.venue import PEOPLE, PLACE, Venue

HOUR = 3600
DAY = 24 * HOUR


async def outage(venue, seconds):
    venue.outages.begin(Outage.DISCORD, venue.now)
    await venue.wait(seconds)
    venue.outages.end(Outage.DISCORD)
    await venue.wait()


@pytest.mark.parametrize("seconds", [26, 63 * 60, 8 * 24 * HOUR])
async def test_after_an_outage_the_mover_has_a_full_turn(venue, seconds):
    live = await venue.start(PEOPLE[:4], clock="fast")
    await venue.move(live, 5)
    await venue.wait(15)
    await outage(venue, seconds)
    await venue.wait(19)
    assert (live.snapshot.step, live.table.start.rated, live.table.ending) == (5, True, None)
    await venue.wait(2)
    assert live.snapshot.step == 6


async def test_an_outage_that_nobody_has_noticed_is_found_before_a_clock_runs_out(venue):
    async def cut():
        venue.outages.begin(Outage.DISCORD, venue.now)

    venue.check_connection = cut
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
    venue.outages.begin(Outage.DISCORD, venue.now)
    await venue.wait(600)
    venue.outages.end(Outage.DISCORD)
    await venue.services.tasks.idle()
    await venue.wait(kinds.LIVE.hold_seconds - 1)
    with pytest.raises(Refusal, match="held"):
        await again.change(seating.sit, PEOPLE[9], 1)
    await venue.wait(2)
    assert not again.table.awaited


async def test_clocks_wait_for_the_last_of_two_outages_even_at_a_table_opened_meanwhile(venue):
    venue.outages.begin(Outage.DATABASE, venue.now)
    live = await venue.start(PEOPLE[:4], clock="fast")
    await outage(venue, 100)
    await venue.wait(100)
    assert live.snapshot.step == 0
    venue.outages.end(Outage.DATABASE)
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


async def switched_off(venue, seconds):
    await venue.restart(after=seconds)
    await venue.wait(1)


async def killed(venue, seconds):
    venue.services.uptime.stop(venue.now)  # so that it cannot sign off
    await switched_off(venue, seconds)


@pytest.fixture
def real_heartbeat(monkeypatch):
    monkeypatch.setattr(Venue, "heartbeat", 60)


@pytest.mark.parametrize(("mishap", "slack"), [(outage, 0), (switched_off, 0), (killed, 600)])
async def test_a_leagues_round_gets_the_time_back_once(real_heartbeat, venue, mishap, slack):
    live = await begun(venue, 4, Format.LEAGUE)
    await live.change(organising.more_time, BOSS, HOUR)
    await venue.wait(HOUR)
    left = live.event.undecided[0].due_at - venue.now
    await mishap(venue, 9 * DAY)
    await venue.restart()
    await venue.wait(20 * 60)
    event = (await settled(venue)).event
    assert (event.round, len(event.undecided)) == (1, 2)
    for ends in (event.undecided[0].due_at, event.round_from + 7 * DAY):
        assert ends - venue.now == pytest.approx(left - 20 * 60, abs=slack + 2)


async def test_a_challenge_and_a_tournaments_entries_get_the_time_back(venue):
    challenge = (await venue.duplicate.challenge(PLACE, PEOPLE[0])).event.id
    await venue.events.open(Event(NUMBER, Format.SWISS, PLACE, BOSS, {}, venue.now))
    await switched_off(venue, 20 * DAY)
    event, boards = (await settled(venue)).event, venue.events.live[challenge].event
    assert (event.stage, entries.due_at(event)) == (Stage.ENTERING, venue.now - 1 + entries.ENTRY_LIFE)
    assert (boards.stage, boards.closes_at) == (Stage.RUNNING, venue.now - 1 + duplicate.CHALLENGE_LIFE)


async def test_a_lobby_and_a_match_with_no_clock_lose_no_time_while_the_bot_is_off(venue):
    match = (await venue.start(PEOPLE[:4], clock="off")).table.id
    await venue.wait(HOUR)
    waiting = (await venue.lobbies.open(PLACE, PEOPLE[5], Setup())).table.id
    await switched_off(venue, 6 * DAY)
    left = [venue.host.live[one].snapshot.due[Due.EXPIRY] - venue.now for one in (waiting, match)]
    assert left == [clocks.LOBBY_LIFE - 1, clocks.TABLE_LIFE - HOUR - 1]


async def test_a_short_outage_over_a_daily_deadline_leaves_time_to_move(venue):
    number = (await venue.start(PEOPLE[:2], players=2, clock="daily")).table.id
    await venue.wait(DAY - 60)
    await outage(venue, 120)
    await venue.wait(4 * 60)
    assert (await venue.host.find(number)).snapshot.step == 0
    await venue.wait(61)
    assert (await venue.host.find(number)).snapshot.step == 1


async def test_while_writes_fail_no_clock_runs_and_afterwards_each_mover_has_a_full_turn(venue, monkeypatch):
    async def full():
        raise Unreachable("its disk is full")

    DatabaseWatch(venue.services)
    pressed, other = [await venue.start(PEOPLE[n : n + 4], clock="fast") for n in (0, 4)]
    for live in (pressed, other):
        await venue.move(live, 5)
    with monkeypatch.context() as failing:
        for name in ("before_write", "check"):
            failing.setattr(venue.database.store, name, full)
        with pytest.raises(StorageError):
            await venue.move(pressed)
        await venue.services.tasks.idle()
        await venue.wait(25)
        assert venue.outages.reason == "the database cannot keep a move"
    await venue.wait(20)
    assert (venue.outages.reason, pressed.snapshot.step, other.snapshot.step) == (None, 5, 5)
    await venue.wait(12)
    assert other.snapshot.step == 6


async def test_one_bad_write_gives_no_other_table_more_time(venue):
    DatabaseWatch(venue.services)
    live = await venue.start(PEOPLE[:4], clock="fast")
    await venue.wait(10)
    due = live.snapshot.due
    with pytest.raises(StorageError):
        await venue.database.write(
            lambda connection: connection.exec_driver_sql("INSERT INTO moves (step) VALUES (NULL)")
        )
    await venue.services.tasks.idle()
    await venue.wait(2)
    assert live.snapshot.due == due


async def test_outages_in_quick_succession_are_given_back_as_one(real_heartbeat, venue):
    number = (await venue.start(PEOPLE[:2], players=2, clock="daily")).table.id
    due = (await venue.host.find(number)).snapshot.due[Due.TIMEOUT]
    for _ in range(10):
        await outage(venue, 280)
        await venue.wait(5)
    assert (await venue.host.find(number)).snapshot.due[Due.TIMEOUT] == pytest.approx(due + 2845)


@pytest.mark.parametrize("mishap", [outage, switched_off])
@pytest.mark.parametrize(("clock", "hold"), [("normal", kinds.LIVE.hold_seconds), ("daily", DAY)])
async def test_a_held_seat_outlasts_any_outage(real_heartbeat, venue, mishap, clock, hold):
    old = await venue.start(PEOPLE[:2], players=2, clock=clock)
    await old.vote(PEOPLE[1], Ending.CONCEDED)
    number = (await venue.lobbies.rematch(old, PEOPLE[0])).table.id
    await venue.wait(1)
    await mishap(venue, 2 * DAY)
    await venue.wait(hold - 5)
    assert (await venue.host.find(number)).table.awaited == [PEOPLE[1]]
    await venue.wait(10)
    assert not (await venue.host.find(number)).table.awaited


@pytest.mark.parametrize("mishap", [outage, switched_off])
async def test_someone_who_waits_for_strangers_waits_afresh(venue, mishap):
    live = await venue.lobbies.open(PLACE, PEOPLE[0], Setup())
    await live.change(strangers.open_up, PEOPLE[0])
    await venue.wait(60)
    await mishap(venue, 250)
    await venue.wait(strangers.PATIENCE - 5)
    assert (await venue.host.find(live.table.id)).table.occupants == {PEOPLE[0].id}
