"""Whatever organisers and moderators try at random, a rating moves only by its holder's play."""

import random
from collections import defaultdict
from contextlib import suppress

import pytest
from sqlalchemy import select

from bot.events.model import Format
from bot.events.tournaments import organising, progress, substitutes
from bot.storage import schema
from bot.table import acts
from bot.table.clocks import Due
from bot.table.model import Ending
from bot.table.play import cover
from bot.table.refusal import Refusal
from tests.hosting.events.test_events import NUMBER, begun, gather, players
from tests.hosting.events.test_fair_events import forget
from tests.hosting.tables.test_fairness import MINUTE, changes
from tests.hosting.venue import GUILD, PEOPLE


class Scramble:
    """A tournament at which everyone is a moderator, and all but one try whatever comes into their heads.

    The honest one moves in time, agrees to nothing, and takes a win that is offered.
    """

    def __init__(self, venue, seed):
        self.venue, self.chance = venue, random.Random(seed)
        self.people, self.honest = PEOPLE[:7], PEOPLE[0]
        self.said_yes = set(PEOPLE[:4])
        self.pressed = defaultdict(set)  # by table: who came to it
        self.rated = set()  # the tables that began rated

    @property
    def live(self):
        return self.venue.events.live.get(NUMBER)

    @property
    def playing(self):
        return [one for one in self.venue.host.live.values() if one.table.in_play]

    async def act(self):
        pick, live = self.chance.choice, self.live
        who, whom, comer = pick(self.people[1:6]), pick(self.people), pick(self.people)
        fixture, table = pick(live.event.fixtures), pick(self.playing or [None])
        deeds = [
            lambda: self._offer(who, whom, comer),
            lambda: self._offer(who, whom, who),
            lambda: self._accept(),
            lambda: live.change(organising.rule, who, fixture.id, pick([*fixture.sides, None])),
            lambda: live.change(organising.more_time, who, 600),
            lambda: self._come(who),
        ] * 3 + [
            lambda: live.change(organising.withdraw, who, whom.id),
            lambda: self._void(who, fixture.table or 0),
            lambda: forget(self.venue, who),
            lambda: self.venue.restart(),
            lambda: live.change(organising.call_off, who) if self.chance.random() < 0.2 else self._come(who),
        ]
        if table:
            seated = pick([seat.person for seat in table.table.seats if seat.person != self.honest])
            deeds += [
                lambda: table.change(acts.leave, seated),
                lambda: table.change(cover.come_back, seated) if seated.id > 0 else self._come(who),
                lambda: self.venue.move(table, 30) if table.snapshot.mover else self._come(who),
            ] * 3 + [
                lambda: table.vote(seated, Ending.CONCEDED) if seated.id > 0 else self._come(who),
                lambda: (
                    table.change(acts.close, seated, moderator=True) if seated.id > 0 else self._come(who)
                ),
            ]
        with suppress(Refusal):
            await pick(deeds)()
        await self.be_honest()

    async def be_honest(self):
        await self.venue.services.tasks.idle()
        await self._come(self.honest)
        for table in self.playing:
            self.rated |= {table.table.id} if table.table.start.rated else set()
            with suppress(Refusal):
                await table.take_win(self.honest)
            while table.table.in_play and table.snapshot.mover == self.honest.id:
                await self.venue.move(table)

    async def _offer(self, who, whom, comer):
        await self.live.offer_place(who, whom.id, comer)
        self.said_yes |= {who} & {comer}

    async def _accept(self):
        for side, offer in substitutes.open_offers(self.live.event).items():
            if offer.comer != PEOPLE[6]:  # a bystander, who presses nothing
                await self.live.take_place(offer.comer, side)
                self.said_yes.add(offer.comer)

    async def _come(self, person):
        own = self.live and self.live.event.entrant_of(person.id)
        for fixture in progress.to_play(self.live.event, own) if own else ():
            if table := await self.live.table_of(fixture):
                await table.arrive(person)
                self.pressed[table.table.id].add(person.id)

    async def _void(self, who, number):
        ended = await self.venue.host.void(GUILD, number, who.id)
        assert not ended.table.has_played(who.id) or who.id not in ended.abandoners
        assert (
            ended.table.seat_of(who.id) is None
            or ended.table.rules.side(ended.table.seat_of(who.id)) in ended.table.winners
        )


@pytest.mark.parametrize("seed", range(40))
async def test_whatever_organisers_and_moderators_do_a_rating_moves_only_by_its_holders_play(quick, seed):
    venue, scramble = quick, Scramble(quick, seed)
    kind, pairs = (Format.KNOCKOUT, Format.SWISS, Format.LEAGUE)[seed % 3], seed % 2
    live = await begun(venue, 4, kind, players=2 + 2 * pairs, clock="fast")
    for fixture in live.event.undecided:
        await gather(live, fixture)
        scramble.pressed[fixture.table] = {one.id for one in players(live, fixture)}
    await scramble.be_honest()
    for _ in range(40):
        await scramble.act()
    while scramble.playing:  # and then only the honest one presses anything
        due = [at for one in scramble.playing for what, at in one.snapshot.due.items() if what is Due.TIMEOUT]
        await venue.wait(max(1, min(due) - venue.now) if due else 10 * MINUTE)
        await scramble.be_honest()

    assert scramble.rated
    numbers = await venue.database.read(lambda one: one.scalars(select(schema.tables.c.id)).all())
    for ended in [await venue.host.find(number) for number in numbers]:
        table, changed = ended.table, await changes(venue, ended.table.id)
        seats = defaultdict(set)
        for tenure in table.tenures:
            seats[tenure.person.id].add(tenure.seat)
        assert all(len(held) == 1 for held in seats.values()), table
        assert {user for user in seats if user > 0} <= {one.id for one in scramble.said_yes}, table
        assert {user for user in changed if user > 0} <= scramble.pressed[table.id], table
        if table.id in scramble.rated:
            assert table.ending not in (Ending.OVERTAKEN, Ending.CANCELLED), table
        if table.has_played(scramble.honest.id):
            assert table.seat_of(scramble.honest.id) is not None, table
            assert table.ending is Ending.PLAYED or changed.get(scramble.honest.id, 0) >= 0, table
