"""Whichever commit fails, seems to fail or is the host's last, every format ends, and nothing in it is doubled.

`HOKM_TEST_SEEDS=0-50` tries many more seeds.
"""

import logging
import os
from collections import Counter
from contextlib import suppress
from datetime import UTC
from random import Random

import pytest
from sqlalchemy import func, select

from bot.events import duplicate
from bot.events.formats import TOURNAMENTS
from bot.events.model import Decision, Event, Format, Stage
from bot.events.tournaments import entries, organising
from bot.events.tournaments.rounds import WAIT
from bot.storage import schema
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.matches import events, states
from bot.table import acts
from bot.table.model import Ending
from bot.table.refusal import Refusal
from tests.hosting.events.test_events import BOSS, NUMBER, players
from tests.hosting.venue import GUILD, PEOPLE, PLACE, open_venue

_WANTED = os.environ.get("HOKM_TEST_SEEDS")
SEEDS = range(*map(int, _WANTED.split("-"))) if _WANTED else [0]
FAULTS = {"refused": 3, "landed": 5, "killed before": 1, "killed after": 1}  # each with its weight


class Ordeal:
    def __init__(self, venue, kind, chance):
        self.venue, self.kind, self.chance = venue, kind, chance
        self.rate, self.dead, self.faults = 0.0, False, Counter()
        self.number, self.seen, self.voided = NUMBER, {}, set()
        self.people = PEOPLE[: chance.randint(3, 6 if _WANTED else 4) if kind in TOURNAMENTS else 2]

    async def commit(self, submit):
        fault = self.chance.random() < self.rate and self.chance.choices([*FAULTS], [*FAULTS.values()])[0]
        if not (fault or self.dead):
            return await submit()
        if fault in ("landed", "killed after") and not self.dead:
            await submit()
        self.faults[fault] += 1
        if fault and fault.startswith("killed"):
            self.dead = True
            self.venue.outages.halt()
        raise StorageError("the test says so")

    async def run(self):
        self.rate = 0.1 if self.kind in TOURNAMENTS else 0.05
        for turn in range(300):
            live = self.venue.events.live.get(self.number)
            if live and live.event.over:
                break
            with suppress(StorageError, Refusal):
                await (self.match(live) if self.kind in TOURNAMENTS else self.board(live, turn))
            await self.recover()
        self.rate = 0
        await self.venue.wait(5)
        await self.check()
        return self.venue.events.live[self.number].event

    async def match(self, live):
        venue, roll = self.venue, self.chance.random()
        if live is None:
            rules = {"players": 2, "clock": "daily" if self.kind is Format.LEAGUE else "off"}
            return await venue.events.open(Event(NUMBER, self.kind, PLACE, BOSS, rules, venue.now))
        if live.event.taking_entries:
            for person in self.people:
                await live.change(entries.enter, person)
            return await live.start()
        if not live.event.undecided or roll < 0.05:
            return await venue.wait(WAIT)  # so that whoever has not come loses
        fixture = self.chance.choice(live.event.undecided)
        people, played = (
            players(live, fixture),
            [one for one, how in self.seen.items() if how[0] is Decision.PLAYED],
        )
        if roll < 0.1:
            return await live.change(organising.withdraw, BOSS, people[0].id)
        if roll < 0.2 and played:
            self.voided.add(table := self.chance.choice(played))
            return await venue.host.void(GUILD, table, BOSS.id)
        table = await live.table_of(fixture)
        for person in people[: 1 if roll < 0.3 else 2] if table else ():
            await table.arrive(person)
        if table and roll > 0.9:
            return await table.change(acts.close, BOSS, moderator=True)
        return table and await table.vote(self.chance.choice(people), Ending.CONCEDED)

    async def board(self, live, turn):
        venue, person = self.venue, self.chance.choice(self.people)
        if turn > (12 if _WANTED else 4) and live:
            return await venue.wait(live.event.closes_at - venue.now + 1)
        if self.kind is Format.DAILY:
            live = await venue.duplicate.daily(PLACE, person, UTC)
        live = live or await venue.duplicate.challenge(PLACE, person)
        self.number = live.event.id
        table = await venue.duplicate.next_board(live, person)
        await venue.wait()
        roll = self.chance.random()
        while table and roll < 0.2 and table.table.in_play and table.snapshot.turn == 0:
            await table.play(person, table.snapshot.step, table.state.match.legal[0])
            await venue.wait()
        return table and roll > 0.4 and await table.vote(person, Ending.CONCEDED)

    async def recover(self):
        await self.venue.services.tasks.idle()
        await self.venue.wait(3)
        rate, self.rate = self.rate, 0
        if self.dead:
            await self.venue.close()
            self.venue.alarms.clear()
            self.dead, self.venue.now = False, self.venue.now + self.chance.choice([1, WAIT])
            await self.venue.open()
        await self.venue.services.tasks.idle()
        await self.venue.wait(5)
        if self.number in self.venue.events.live:
            await self.check()
        self.rate = rate

    async def check(self):
        """With no press and no fault, it has caught up by itself."""
        await self.venue.services.tasks.idle()
        event, read = self.venue.events.live[self.number].event, self.venue.database.read
        assert (await read(events.load, event.id)).event == event
        theirs = select(*schema.tables.c["id", "live"]).where(schema.tables.c.event_id == event.id)
        tables, awaited = (
            dict(await read(lambda one: one.execute(theirs).all())),
            {one.table for one in event.undecided},
        )
        assert {number for number, live in tables.items() if live} <= awaited <= tables.keys()
        assert len(tables) <= sum(1 + one.replays for one in event.fixtures if one.table)
        results = {
            one.table: (one.result.how, one.result.winner)
            for one in event.fixtures
            if one.result and one.table
        }
        for table, result in self.seen.items():
            assert results.get(table) == result or table in self.voided, "a result has changed by itself"
        self.seen = results


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", Format)
async def test_every_format_ends_with_each_table_made_and_counted_once(
    sqlite_url, monkeypatch, caplog, kind, seed
):
    async with open_venue(sqlite_url, seed) as venue:
        ordeal, submit = Ordeal(venue, kind, Random(f"{kind}{seed}")), Database._submit
        monkeypatch.setattr(Database, "_submit", lambda *given: ordeal.commit(lambda: submit(*given)))
        event, read = await ordeal.run(), venue.database.read
        assert event.stage is Stage.FINISHED
        assert all(one.result for one in event.fixtures)
        assert len({(one.round, *one.sides) for one in event.fixtures if one.sides}) == sum(
            bool(one.sides) for one in event.fixtures
        )
        counted = set()
        for fixture in (one for one in event.fixtures if one.table and one.result.how is Decision.PLAYED):
            state = await read(states.load, fixture.table)
            if kind in TOURNAMENTS:
                assert fixture.result.winner == fixture.sides[state.table.winner]
                counted |= set() if state.void else {fixture.table}
            else:
                assert fixture.result == duplicate.result_of(state.match.outcomes[0])
                assert state.table.revealed
        all_time = select(func.sum(schema.standings.c.matches)).where(schema.standings.c.day == 0)
        rows = await read(lambda one: list(one.scalars(select(schema.results.c.table_id))))
        assert (set(rows), await read(lambda one: one.scalar(all_time)) or 0) == (counted, len(rows))
        assert kind in TOURNAMENTS or not duplicate.lacking_computer(event)
    assert _WANTED or ordeal.faults
    assert not [one.getMessage() for one in caplog.records if one.levelno >= logging.ERROR]
