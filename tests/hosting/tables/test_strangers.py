"""Who waits at a table that is open to anyone, and what they may do to one another."""

import pytest

from bot.table import acts, removal
from bot.table.lobby import seating, strangers
from bot.table.model import Ending, Person, Seat
from bot.table.names import parts
from bot.table.play import cover
from bot.table.refusal import Refusal
from bot.table.setup import Clock, Setup
from bot.table.spec import TableSpec
from tests.hosting.venue import PEOPLE, PLACE, open_venue
from tests.table.building import altered

A, B, C, D, E = PEOPLE[:5]
AFAR = 1 << 41


@pytest.fixture
async def venue(sqlite_url):
    async with open_venue(sqlite_url) as opened:
        yield opened


def ordinary(*seats, number=1, **options):
    spec = TableSpec(PLACE.realm, PLACE, A, Setup().changed(options), "00" * 32, (Seat(A), *seats))
    return spec.make(number, 1000).table


def opened(*people, at=1000, **options):
    table = strangers.open_up(ordinary(**options), at, A)
    for person in people:
        table = strangers.sit(table, at, person, AFAR)
    return table


def test_the_lobby_nearest_to_starting_is_chosen_and_then_the_oldest():
    old, young, fuller = opened(at=1000), opened(at=1010), opened(B, at=1020)
    assert strangers.best([young, old], 1030) == old
    assert strangers.best([young, fuller, old], 1030) == fuller
    assert strangers.best([fuller, duel := opened(at=1025, players=2)], 1030) == duel


def test_nobody_is_sent_to_a_lobby_that_is_closed_full_or_deserted():
    assert strangers.best([ordinary(), opened(B, C, D)], 1001) is None
    assert strangers.best([opened()], 1000 + strangers.PATIENCE) is None
    for table, now in ((ordinary(), 1001), (opened(B, C, D), 1001), (opened(), 1000 + strangers.PATIENCE)):
        with pytest.raises(Refusal):
            strangers.sit(table, now, E, AFAR)


@pytest.mark.parametrize("clock", ["off", "daily"])
def test_opening_drops_what_people_typed_and_starts_a_clock(clock):
    before = altered(seating.cut(ordinary(clock=clock), 1000, A, "word"), title="Ours", tally=(1, 0))
    table = strangers.open_up(before, 1001, A)
    assert (table.title, table.seats[0].cut, table.series.tally, table.setup.clock) == (
        "",
        "",
        (),
        Clock.NORMAL,
    )
    assert not table.conditions.counts


def test_only_the_opener_opens_it_and_not_over_a_held_seat():
    for table, person in ((ordinary(Seat(B)), B), (ordinary(Seat(held_for=B)), A), (opened(), A)):
        with pytest.raises(Refusal):
            strangers.open_up(table, 1001, person)


@pytest.mark.parametrize("person", [A, B])
def test_nobody_changes_it_under_the_others(person):
    table = opened(B, C)
    for act in (
        lambda: removal.by_opener(table, 1001, person, C.id),
        lambda: seating.change_rules(table, 1001, person, {"clock": "off"}),
        lambda: seating.cut(table, 1001, person, "word"),
        lambda: acts.close(table, 1001, person, moderator=False),
        lambda: seating.start(table, 1059, person, "00" * 32),
    ):
        with pytest.raises(Refusal):
            act()
    started = seating.start(table, 1060, person, "00" * 32)
    assert started.in_play
    assert cover.open_seats(started) == []


async def test_it_starts_unrated_when_full_however_the_last_seat_was_taken(venue):
    live = await venue.lobbies.open(PLACE, A, Setup().changed({"players": 3}))
    await live.change(strangers.open_up, A)
    await live.change(strangers.sit, B, AFAR)
    assert live.table.in_lobby
    await live.sit(C, 2)
    assert live.table.in_play
    assert live.state.match
    assert not live.table.start.rated


async def test_a_seat_lapses_unless_its_player_keeps_waiting_and_after_an_outage_that_outlasts_their_token(
    venue,
):
    live = await venue.lobbies.open_to_anyone(A, AFAR)
    await live.change(strangers.sit, B, AFAR)
    await venue.wait(strangers.PATIENCE - 1)
    await live.change(strangers.wait_on, B)
    await venue.wait(1)
    assert live.table.occupants == {B.id}
    await venue.restart(after=2 * strangers.PATIENCE)
    live = await venue.host.find(live.table.id)
    await venue.wait()
    assert live.table.ending is Ending.EXPIRED


def test_whoever_walked_away_is_not_dealt_in_though_no_timer_has_rung():
    table = strangers.wait_on(strangers.wait_on(opened(B, C), 1200, B), 1200, C)
    now = 1000 + strangers.PATIENCE
    table = strangers.settled(seating.sit(table, now, D, 3), now, "00" * 32)
    assert table.in_lobby
    assert table.occupants == {B.id, C.id, D.id}


async def test_namesakes_are_told_apart_by_nothing_of_their_ids(venue):
    live = await venue.lobbies.open_to_anyone(Person(987654, "Ali"), AFAR)
    await live.change(strangers.sit, Person(123489, "Ali"), AFAR)
    shown = [seat.person for seat in live.snapshot.table.seats[:2]]
    assert [(one.id, parts(one)[1]) for one in shown] == [(987654, "#01"), (123489, "#02")]
