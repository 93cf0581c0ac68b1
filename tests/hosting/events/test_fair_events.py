"""A rating moves only by what its holder did at the table, whatever an organiser or a moderator does."""

from contextlib import suppress
from dataclasses import replace

import pytest

from bot.events.model import Decision, Event, Format
from bot.events.tournaments import entries, organising, progress, substitutes
from bot.events.tournaments.rounds import WAIT
from bot.hosting.events.duplicate_host import TooMany
from bot.hosting.forgetting import Forgetting
from bot.table import acts
from bot.table.model import Ending, Seat
from bot.table.play import cover
from bot.table.refusal import Refusal
from bot.table.setup import Setup
from bot.table.spec import TableSpec
from tests.hosting.events.test_events import BOSS, NUMBER, begun, concede, gather, players, settled
from tests.hosting.tables.test_fairness import DAY, MINUTE, changes, goes_silent, scored
from tests.hosting.venue import GUILD, PEOPLE, PLACE, open_venue

A, B, FRIEND = PEOPLE[0], PEOPLE[1], PEOPLE[20]


@pytest.fixture
async def venue(sqlite_url):
    async with open_venue(sqlite_url) as opened:
        yield opened


async def final(venue, **choices):
    """A rated match of A and B in which a hand has been scored."""
    live = await begun(venue, 2, **choices)
    table = await gather(live, live.event.undecided[0])
    await venue.play_a_hand(table)
    return live, table


async def substitute(live, by, gone, comer):
    side = live.event.entrant_of(gone.id).id
    await live.offer_place(by, gone.id, comer)
    if comer != by:
        await live.take_place(comer, side)
    await live.caught_up()


async def forget(venue, person):
    forgetting = Forgetting(venue.services, venue.host)
    await venue.events.forget(person.id, ())
    await forgetting.leave_tables(person.id, ())
    await forgetting.erase(person.id, ())
    await venue.services.tasks.idle()


async def test_nobody_holds_two_seats_in_one_match(venue):
    live, table = await final(venue)
    await table.change(acts.leave, A)
    await substitute(live, A, A, FRIEND)
    await venue.move(table, 4)
    await table.change(acts.leave, B)
    for by in (A, BOSS):
        with pytest.raises(Refusal, match=r"own opponent|another side"):
            await substitute(live, by, B, A)
    await forget(venue, A)
    with pytest.raises(Refusal, match="forgotten"):
        await substitute(live, BOSS, B, A)


async def test_nobody_is_entered_without_saying_yes(venue):
    live = await venue.events.open(Event(NUMBER, Format.KNOCKOUT, PLACE, A, {"players": 2}, venue.now))
    for person in (A, B):
        await live.change(entries.enter, person)
    await live.offer_place(A, A.id, FRIEND)
    await live.start()
    await concede(table := await gather(await settled(venue), live.event.undecided[0]))
    assert set(await changes(venue, table.table.id)) == {A.id, B.id}
    with pytest.raises(Refusal, match="has been answered"):
        await (await settled(venue)).take_place(FRIEND, 1)


async def test_a_player_is_replaced_in_mid_match_only_once_their_going_has_earned_a_loss(venue):
    live, table = await final(venue)
    with pytest.raises(Refusal, match="middle of a match"):
        await substitute(live, BOSS, B, FRIEND)
    await goes_silent(venue, table, B)
    with pytest.raises(Refusal, match="middle of a match"):
        await substitute(live, BOSS, B, FRIEND)
    venue.now += 5 * MINUTE
    await live.offer_place(BOSS, B.id, FRIEND)
    await table.change(cover.come_back, B)
    with pytest.raises(Refusal, match="middle of a match"):
        await live.take_place(FRIEND, live.event.entrant_of(B.id).id)
    await table.change(acts.leave, B)
    await substitute(live, BOSS, B, FRIEND)
    await table.vote(FRIEND, Ending.CONCEDED)
    assert await changes(venue, table.table.id) == {A.id: 1, B.id: -1}


async def test_someone_who_left_an_empty_table_is_not_replaced_into_a_loss(venue):
    live, table = await final(venue)
    for person in (A, B):
        await table.change(acts.leave, person)
    with pytest.raises(Refusal, match="keep their seat"):
        await substitute(live, BOSS, B, FRIEND)


@pytest.mark.parametrize(
    "deed",
    [(organising.call_off, A), (organising.rule, BOSS, 1, 1), (organising.withdraw, BOSS, B.id)],
    ids=["called off", "ruled", "withdrawn"],
)
@pytest.mark.parametrize("rated", [True, False])
async def test_a_rated_match_plays_on_whatever_its_tournament_decides(venue, deed, rated):
    live, table = await final(venue, target=7 if rated else 6)
    await live.change(*deed)
    await venue.restart()
    assert (await settled(venue)).event.over
    table = await venue.host.find(table.table.id)
    if rated:
        await table.vote(A, Ending.CONCEDED)
        assert await changes(venue, table.table.id) == {A.id: -1, B.id: 1}
    assert table.table.ending is (Ending.CONCEDED if rated else Ending.OVERTAKEN)


async def test_nobody_rules_on_their_own_match_or_removes_their_own_opponent(venue):
    live = await begun(venue, 2, target=1)
    table = await live.table_of(live.event.undecided[0])
    for attempt in (
        live.change(organising.rule, A, 1, None),
        live.change(organising.withdraw, A, B.id),
        live.offer_place(A, B.id, FRIEND),
        table.change(acts.close, A, moderator=True),
    ):
        with pytest.raises(Refusal, match="own"):
            await attempt
    await substitute(live, A, A, FRIEND)
    with pytest.raises(Refusal, match="own"):
        await live.change(organising.rule, A, 1, None)


@pytest.mark.parametrize("target", [7, 6])
async def test_an_entrant_who_is_forgotten_leaves_their_opponent_the_win(venue, target):
    live, table = await final(venue, target=target)
    await forget(venue, A)
    await venue.wait(1)
    await table.take_win(B)
    assert (await changes(venue, table.table.id)).get(B.id) == (1 if target == 7 else None)
    assert [one.players for one in progress.champions(live.event)] == [(B,)]
    with pytest.raises(Refusal, match="result stands"):
        await live.change(organising.rule, A, 1, None)


async def test_being_forgotten_lets_no_moderator_close_or_void_their_match(venue):
    live = await scored(venue)
    await forget(venue, A)
    with pytest.raises(Refusal, match="forgotten"):
        await live.change(acts.close, A, moderator=True)
    await venue.wait(1)
    await live.take_win(B)
    with pytest.raises(Refusal, match="result stands"):
        await venue.host.void(GUILD, live.table.id, A.id)


async def test_a_guest_does_not_void_their_own_loss(venue):
    seats = (Seat(A), Seat(B, guest_from=5))
    live = await venue.host.create(
        7, TableSpec(GUILD, PLACE, A, Setup().changed({"players": 2}), "0" * 64, seats, started=True)
    )
    await venue.play_a_hand(live)
    await live.vote(B, Ending.CONCEDED)
    with pytest.raises(Refusal, match="your own loss"):
        await venue.host.void(GUILD, 7, B.id)
    assert (await venue.host.void(GUILD, 7, BOSS.id)).void


async def test_forgetting_frees_no_second_challenge_and_the_mark_goes_when_it_closes(venue):
    live = await venue.duplicate.challenge(PLACE, A)
    await forget(venue, A)
    await venue.restart()
    with pytest.raises(TooMany):
        await venue.duplicate.challenge(PLACE, A)
    await venue.duplicate.challenge(PLACE, B)
    await venue.wait(3 * DAY + 1)
    assert (await venue.events.find(live.event.id)).event.opener_mark == ""


async def test_a_result_that_is_corrected_back_is_as_it_was_and_so_is_the_final(venue):
    live = await begun(venue, 4, target=1)
    while not live.event.over:
        await venue.move(await gather(live, live.event.undecided[0]), 200)
        await settled(venue)
    played, (semi, _, last) = live.event, live.event.fixtures
    for fixture in (semi, last):
        [loser] = {*fixture.sides} - {fixture.result.winner}
        for winner in (loser, None, fixture.result.winner):
            await live.change(organising.rule, BOSS, fixture.id, winner)
            await settled(venue)
        assert [replace(one, overruled=None) for one in live.event.fixtures] == list(played.fixtures)
        assert (progress.champions(live.event), venue.host.live) == (progress.champions(played), {})


async def test_a_swiss_waits_only_once_for_someone_who_never_comes(venue):
    live = await begun(venue, 6, Format.SWISS)
    came = live.event.undecided[0]
    comer, absent = players(live, came)
    await (await live.table_of(came)).arrive(comer)
    for fixture in live.event.undecided[1:]:
        await concede(await gather(live, fixture))
    await venue.wait(WAIT + 1)
    assert (live.event.round, came.id, live.event.fixture(came.id).result.how) == (2, 1, Decision.WALKOVER)
    assert all(absent not in players(live, one) for one in live.event.in_round(2))
    await live.change(entries.come_back, absent.id)
    for fixture in live.event.undecided:
        await concede(await gather(live, fixture))
    assert any(absent in players(live, one) for one in (await settled(venue)).event.in_round(3))


async def test_partners_do_not_swap_seats_in_mid_match(venue):
    live = await begun(venue, 4, players=4)
    table = await gather(live, live.event.undecided[0])
    first, _, partner, _ = (seat.person for seat in table.table.seats)
    await table.change(acts.leave, first)
    await substitute(live, BOSS, first, FRIEND)
    await table.change(acts.leave, partner)
    with pytest.raises(Refusal, match="another seat's cards"):
        await substitute(live, BOSS, partner, first)


@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.parametrize("called_off", [False, True])
async def test_a_daily_match_costs_nothing_to_someone_who_never_came_to_it(venue, moved, called_off):
    live = await begun(venue, 2, clock="daily", target=7)
    table = await live.table_of(live.event.undecided[0])
    await venue.move(table, 8 * moved)
    idle = table.snapshot.mover
    if called_off:
        await live.change(organising.call_off, BOSS)
    while (table := await venue.host.find(table.table.id)).table.in_play:
        with suppress(Refusal):
            await table.take_win(A if idle == B.id else B)
        await (venue.wait(DAY) if table.snapshot.mover in (idle, None) else venue.move(table))
    assert (await changes(venue, table.table.id)).get(idle) == (-1 if moved else None)


async def test_an_organiser_who_plays_neither_clears_their_way_nor_takes_another_s_place(venue):
    live = await begun(venue, 4, target=1)
    own, other = live.event.undecided
    (boss, beaten), (rival, _) = players(live, own), players(live, other)
    await live.offer_place(BOSS, beaten.id, FRIEND)
    await concede(await gather(live, own))
    await settled(venue)
    assert not substitutes.open_offers(live.event)
    for deed in ((organising.rule, boss, other.id, None), (organising.withdraw, boss, rival.id)):
        with pytest.raises(Refusal, match="own opponent"):
            await live.change(*deed)
    with pytest.raises(Refusal, match="not in this"):
        await live.offer_place(beaten, beaten.id, FRIEND)
    await live.change(organising.rule, boss, other.id, other.sides[0])


async def test_an_organiser_who_plays_does_not_climb_by_a_correction(venue):
    live = await begun(venue, 4, Format.LEAGUE, target=1, clock="normal")
    while not live.event.over:
        fixture = live.event.undecided[0]
        await concede(await gather(live, fixture), side=int(fixture.sides[0] < fixture.sides[1]))
        await settled(venue)
    with pytest.raises(Refusal, match="your own place"):
        await live.change(
            organising.rule, B, next(one.id for one in live.event.fixtures if {*one.sides} == {1, 3}), 3
        )


async def test_a_final_in_play_counts_again_once_the_correction_is_undone(venue):
    live = await begun(venue, 4)
    for fixture in live.event.undecided:
        await concede(await gather(live, fixture))
    table = await gather(live, (await settled(venue)).event.undecided[0])
    semi = (await settled(venue)).event.fixtures[0]
    for winner in reversed(semi.sides):
        await live.change(organising.rule, BOSS, semi.id, winner)
        await settled(venue)
    assert list(venue.host.live) == [table.table.id]
    await concede(table)
    assert [one.id for one in progress.champions((await settled(venue)).event)] == [semi.sides[0]]
