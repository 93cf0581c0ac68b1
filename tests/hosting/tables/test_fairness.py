"""Nobody can turn a loss into no result, or pass it on, and nobody loses rating for what they did not do."""

import random
from contextlib import suppress

import pytest
from sqlalchemy import select

from bot.storage import copying, schema
from bot.storage.matches import states
from bot.table import acts, rights
from bot.table.clocks import Due
from bot.table.model import Ending, Presence
from bot.table.play import absence, cover, endings
from bot.table.refusal import Outdated, Refusal
from bot.table.setup import Setup
from tests.hosting.venue import GUILD, PEOPLE, PLACE, open_venue

A, B, C, D = PEOPLE[:4]
MINUTE, DAY = 60, 24 * 3600


@pytest.fixture
async def venue(sqlite_url):
    async with open_venue(sqlite_url) as opened:
        yield opened


async def scored(venue, people=(A, B), **options):
    live = await venue.start(list(people), players=len(people), **options)
    await venue.play_a_hand(live)
    return live


async def changes(venue, number):
    """The sign of each rating's change, by user."""
    query = select(schema.ratings).where(schema.ratings.c.table_id == number)
    rows = await venue.database.read(lambda connection: connection.execute(query).all())
    return {row.user_id: (row.mu > row.mu_before) - (row.mu < row.mu_before) for row in rows}


async def signs(venue, live):
    found = await changes(venue, live.table.id)
    return [found.get(seat.person.id, 0) for seat in live.table.seats]


async def goes_silent(venue, live, person):
    """The others play on until that person is covered."""
    seat = live.table.seat_of(person.id)
    while live.table.seats[seat].present:
        await (venue.wait(61) if live.snapshot.turn == seat else venue.move(live))


async def test_a_covered_leader_must_agree_to_cancel_once_a_hand_is_scored(venue):
    live = await scored(venue)
    await goes_silent(venue, live, A)
    await live.vote(B, Ending.CANCELLED)
    assert live.table.in_play
    await live.change(cover.come_back, A)
    await live.vote(A, Ending.CANCELLED, seconding=True)
    assert live.table.ending is Ending.CANCELLED


async def test_who_left_first_can_neither_cancel_nor_take_the_win_nor_give_away_the_seat(venue):
    live = await scored(venue)
    for person in (B, A):
        await live.change(acts.leave, person)
    with pytest.raises(Refusal, match="no say"):
        await live.vote(B, Ending.CANCELLED)
    await live.change(cover.come_back, B)
    for attempt in (live.vote(B, Ending.CANCELLED), live.take_win(B), live.sit(C, 0)):
        with pytest.raises(Refusal):
            await attempt
    await live.change(acts.leave, B)
    await live.change(cover.come_back, A)
    await live.take_win(A)
    assert (live.table.ending, await signs(venue, live)) == (Ending.FORFEITED, [1, -1])


async def test_beating_the_computer_of_a_stranded_opponent_does_not_pass_the_loss_on(venue):
    live = await scored(venue)
    for person in (B, A):
        await live.change(acts.leave, person)
    await live.change(cover.come_back, B)
    await venue.move(live, 2000)
    assert live.table.ending is Ending.PLAYED
    first, second = await signs(venue, live)
    assert (first >= 0, second) == (True, -1)


async def test_the_win_opens_after_five_minutes_of_cover_in_which_the_bot_could_be_reached(venue):
    live = await scored(venue, clock="off")
    while live.snapshot.turn != 1:
        await venue.move(live)
    await venue.wait(5 * MINUTE)
    await live.cover_staller(A)
    await venue.wait(4 * MINUTE)
    await venue.restart()
    live = venue.host.live[live.table.id]
    await venue.wait(5 * MINUTE - 1)
    with pytest.raises(Refusal, match="5 minutes"):
        await live.take_win(A)
    await venue.wait(1)
    await live.take_win(A)
    assert await signs(venue, live) == [1, -1]


async def test_a_concession_lapses_when_the_partner_leaves_and_the_conceder_always_pays(venue):
    live = await scored(venue, (A, B, C, D))
    await live.vote(A, Ending.CONCEDED)
    await live.change(acts.leave, C)
    assert (live.table.in_play, live.table.proposals.votes, live.table.proposals.dropped.refused_by) == (
        True,
        (),
        None,
    )
    await live.vote(A, Ending.CONCEDED)
    assert await signs(venue, live) == [-1, 1, -1, 1]


@pytest.mark.parametrize(
    ("leavers", "expected"), [((), [0, 0, 0, 0]), ((B,), [0, -1, 0, 0]), ((B, A, D, C), [0, -1, 0, 0])]
)
async def test_when_all_step_away_only_someone_who_left_first_loses(venue, leavers, expected):
    live = await scored(venue, (A, B, C, D))
    for person in leavers:
        await live.change(acts.leave, person)
    await venue.wait(80 * MINUTE)
    assert (live.table.ending, await signs(venue, live)) == (Ending.EXPIRED, expected)


@pytest.mark.parametrize("came_back", [True, False])
async def test_sitting_on_a_turn_for_a_week_is_a_loss_if_an_opponent_came_back(venue, came_back):
    live = await scored(venue, clock="off")
    while live.snapshot.turn != 1:
        await venue.move(live)
    await live.note_visit(A)  # too soon to be coming back
    await venue.wait(DAY)
    await live.note_visit(A if came_back else B)
    await venue.restart()
    await venue.wait(6 * DAY)
    ended = await venue.host.find(live.table.id)
    assert (ended.table.ending, await signs(venue, ended)) == (Ending.EXPIRED, [0, -came_back])


@pytest.mark.parametrize("by_leaving", [False, True])
async def test_a_match_given_up_before_a_hand_is_scored_gains_the_opponents_nothing(venue, by_leaving):
    live = await venue.start([A, B], players=2)
    if by_leaving:
        await live.change(acts.leave, B)
    await (live.take_win(A) if by_leaving else live.vote(B, Ending.CONCEDED))
    counted = await venue.database.read(lambda one: one.scalars(select(schema.results.c.user_id)).all())
    assert (await signs(venue, live), counted, list(live.snapshot.verdict.ratings)) == (
        [0, -1],
        [B.id],
        [B.id],
    )


@pytest.mark.parametrize("leader_concedes", [True, False])
async def test_of_three_only_the_conceder_loses_and_level_opponents_are_treated_alike(venue, leader_concedes):
    live = await scored(venue, (A, B, C))
    leader = live.state.match.outcomes[0].winner
    seat = (leader + (not leader_concedes)) % 3
    await live.vote(PEOPLE[seat], Ending.CONCEDED)
    others = [live.snapshot.verdict.ratings[PEOPLE[(seat + n) % 3].id][1] for n in (1, 2)]
    assert (await signs(venue, live))[seat] == -1
    assert others[0] == others[1] > 1500 if leader_concedes else others[1] > others[0] == 1500


async def test_coming_back_to_an_empty_chair_does_not_make_up_for_leaving(venue):
    live = await scored(venue)
    while live.snapshot.turn != 0:
        await venue.move(live)
    await live.change(acts.leave, B)
    await live.change(cover.come_back, B)
    await venue.wait(61)
    while live.table.seats[0].present:
        await (venue.wait(61) if live.snapshot.turn == 0 else venue.move(live))
    await venue.wait(6 * MINUTE)
    with pytest.raises(Refusal):
        await live.take_win(B)
    await venue.wait(DAY)
    assert await signs(venue, live) == [0, -1]


async def test_who_left_last_stays_safe_when_a_leaver_returns(venue):
    live = await scored(venue, (A, B, C, D))
    for person in (B, D, A):
        await live.change(acts.leave, person)
    await live.change(cover.come_back, B)
    await venue.move(live, 4)
    await live.vote(B, Ending.CONCEDED)
    assert await signs(venue, live) == [1, -1, 1, -1]


async def test_two_who_left_the_third_alone_cannot_come_back_and_cancel(venue):
    live = await scored(venue, (A, B, C))
    for person in (B, C, A):
        await live.change(acts.leave, person)
    for person in (B, C):
        await live.change(cover.come_back, person)
    await venue.move(live, 3)
    with pytest.raises(Refusal, match="went away first"):
        await live.vote(C, Ending.CANCELLED)


@pytest.mark.parametrize("leading", [True, False])
async def test_leaving_a_covered_opponent_is_a_loss_only_without_the_lead(venue, leading):
    live = await scored(venue)
    leaver = live.state.match.outcomes[0].winner ^ (not leading)
    await goes_silent(venue, live, silent := PEOPLE[1 - leaver])
    await live.change(acts.leave, PEOPLE[leaver])
    await live.change(cover.come_back, silent)
    await live.sit(C, leaver)
    with pytest.raises(Refusal, match="went away first"):
        await live.admit(silent, C.id)
    await live.change(lambda table, now: cover.step_away(table, now, 1 - leaver, Presence.COVERED))
    await venue.wait(DAY)
    assert await changes(venue, live.table.id) == ({} if leading else {PEOPLE[leaver].id: -1, silent.id: 0})


async def test_of_three_a_concession_does_not_go_to_a_leader_who_left(venue):
    live = await scored(venue, (A, B, C))
    leader = live.state.match.outcomes[0].winner
    await live.change(acts.leave, PEOPLE[leader])
    await live.vote(PEOPLE[(leader + 1) % 3], Ending.CONCEDED)
    assert live.table.winners == ((leader + 2) % 3,)


async def test_a_moderator_neither_closes_their_own_rated_match_nor_voids_their_own_loss(venue):
    live = await scored(venue)
    await live.change(acts.leave, B)
    with pytest.raises(Refusal, match="another moderator"):
        await live.change(acts.close, B, moderator=True)
    await live.take_win(A)
    with pytest.raises(Refusal, match="your own loss"):
        await venue.host.void(GUILD, live.table.id, B.id)
    assert (await venue.host.void(GUILD, live.table.id, A.id)).void


async def test_a_dialog_acts_only_in_the_situation_that_it_described(venue):
    live = await venue.lobbies.open(PLACE, A, Setup())
    warned_of = acts.leaving(live.table, A)
    await live.start(A)
    with pytest.raises(Outdated):
        await live.change(acts.leave, A, warned_of)
    with pytest.raises(Outdated):
        await live.change(acts.close, B, moderator=True, as_lobby=True)


async def test_a_void_leaves_the_rows_of_a_rebuild_and_the_tally_without_it(venue):
    played = []
    for number in range(4):
        live = await venue.start([A, PEOPLE[1 + number]], players=2)
        for _ in range(3 + number):
            await venue.play_a_hand(live)
        await live.vote(A, Ending.CONCEDED)
        played.append(live)
    second = await venue.lobbies.rematch(played[-1], A)
    await second.sit(PEOPLE[4], 1)
    await second.start(A)
    await second.vote(PEOPLE[4], Ending.CONCEDED)
    third = await venue.lobbies.rematch(second, A)
    assert third.table.series.tally == (1, 1)
    assert any(live.snapshot.verdict.record_holder for live in played)
    for live in played:
        await venue.host.void(GUILD, live.table.id, 0)
        as_played = await venue.database.read(copying.fingerprint)
        await venue.database.write(states.rebuild_stats)
        assert await venue.database.read(copying.fingerprint) == as_played
    assert third.table.series.tally == (1, 0)


class Evening:
    """Random presses, silences and restarts at one rated table, with a note of who did what."""

    def __init__(self, venue, live, chance):
        self.venue, self.live, self.chance = venue, live, chance
        self.people = [seat.person for seat in live.table.seats]
        self.blameless = set(self.people)  # never away, never kept the table waiting, never conceded
        self.said_cancel, self.moved = set(), None

    async def act(self, person):
        live, seat = self.live, self.people.index(person)
        deed = self.chance.choice(
            ("leave", "back", "back", "concede", "cancel", "cancel", "no", "win", "close", "move")
        )
        if deed == "concede" and self.chance.random() < 0.7:
            return
        with suppress(Refusal):
            if deed in ("leave", "concede"):
                self.blameless.discard(person)
            if deed == "cancel":
                self.said_cancel.add(person)
            if deed == "move" and live.snapshot.turn == seat:
                await self.venue.move(live)
                self.moved = seat
            await {
                "leave": lambda: live.change(acts.leave, person),
                "back": lambda: live.change(cover.come_back, person),
                "concede": lambda: live.vote(person, Ending.CONCEDED),
                "cancel": lambda: live.vote(person, Ending.CANCELLED),
                "no": lambda: live.change(endings.play_on, person),
                "win": lambda: live.take_win(person),
                "close": lambda: live.change(acts.close, person, moderator=True),
                "move": lambda: live.note_visit(person),
            }[deed]()

    def faced(self):
        """The seats whose players are there, and against whom the last deed was a move."""
        table, mover = self.live.table, self.moved
        self.moved = None
        return [] if mover is None else [n for n in absence.opponents(table, mover) if table.seats[n].present]

    async def silence(self, seconds):
        await self.venue.wait(seconds)
        table = self.live.table
        idle = [seat.person for n, seat in enumerate(table.seats) if seat.timeouts or n == table.waited_for]
        self.blameless -= set(idle)

    async def restart(self):
        await self.venue.restart()
        self.live = await self.venue.host.find(self.live.table.id)

    async def keep_playing(self, honest):
        """They move in time, agree to nothing, look in, and take a win that is offered."""
        for person in honest:
            await self.live.note_visit(person)
            if rights.may_take_win(self.live.snapshot, self.people.index(person)):
                await self.live.take_win(person)
        while (turn := self.live.snapshot.turn) is not None and self.people[turn] in honest:
            await self.venue.move(self.live)


async def evenings(venue, count):
    for seed in range(count):
        chance = random.Random(seed)
        people = PEOPLE[: 2 + seed % 3]
        yield Evening(venue, await scored(venue, people, clock=chance.choice(("fast", "off"))), chance)


async def test_whatever_anyone_does_only_those_at_fault_lose_and_a_cancel_takes_every_holder(venue):
    seen = set()
    async for evening in evenings(venue, 36):
        chance, first_out = evening.chance, None
        for _ in range(25):
            if evening.live.table.in_play:
                roll = chance.random()
                if roll < 0.03:
                    await evening.restart()
                elif roll < 0.2:
                    await evening.silence(chance.choice((25, 70, 6 * MINUTE)))
                else:
                    await evening.act(person := chance.choice(evening.people))
                    away = [seat for seat in evening.live.table.seats if seat.away]
                    if [(seat.person, seat.presence) for seat in away] == [(person, Presence.LEFT)]:
                        first_out = first_out or person
            faced = evening.faced()
            if first_out and evening.people.index(first_out) in faced:
                first_out = None
        await evening.silence(8 * DAY)
        table, changed = evening.live.table, await changes(venue, evening.live.table.id)
        seen.add(table.ending)
        if table.ending is not Ending.PLAYED:
            assert all(changed.get(person.id, 0) >= 0 for person in evening.blameless), table
        if table.ending is Ending.CANCELLED:
            assert {seat.occupant for seat in table.seats if seat.occupant} <= evening.said_cancel, table
        elif first_out:
            assert changed[first_out.id] < 0, table
    assert seen >= {Ending.CANCELLED, Ending.CONCEDED, Ending.FORFEITED, Ending.EXPIRED}


async def test_a_sore_loser_acting_alone_gets_a_loss_or_plays_the_match_out(venue):
    async for evening in evenings(venue, 12):
        sore, *honest = evening.people
        for _ in range(15):
            if evening.live.table.in_play:
                await (evening.restart() if evening.chance.random() < 0.05 else evening.act(sore))
                await evening.keep_playing(honest)
        while evening.live.table.in_play:  # and then never answers again
            due = evening.live.snapshot.due
            await venue.wait(due[Due.TIMEOUT] - venue.now if Due.TIMEOUT in due else DAY)
            await evening.keep_playing(honest)
        table, changed = evening.live.table, await changes(venue, evening.live.table.id)
        assert changed[sore.id] < 0, table
        assert table.ending is Ending.PLAYED or all(changed[person.id] >= 0 for person in honest), table
