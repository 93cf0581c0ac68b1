"""`/hokm forget` in events, open and finished."""

from dataclasses import replace
from datetime import UTC

import pytest
from sqlalchemy import select

from bot.events import forgetting
from bot.events.format_rules import Seeding
from bot.events.formats import RULES_OF
from bot.events.model import Decision, Event, Format, Stage
from bot.events.tournaments import entries, organising
from bot.hosting.events.event_host import KEPT_AFTER_END
from bot.hosting.forgetting import Forgetting
from bot.storage.errors import StorageError
from bot.storage.matches import states
from bot.storage.schema import metadata
from bot.table.forgetting import Cost
from bot.table.model import Person
from bot.table.place import Place
from bot.table.refusal import Refusal
from tests.hosting.events.test_events import (
    BOSS,
    NUMBER,
    concede,
    gather,
    run_sql,
    settled,
)
from tests.hosting.venue import PEOPLE, PLACE

GONE, DM = Person(777_000_111_222_333_444, "Forgettable"), 888_000_111_222_333_444
A = PEOPLE[0]


def entered(*people, place=PLACE, organiser=BOSS, **choices):
    event = Event(
        NUMBER, Format.KNOCKOUT, place, organiser, choices, 1_800_000_000, name=f"{organiser.name}'s"
    )
    for person in people:
        event = entries.enter(event, 0, person)
    return event


async def forget(venue):
    erasing = Forgetting(venue.services, venue.host)
    await venue.events.forget(GONE.id, [DM])
    await erasing.leave_tables(GONE.id, [DM])
    await erasing.erase(GONE.id, [DM])
    await venue.services.tasks.idle()
    await venue.database.write(states.rebuild_stats)
    kept = await venue.database.read(
        lambda one: str([one.execute(select(of)).all() for of in metadata.tables.values()])
    )
    assert not [trace for trace in (GONE.name, GONE.id, DM) if str(trace) in kept]


def test_before_the_start_a_partner_stays_in_and_a_request_to_them_lapses():
    event = entries.ask(entries.ask(entered(), 0, A, GONE), 0, GONE, A)
    assert forgetting.costs(event, GONE.id) == [Cost.ENTRY]
    assert [one.players for one in forgetting.forget(event, 0, GONE.id, -1).entrants] == [(A,)]
    [asker] = forgetting.forget(entries.ask(entered(), 0, A, GONE), 0, GONE.id, -1).entrants
    assert asker.asked is None


def test_in_a_chat_with_no_moderator_an_entrant_takes_the_organisers_place():
    group = Place.shared_dm(5)
    assert forgetting.forget(entered(GONE, A, place=group, organiser=GONE), 0, GONE.id, -1).organiser == A
    assert (
        forgetting.forget(entered(GONE, place=group, organiser=GONE), 0, GONE.id, -1).stage
        is Stage.CALLED_OFF
    )
    in_server = forgetting.forget(entered(A, organiser=GONE), 0, GONE.id, -1)
    assert (in_server.organiser, in_server.stage) == (Person(-1, ""), Stage.ENTERING)


async def test_in_play_their_side_loses_by_a_walkover_and_the_organisers_event_goes_on(quick):
    event = organising.start(entered(GONE, *PEOPLE[:7], organiser=GONE), quick.now, Seeding({}, list.reverse))
    await quick.events.open(event)
    live = await settled(quick)
    side = live.event.entrant_of(GONE.id).id
    theirs, other = sorted(live.event.undecided, key=lambda one: side not in one.sides)
    table = await gather(live, theirs)
    costs = await quick.events.costs_of_forgetting(GONE.id)
    assert costs == [Cost.ORGANISING, Cost.ENTRY, Cost.PARTNERS_ENTRY]
    with pytest.raises(StorageError, match="still names them"):
        await Forgetting(quick.services, quick.host).erase(GONE.id, [])
    await forget(quick)
    assert (table.table.in_play, live.event.fixture(theirs.id).result.how) == (True, Decision.WALKOVER)
    await concede(await gather(live, other))
    await concede(await gather(live, (await settled(quick)).event.undecided[0]))
    assert (await settled(quick)).event.stage is Stage.FINISHED


@pytest.mark.parametrize("after", [0, KEPT_AFTER_END + 1])
async def test_a_finished_event_keeps_its_standings_and_is_not_brought_back(venue, after):
    event = entered(GONE, A, organiser=GONE, players=2)
    await venue.events.open(organising.start(event, venue.now, Seeding({}, list)))
    live = await settled(venue)
    await concede(await gather(live, live.event.undecided[0]))
    before = RULES_OF[Format.KNOCKOUT].standings((await settled(venue)).event)
    await venue.wait(after)
    await forget(venue)
    event = (await venue.events.find(NUMBER)).event
    assert (RULES_OF[Format.KNOCKOUT].standings(event), bool(venue.events.live)) == (before, not after)
    assert event.by_id[before[0].entrant].players == (event.organiser,)
    assert event.organiser.id < 0


async def test_a_damaged_event_does_not_keep_them(quick):
    await quick.events.open(replace(entered(GONE, organiser=GONE), name=""))
    await settled(quick)
    await run_sql(quick, "UPDATE event_parts SET state = state || '}'")
    await quick.restart()
    await forget(quick)


@pytest.mark.parametrize("place", [PLACE, Place.bot_dm(DM)], ids=["server", "their DM"])
async def test_open_boards_give_no_second_try_and_their_mark_goes_with_the_close(quick, place):
    live = await quick.duplicate.daily(place, GONE, UTC)
    await quick.duplicate.next_board(live, GONE)
    assert forgetting.costs(live.event, GONE.id) == [Cost.BOARDS]
    await forget(quick)
    await quick.restart()
    live = await quick.duplicate.daily(place, GONE, UTC)
    with pytest.raises(Refusal, match="already played"):
        await quick.duplicate.next_board(live, GONE)
    assert live.event.fixtures[0].result.how is Decision.UNFINISHED
    await quick.wait(live.event.closes_at - quick.now + 1)
    assert not any(one.mark for one in live.event.entrants)
