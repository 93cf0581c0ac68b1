"""Tournaments on the real host: tables open by themselves, and nothing leaves an event stuck."""

import asyncio

import pytest
from sqlalchemy import func, select

from bot.events.formats import RULES_OF
from bot.events.model import Decision, Event, Format, Stage
from bot.events.tournaments import entries, organising
from bot.events.tournaments.rounds import WAIT
from bot.hosting.events.event_host import KEPT_AFTER_END
from bot.hosting.outages.outage import Outage
from bot.storage import schema
from bot.storage.errors import StorageError
from bot.storage.matches import events, states
from bot.table import acts, kinds
from bot.table.lobby import seating
from bot.table.model import Ending, Respite
from bot.table.refusal import Refusal
from tests.hosting.venue import GUILD, PEOPLE, PLACE

BOSS, NUMBER = PEOPLE[29], 10**12


async def begun(venue, people, kind=Format.KNOCKOUT, **choices):
    live = await venue.events.open(Event(NUMBER, kind, PLACE, BOSS, {"players": 2, **choices}, venue.now))
    for person in PEOPLE[:people]:
        await live.change(entries.enter, person)
    await live.start()
    return await settled(venue)


async def settled(venue):
    await venue.services.tasks.idle()
    return venue.events.live[NUMBER]


def players(live, fixture):
    return [person for side in fixture.sides for person in live.event.by_id[side].players]


async def gather(live, fixture):
    table = await live.table_of(fixture)
    for person in players(live, fixture):
        assert table.table.in_lobby
        await table.arrive(person)
    return table


async def concede(table, side=1):
    for seat in table.table.rules.seats_of(side):
        await table.vote(table.table.seats[seat].person, Ending.CONCEDED)


async def count_tables(venue):
    return await venue.database.read(lambda one: one.scalar(select(func.count()).select_from(schema.tables)))


async def test_twelve_pairs_reach_their_champions_in_eleven_tables_through_a_restart_after_each(venue):
    live = await begun(venue, 24, players=4)
    while not live.event.over:
        table = await gather(live, live.event.undecided[0])
        venue.outages.halt()  # so the event hears nothing of the result
        await concede(table)
        await venue.restart()
        live = await settled(venue)
    best = RULES_OF[Format.KNOCKOUT].standings(live.event)
    assert [row.rank for row in best] == [1, 2, 3, 3, 5, 5, 5, 5, 9, 9, 9, 9]
    assert live.event.by_id[best[0].entrant].seed == 1
    assert await count_tables(venue) == 11


@pytest.mark.parametrize(("come", "how"), [(0, Decision.NO_SHOW), (1, Decision.WALKOVER)])
async def test_whoever_has_not_come_in_ten_minutes_loses_and_an_outage_extends_the_wait(quick, come, how):
    live = await begun(quick, 2)
    [fixture] = live.event.fixtures
    for person in players(live, fixture)[:come]:
        await (await live.table_of(fixture)).arrive(person)
    await quick.restart(after=WAIT)
    live = await settled(quick)
    await quick.wait(WAIT - 1)
    assert live.event.undecided
    await quick.wait(2)
    result = live.event.fixtures[0].result
    assert (result.how, result.winner, live.event.stage) == (
        how,
        fixture.sides[0] if come else None,
        Stage.FINISHED,
    )
    assert not quick.host.live


async def test_its_players_cannot_start_change_cancel_or_pause_a_table_and_no_stranger_sits(quick):
    live = await begun(quick, 2)
    table = await live.table_of(fixture := live.event.fixtures[0])
    first, second = players(live, fixture)
    await table.arrive(first)
    for refused in (
        table.start(first),
        table.change(seating.change_rules, first, {"target": 1}),
        table.change(acts.close, first, moderator=False),
        table.sit(BOSS, 1),
        table.arrive(BOSS),
    ):
        with pytest.raises(Refusal):
            await refused
    await table.arrive(second)
    for motion in (Ending.CANCELLED, Respite.PAUSE):
        with pytest.raises(Refusal, match="part of an event"):
            await table.vote(first, motion)


async def test_a_closed_table_or_a_void_result_is_played_again(quick):
    live = await begun(quick, 4)
    first, second = live.event.undecided
    await (await gather(live, first)).change(acts.close, BOSS, moderator=True)
    await concede(await gather(live, second))
    await settled(quick)
    await quick.host.void(GUILD, second.table, BOSS.id)
    await settled(quick)
    again = live.event.undecided
    assert [one.sides for one in again] == [first.sides, second.sides]
    assert set(quick.host.live) == {one.table for one in again}
    assert not {first.table, second.table} & set(quick.host.live)


async def test_a_correction_sends_the_other_side_on_and_a_substitute_takes_the_seat(quick):
    live = await begun(quick, 4)
    first, second = live.event.undecided
    for fixture in (first, second):
        await concede(await gather(live, fixture))
    await settled(quick)
    wrong = await gather(live, live.event.undecided[0])
    await live.change(organising.rule, BOSS, first.id, first.sides[1])
    await settled(quick)
    [final] = live.event.undecided
    assert (final.sides, wrong.table.in_play) == ((first.sides[1], second.sides[0]), True)

    table = await live.table_of(final)
    await live.offer_place(BOSS, players(live, final)[0].id, PEOPLE[20])
    await live.take_place(PEOPLE[20], final.sides[0])
    assert (await live.table_of(final)).table.seats[0].held_for == PEOPLE[20]
    await live.change(organising.call_off, BOSS)
    await settled(quick)
    assert table.table.ending is Ending.OVERTAKEN


async def test_a_leagues_tables_start_at_once_and_its_next_round_opens_on_time(quick):
    live = await begun(quick, 4, Format.LEAGUE, clock="daily")
    assert [one.table.in_play for one in quick.host.live.values()] == [True, True]
    await quick.wait(7 * kinds.DAY + 1)
    assert live.event.round == 2


@pytest.mark.parametrize("kind", [Format.SWISS, Format.LEAGUE])
async def test_five_entrants_each_meet_the_others_at_most_once_and_have_at_most_one_bye(quick, kind):
    live = await begun(quick, 5, kind)
    while not live.event.over:
        await concede(await gather(live, live.event.undecided[0]))
        await settled(quick)
    met = [frozenset(one.sides) for one in live.event.fixtures]
    assert len(set(met)) == len(met) == {Format.SWISS: 9, Format.LEAGUE: 15}[kind]


def seem_to_fail(monkeypatch, venue, work):
    """The next commit of that work lands, and its answer is lost."""
    write = venue.database.write

    async def lossy(job, *given):
        done = await write(job, *given)
        if job is work:
            monkeypatch.setattr(venue.database, "write", write)
            raise StorageError("the line was cut")
        return done

    monkeypatch.setattr(venue.database, "write", lossy)


async def run_sql(venue, statement):
    await venue.database.write(lambda one: one.exec_driver_sql(statement))


async def test_an_opening_a_start_or_a_void_that_only_seemed_to_fail_takes_effect(quick, monkeypatch):
    seem_to_fail(monkeypatch, quick, events.create)
    with pytest.raises(StorageError):
        await begun(quick, 4)
    await quick.wait(3)
    for person in PEOPLE[:4]:
        await quick.events.live[NUMBER].change(entries.enter, person)
    seem_to_fail(monkeypatch, quick, events.save)
    with pytest.raises(StorageError):
        await (await settled(quick)).start()
    live = await settled(quick)
    assert len(quick.host.live) == 2

    first, second = live.event.undecided
    await concede(held := await gather(live, first))
    await settled(quick)
    seem_to_fail(monkeypatch, quick, states.void)
    with pytest.raises(StorageError):
        await quick.host.void(GUILD, held.table.id, BOSS.id)
    await concede(await gather(live, second))
    assert [one.sides for one in (await settled(quick)).event.undecided] == [first.sides]


async def test_nobody_loses_by_a_deadline_that_passed_after_the_line_was_last_proved(quick):
    live = await begun(quick, 2)

    async def line_is_down():
        quick.outages.begin(Outage.DISCORD, quick.now)
        del quick.check_connection

    quick.check_connection = line_is_down
    quick.now += WAIT - 0.001
    live.recheck()
    await asyncio.sleep(0)
    quick.now += 1
    await settled(quick)
    await quick.wait(1)
    quick.outages.end(Outage.DISCORD)
    assert (await settled(quick)).event.undecided[0].due_at == quick.now + WAIT


async def test_an_event_goes_on_from_what_the_database_has_when_it_comes_back(quick):
    live = await begun(quick, 2)
    for lost in (False, True):
        quick.outages.begin(Outage.DATABASE, quick.now)
        if lost:
            await run_sql(quick, "DELETE FROM events")
        else:  # another process stood in
            await quick.database.write(
                events.save, live.event, organising.call_off(live.event, quick.now, BOSS)
            )
        quick.host.doubt()
        quick.events.doubt()
        await quick.events.restore()
        quick.outages.end(Outage.DATABASE)
        await quick.services.tasks.idle()
        assert (live.event.stage, quick.host.live, NUMBER in quick.events.live) == (
            Stage.CALLED_OFF,
            {},
            not lost,
        )


async def test_removal_from_the_server_calls_a_tournament_off_and_opens_no_table_again(quick):
    live = await begun(quick, 4)
    table = await gather(live, live.event.undecided[0])
    await quick.host.leave_server(GUILD)
    await settled(quick)
    assert (live.event.stage, table.table.ending, quick.host.live) == (Stage.CALLED_OFF, Ending.REMOVED, {})
    assert await count_tables(quick) == 2


async def test_a_damaged_table_is_played_again_and_a_damaged_event_stops_no_start(quick):
    live = await begun(quick, 2)
    table = await gather(live, live.event.undecided[0])
    await settled(quick)
    await run_sql(quick, "UPDATE tables SET record = 'damaged'")
    await quick.restart(after=WAIT)
    [again] = (await settled(quick)).event.undecided
    assert (again.due_at, list(quick.host.live)) == (quick.now + WAIT, [again.table])
    assert again.table != table.table.id

    await run_sql(quick, "DELETE FROM event_parts WHERE kind = 'entrants' AND id = 1")
    await quick.restart()
    assert await quick.events.find(NUMBER) is None


async def test_a_settled_event_outlives_a_void_and_a_correction_revives_it_for_good(quick):
    live = await begun(quick, 4)
    while not live.event.over:
        await concede(await gather(live, live.event.undecided[0]))
        await settled(quick)
    await quick.wait(KEPT_AFTER_END + 1)
    first, _, final = live.event.fixtures
    await quick.host.void(GUILD, final.table, BOSS.id)
    assert ((await quick.events.find(NUMBER)).event.stage, quick.events.live) == (Stage.FINISHED, {})
    await live.change(organising.rule, BOSS, first.id, first.sides[1])
    await quick.restart()
    assert (await settled(quick)).event.undecided[0].sides[0] == first.sides[1]


async def test_a_crowd_shares_a_commit_and_one_refusal_spoils_no_other_entry(quick):
    live, heard = await quick.events.open(Event(NUMBER, Format.SWISS, PLACE, BOSS, {}, quick.now)), []
    await settled(quick)
    quick.events.subscribe(heard.append)
    presses = [live.change(entries.enter, person) for person in PEOPLE]
    refused, *taken = await asyncio.gather(live.change(entries.leave, 1), *presses, return_exceptions=True)
    assert (type(refused), set(taken), len(heard[0].entrants)) == (Refusal, {None}, len(PEOPLE))


async def test_withdrawing_in_mid_match_is_that_players_rated_loss_and_not_their_partners(quick):
    live = await begun(quick, 4, players=4)
    table = await gather(live, live.event.undecided[0])
    await quick.play_a_hand(table)
    quitter, winner, partner, _ = (seat.person for seat in table.table.seats)
    await live.change(organising.withdraw, quitter, quitter.id)
    await settled(quick)
    change = {user: after - before for user, (before, after) in table.state.verdict.ratings.items()}
    assert change[quitter.id] < change.get(partner.id, 0) == 0 < change[winner.id]
