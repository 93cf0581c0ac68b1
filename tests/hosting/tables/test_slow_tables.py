"""Daily tables and pauses: stored deadlines, queued cards, and sleep."""

import asyncio

import pytest

from bot.hosting.tables.seat_index import MOST_SLOW
from bot.hosting.tables.sleepers import SLEEP_AFTER
from bot.storage.matches import directory, sleeping
from bot.storage.ownership import Shards
from bot.table import rights
from bot.table.clocks import Due
from bot.table.lobby import invitations, seating
from bot.table.model import Ending, Mover, Respite
from bot.table.play import cover
from bot.table.refusal import Refusal, SeatedElsewhere
from bot.table.setup import Setup
from bot.table.slow import pause
from tests.hosting.venue import GUILD, PEOPLE, PLACE, Venue, open_venue

HOUR, DAY = 3600, 24 * 3600
A, B, C, D = FOUR = PEOPLE[:4]
DAILY = Setup().changed({"clock": "daily"})


async def daily(venue, people=FOUR, **options):
    live = await venue.start(people, clock="daily", players=len(people), **options)
    return live.table.id


async def paused(venue, people=FOUR):
    live = await venue.start(people, players=len(people))
    await venue.move(live, 3)
    for person in people:
        assert not live.table.paused
        await live.vote(person, Respite.PAUSE, seconding=person != people[0])
    return live.table.id


async def deadline(venue, number):
    return (await venue.host.find(number)).snapshot.due[Due.TIMEOUT]


def test_a_daily_match_is_short_unless_its_length_is_chosen():
    assert DAILY.rules.target == 3
    long = Setup().changed({"clock": "daily", "target": 7})
    assert long.changed({"hints": True}).rules.target == Setup().changed(long.chosen()).rules.target == 7


async def test_a_sleeping_table_is_decoded_once_however_often_it_is_listed(venue):
    await daily(venue)
    await venue.wait(SLEEP_AFTER)
    [first], [second] = [await venue.database.read(directory.asleep_in, GUILD) for _ in range(2)]
    assert second.table is first.table
    directory.forget_decoded()
    assert (await venue.database.read(directory.asleep_in, GUILD))[0].table is not first.table


async def test_a_daily_table_sleeps_wakes_for_its_reminder_and_loses_one_move_to_its_deadline(venue):
    number, began, heard = await daily(venue), venue.now, []
    venue.host.subscribe(lambda snapshot: heard.append((venue.now - began, snapshot.step, snapshot.passed)))
    await venue.wait(SLEEP_AFTER)
    assert not venue.host.live
    assert await deadline(venue, number) == began + DAY
    await venue.wait(DAY)
    assert heard == [(20 * HOUR, 0, {Due.ALERT, Due.REMINDER}), (DAY, 1, {Due.ALERT})]
    assert not venue.host.live
    assert (await venue.host.find(number)).state.movers == Mover.CLOCK


async def test_presses_at_once_wake_one_table_and_a_restart_wakes_none(venue):
    number = await daily(venue)
    stale = venue.host.live[number]
    await venue.wait(SLEEP_AFTER)
    with pytest.raises(Refusal, match="Try again"):
        await venue.move(stale)
    await venue.restart()
    await venue.wait(1)
    assert not venue.host.live
    first, second = await asyncio.gather(venue.host.find(number), venue.host.find(number))
    assert first is second
    shards = [Shards(2, (shard,)) for shard in (0, 1)]
    await venue.wait(SLEEP_AFTER)
    assert [bool(await venue.database.read(sleeping.first_to_wake, one, 1)) for one in shards] == [
        one.own(GUILD) for one in shards
    ]


@pytest.mark.parametrize("asleep", [False, True])
@pytest.mark.parametrize(("down", "moved"), [(290, 0), (310, 310), (3 * DAY, 3 * DAY)])
async def test_only_an_outage_of_over_five_minutes_moves_a_deadline(quick, asleep, down, moved):
    number = await daily(quick)
    due = await deadline(quick, number)
    await quick.wait(SLEEP_AFTER if asleep else 1)
    await quick.restart(after=down)
    await quick.wait(due + moved - quick.now - 1)
    assert await deadline(quick, number) == due + moved
    await quick.wait(2)
    assert (await quick.host.find(number)).snapshot.step == 1


async def test_a_kill_or_a_laptops_sleep_is_an_outage_to_within_half_a_minute(sqlite_url, monkeypatch):
    monkeypatch.setattr(Venue, "heartbeat", 60)
    async with open_venue(sqlite_url) as venue:
        number = await daily(venue)
        due = await deadline(venue, number)
        await venue.wait(1000)
        venue.now += 2 * DAY  # and no timer has rung
        await venue.wait(1)
        assert await deadline(venue, number) == pytest.approx(due + 2 * DAY, abs=31)


async def test_after_two_missed_deadlines_the_opponents_may_take_the_win_and_the_partner_is_not_blamed(quick):
    number = await daily(quick, target=7)
    sleeper = (await quick.host.find(number)).snapshot.turn  # the hakem calls, and then leads
    await quick.wait(DAY)
    snapshot = (await quick.host.find(number)).snapshot
    assert not any(rights.may_take_win(snapshot, seat) for seat in range(4))
    await quick.wait(DAY)
    live = await quick.host.find(number)
    assert live.snapshot.step == 2
    assert live.table.seats[sleeper].present
    assert [rights.may_take_win(live.snapshot, (sleeper + n) % 4) for n in range(4)] == [False, True] * 2
    await live.take_win(FOUR[(sleeper + 1) % 4])
    assert live.snapshot.abandoners == {FOUR[sleeper].id}


async def test_a_daily_table_that_everyone_forgets_expires_and_so_does_its_lobby_after_a_week(quick):
    number, waiting = await daily(quick, [A, B]), (await quick.lobbies.open(PLACE, C, DAILY)).table.id
    await quick.wait(7 * DAY - 1)
    assert (await quick.host.find(waiting)).table.in_lobby
    await quick.wait(7 * DAY)
    assert [(await quick.host.find(one)).table.ending for one in (number, waiting)] == [Ending.EXPIRED] * 2


async def test_a_queued_card_outlives_a_restart_and_is_played_if_legal_and_else_dropped(venue):
    live = await venue.host.find(number := await daily(venue))
    await venue.move(live)
    match = live.state.match
    lead, second, third = match.legal[0], (match.turn + 1) % 4, (match.turn + 2) % 4
    follows = next(card for card in match.view(second).hand if card[1] == lead[1])
    renege = next(card for card in match.view(third).hand if card[1] != lead[1])
    heard = []
    venue.host.subscribe(heard.append)
    await live.queue(FOUR[second], follows)
    await live.queue(FOUR[third], renege)
    with pytest.raises(Refusal, match="cannot queue"):
        await live.queue(FOUR[third], follows)
    assert not heard

    await venue.restart()
    await venue.wait(SLEEP_AFTER + 1)
    live = await venue.host.find(number)
    await live.play(FOUR[match.turn], match.step, lead)
    await venue.wait(1)
    assert live.state.match.hands[-1].moves[1:] == (lead, follows)
    assert live.state.movers == Mover.PERSON * 3
    await venue.move(live)
    assert live.state.queued == ()


async def test_slow_tables_leave_the_live_seat_free_up_to_twenty(quick):
    await paused(quick)
    for _ in range(MOST_SLOW - 1):
        await quick.lobbies.open(PLACE, A, DAILY)
    await quick.wait(SLEEP_AFTER)
    await quick.lobbies.open(PLACE, A, Setup())
    with pytest.raises(SeatedElsewhere):
        await quick.lobbies.open(PLACE, A, Setup())
    with pytest.raises(Refusal, match="daily or paused"):
        await quick.lobbies.open(PLACE, A, DAILY)
    with pytest.raises(Refusal, match="daily or paused"):
        await (await quick.lobbies.open(PLACE, B, DAILY)).change(seating.sit, A, 1)
    assert len(await quick.database.read(directory.naming, A.id)) == MOST_SLOW + 1


async def test_a_pause_stops_everything_until_all_are_back_together(quick):
    number = await paused(quick)
    await quick.wait(13 * DAY)
    live = await quick.host.find(number)
    for person in FOUR:
        with pytest.raises(Refusal, match="paused"):
            await quick.move(live)
        await live.change(pause.come_back, person)
    assert (live.snapshot.step, live.table.tempo.sleeps) == (3, False)
    assert live.snapshot.due[Due.TIMEOUT] <= quick.now + 120
    assert quick.host.seated_at(GUILD, A.id) is live


async def test_coming_back_last_in_the_night_starts_no_live_clock_against_those_asleep(quick):
    number = await paused(quick, [A, B])
    await (await quick.host.find(number)).change(pause.come_back, A)
    await quick.wait(DAY)
    await (live := await quick.host.find(number)).change(pause.come_back, B)
    assert live.snapshot.due[Due.TIMEOUT] == quick.now + DAY
    elsewhere = await quick.lobbies.open(PLACE, A, Setup())
    await live.change(pause.come_back, A)
    assert live.table.tempo.sleeps, "A's live seat is taken"
    await elsewhere.change(seating.leave, A)
    await quick.move(live)
    assert not live.table.tempo.sleeps


@pytest.mark.parametrize(("back", "winners"), [((), None), ((A,), {0}), ((A, B, C), {0, 2}), ((A, B), set())])
async def test_after_fourteen_days_a_side_that_came_back_may_take_the_win(quick, back, winners):
    live = await quick.host.find(number := await paused(quick))
    for person in back:
        await live.change(pause.come_back, person)
    await quick.wait(14 * DAY - 1)
    assert not rights.may_take_win((await quick.host.find(number)).snapshot, 0)
    await quick.wait(2)
    live = await quick.host.find(number)
    if winners is None:
        assert (live.table.ending, live.table.winners) == (Ending.LAPSED, ())
    else:
        assert {seat for seat in range(4) if rights.may_take_win(live.snapshot, seat)} == winners
        assert not live.table.paused


async def test_a_timeout_before_a_pause_does_not_add_to_a_missed_day_after_it(quick):
    live = await quick.start([A, B], players=2)
    await quick.wait(121)
    assert any(seat.misses for seat in live.table.seats)
    for person in (A, B):
        await live.vote(person, Respite.PAUSE, seconding=person is B)
    assert not any(seat.misses for seat in live.table.seats)


@pytest.mark.parametrize("seat", [0, 1])
async def test_whoever_first_returns_to_a_daily_table_that_both_forgot_may_take_the_win(quick, seat):
    number = await daily(quick, [A, B])
    await quick.wait(7 * DAY)
    live = await quick.host.find(number)
    assert live.table.paused
    await live.change(cover.come_back, FOUR[seat])
    assert rights.may_take_win(live.snapshot, seat)


@pytest.mark.parametrize("clock", ["normal", "daily"])
async def test_whoever_outlasts_a_pause_keeps_the_win_until_the_other_has_moved(quick, clock):
    live = await quick.start([A, B], players=2, clock=clock)
    for person in (A, B):
        await live.vote(person, Respite.PAUSE, seconding=person is B)
    await live.change(pause.come_back, A)
    await quick.wait(17 * DAY)
    await (await quick.host.find(live.table.id)).change(cover.come_back, B)
    await quick.wait(3 * DAY)
    snapshot = (await quick.host.find(live.table.id)).snapshot
    assert [rights.may_take_win(snapshot, seat) for seat in (0, 1)] == [True, False]


async def test_a_sleeping_tables_messages_learn_of_a_deadline_that_has_moved(quick):
    number, heard = await daily(quick), []
    await quick.wait(SLEEP_AFTER)
    await quick.restart(after=30 * HOUR)
    quick.host.subscribe(heard.append)
    await quick.wait(1)
    assert [snapshot.due[Due.TIMEOUT] for snapshot in heard] == [await deadline(quick, number)]


async def test_nobody_is_called_at_once_to_a_turn_that_follows_their_own_move(sqlite_url):
    async with open_venue(sqlite_url, pace=1) as venue:
        live = await venue.host.find(await daily(venue))
        await venue.move(live)  # the call, after which the hakem leads
        assert Due.ALERT not in live.snapshot.passed
        await venue.move(live)
        assert Due.ALERT in live.snapshot.passed


async def test_a_gatecrasher_cannot_start_over_a_seat_that_is_held_however_long_they_wait(quick):
    live = await quick.lobbies.open(PLACE, A, DAILY)
    await live.change(invitations.hold, A, invitations.As.PARTNER, [B])
    await live.sit(C, 1)
    await quick.wait(2 * DAY)
    with pytest.raises(Refusal, match="holding a seat"):
        await (await quick.host.find(live.table.id)).start(C)
