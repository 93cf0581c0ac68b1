"""Leaderboards, voiding, forgetting and rebuilding, on both databases."""

from dataclasses import replace

import pytest
from sqlalchemy import event

from bot.storage import copying
from bot.storage.matches import states
from bot.storage.stats import leaderboards, ratings, results
from bot.storage.stats.leaderboards import Leaderboard, Measure
from bot.storage.stats.results import DAY
from bot.table.model import Ending
from bot.table.play import cover
from tests.hosting.venue import GUILD, PEOPLE

A, B, C = PEOPLE[:3]


async def values(venue, measure, guild=GUILD, asker=0, page=0, **filters):
    found = await venue.database.read(
        leaderboards.page, Leaderboard(guild, measure, False, **filters), page, asker
    )
    return {line.name: line.value for line in found.lines}


async def mixed_evening(venue):
    for options in ({}, {"preset": "court-piece", "target": 3}, {"players": 3, "target": 2}):
        await venue.move(await venue.start(PEOPLE[: options.get("players", 4)], **options), 2000)
        await venue.wait(DAY / 2)
    await venue.move(await venue.start([A], target=1, level="easy"), 100)
    live = await venue.start(PEOPLE[:4])
    await live.change(cover.leave, C)
    await live.vote(A, Ending.CONCEDED)
    await venue.duel(A, B)


async def test_a_board_is_paged_and_always_has_the_askers_line(venue):
    for loser in PEOPLE[1:13]:
        await venue.duel(A, loser)
    first = await values(venue, Measure.WINS, asker=PEOPLE[12].id)
    assert (len(first), first[A.name], first[PEOPLE[12].name]) == (11, 12, 0)
    assert list(await values(venue, Measure.WINS, asker=A.id, page=1)) == [
        A.name,
        *(one.name for one in PEOPLE[10:13]),
    ]


@pytest.mark.parametrize("span", [DAY / 2, 7 * DAY])
async def test_a_period_counts_exactly_the_matches_inside_it(venue, span):
    ended = []
    for _ in range(12):
        ended.append(venue.now)
        await venue.duel(A, B)
        await venue.wait(span / 7.5)
        since = venue.now - span
        assert (await values(venue, Measure.WINS, since=since))[A.name] == sum(at >= since for at in ended)


async def test_voiding_gives_the_figures_of_a_server_where_the_match_was_never_played(venue):
    duels = [(A, B), (C, A), (B, C), (A, C), (A, B)]
    tables = [await venue.duel(*pair) for pair in duels]
    for pair in duels[:1] + duels[2:]:
        await venue.duel(*pair, guild=2)
    assert await venue.database.write(results.void, tables[1], GUILD)
    for measure in (Measure.RATING, Measure.WINS):  # the rest depend on the cards
        assert await values(venue, measure) == await values(venue, measure, guild=2)
    for person in (A, B, C):
        here, there = [
            await venue.database.read(leaderboards.profile, guild, person.id) for guild in (GUILD, 2)
        ]
        assert replace(here, totals={}) == replace(there, totals={})


async def test_a_rebuild_gives_the_same_rows_even_after_someone_is_forgotten(venue):
    await mixed_evening(venue)
    others = await values(venue, Measure.RATING)
    await venue.forget(B)
    assert await values(venue, Measure.RATING) == {
        name: value for name, value in others.items() if name != B.name
    }
    before = await venue.database.read(copying.fingerprint)
    assert await venue.database.write(states.rebuild_stats) == 6
    assert await venue.database.read(copying.fingerprint) == before


async def test_a_rebuild_runs_no_more_statements_for_more_matches(venue):
    def statements(connection):
        run = []
        event.listen(connection, "before_execute", lambda *call: run.append(call[1]))
        states.rebuild_stats(connection)
        return len(run)

    await venue.duel(A, B)
    for_one = await venue.database.write(statements)
    for _ in range(5):
        await venue.duel(B, C)
    assert await venue.database.write(statements) <= for_one + 1  # a streak asks once for the record


async def test_a_rebuild_leaves_a_void_result_out(venue):
    await venue.database.write(results.void, await venue.duel(A, B), GUILD)
    await venue.duel(B, A)
    before = await values(venue, Measure.RATING)
    await venue.database.write(states.rebuild_stats)
    assert await values(venue, Measure.RATING) == before
    assert await values(venue, Measure.WINS) == {B.name: 1, A.name: 0}


async def test_a_rated_result_is_buried_once_too_many_have_followed_it(venue, monkeypatch):
    monkeypatch.setattr(ratings, "MOST_RERATED", 2)
    tables = [await venue.duel(A, B) for _ in range(4)]
    assert [await venue.database.read(ratings.is_buried, table, GUILD) for table in tables] == [
        True,
        False,
        False,
        False,
    ]
