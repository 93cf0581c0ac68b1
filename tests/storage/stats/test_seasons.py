"""Months, pairs, champions and recent results, on both databases."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import update

from bot.events.model import Decision, FixtureResult, Format
from bot.events.tournaments import organising
from bot.hosting.seasons import Seasons
from bot.storage import copying, schema
from bot.storage.matches import events, states
from bot.storage.people import preferences, presence
from bot.storage.people.preferences import RealmSettings
from bot.storage.stats import leaderboards, results
from bot.storage.stats.leaderboards import Leaderboard, Measure
from bot.table.model import Ending
from bot.table.play import cover
from tests.events import field
from tests.hosting.venue import GUILD, PEOPLE, PLACE
from tests.storage.rewinding import rewind

A, B, C, D, E = PEOPLE[:5]
JANUARY, FEBRUARY = 202701, 202702


def go_to(venue, moment):
    venue.now = datetime.fromisoformat(moment).timestamp()


async def move_to(venue, zone):
    before = await venue.database.read(preferences.of_realm, GUILD)
    await venue.database.write(preferences.set_realm, GUILD, before.moved_to(zone, venue.now))


async def match(venue, winners, losers, leaver=None):
    live = await venue.start([winners[0], losers[0], winners[1], losers[1]], target=3)
    await venue.play_a_hand(live)
    if leaver:
        await live.change(cover.leave, leaver)
    for loser in losers:
        await live.vote(loser, Ending.CONCEDED)
    return live.table.id


async def lines(venue, measure, asker=0, page=0, **which):
    found = await venue.database.read(
        leaderboards.page, Leaderboard(GUILD, measure, False, **which), page, asker
    )
    return [(line.place, *(one.name for one in line.people), line.value) for line in found.lines]


async def is_as_rebuilt(venue):
    before = await venue.database.read(copying.fingerprint)
    await venue.database.write(states.rebuild_stats)
    return await venue.database.read(copying.fingerprint) == before


async def test_a_month_is_the_zones_and_a_change_of_zone_neither_rewrites_nor_reopens_it(venue):
    await move_to(venue, "Asia/Tehran")
    go_to(venue, "2027-01-31T20:29:59Z")
    await venue.duel(A, B)  # which takes a second
    await venue.duel(B, A)
    await move_to(venue, "America/Los_Angeles")  # where it is still January
    await venue.database.write(results.void, await venue.duel(A, B), GUILD)
    await venue.duel(B, A)
    assert await is_as_rebuilt(venue)
    assert await lines(venue, Measure.WINS, month=JANUARY) == [(1, A.name, 1), (2, B.name, 0)]
    assert await lines(venue, Measure.WINS, month=FEBRUARY) == [(1, B.name, 2), (2, A.name, 0)]
    assert await Seasons(venue.database).months(GUILD) == [FEBRUARY, JANUARY]
    assert RealmSettings().moved_to("UTC", venue.now) == RealmSettings()


async def test_pairs_win_together_and_follow_voids_leavers_and_forgetting(venue):
    first = await match(venue, (A, C), (B, D))
    await match(venue, (C, A), (B, E))
    await match(venue, (B, D), (A, E), leaver=D)  # D's loss, so no win of the pair's
    assert await lines(venue, Measure.PAIRS) == [
        (1, A.name, C.name, 2),
        (2, A.name, E.name, 0),
        (2, B.name, E.name, 0),
        (2, B.name, D.name, 0),
    ]
    assert await lines(venue, Measure.PAIRS, game="court-piece") == []
    await venue.database.write(presence.depart, GUILD, E.id, venue.now)
    for user in (A, C):
        await venue.forget(user)
    await venue.database.write(results.void, first, GUILD)
    assert await is_as_rebuilt(venue)
    assert await lines(venue, Measure.PAIRS) == [(1, B.name, D.name, 0)]
    closed = await lines(venue, Measure.PAIRS, month=JANUARY, closed=True)
    assert (closed[0], len(closed)) == ((1, "", "", 1), 4)


async def test_a_board_of_pairs_is_paged_and_has_the_askers_best_pair(venue, monkeypatch):
    monkeypatch.setattr(leaderboards, "PAGE", 1)
    await match(venue, (A, C), (B, D))
    await match(venue, (B, E), (A, D))
    assert await lines(venue, Measure.PAIRS, asker=D.id) == [(1, A.name, C.name, 1), (3, A.name, D.name, 0)]
    assert await lines(venue, Measure.PAIRS, asker=B.id, page=1) == [(1, B.name, E.name, 1)]
    assert (await venue.database.read(leaderboards.page, Leaderboard(GUILD, Measure.PAIRS, False), 9, 0)) == (
        [],
        4,
    )


async def test_partners_share_a_title_and_it_passes_to_nobody_once_the_month_has_closed(venue):
    seasons = Seasons(venue.database)
    await match(venue, (A, C), (B, D))
    won = await seasons.season(GUILD, JANUARY, closed=False)
    assert (won.player, won.pair) == (([(A,), (C,)], 2, 1), ([(A, C)], 1, 1))
    await venue.duel(A, B)
    await venue.database.write(presence.depart, GUILD, A.id, venue.now)
    assert (await seasons.season(GUILD, JANUARY, closed=False)).player == ([(C,)], 1, 1)
    kept = (await seasons.season(GUILD, JANUARY, closed=True)).player
    assert ([one.name for (one,) in kept.holders], kept.wins) == ([""], 2)


async def test_an_upgrade_sums_earlier_matches_as_a_rebuild_would(venue):
    await match(venue, (A, C), (B, D))
    await venue.database.write(results.void, await match(venue, (A, B), (C, D)), GUILD)
    go_to(venue, "2027-02-01T00:00Z")
    await match(venue, (C, A), (B, E), leaver=A)
    await venue.duel(A, B)
    await venue.forget(B)
    expected = await venue.database.read(copying.fingerprint)

    def as_before(connection):
        connection.execute(schema.standings.delete().where(schema.standings.c.day < 0))
        rewind(connection, "0007")

    await venue.database.write(as_before)
    await venue.restart()
    upgraded = await venue.database.read(copying.fingerprint)
    assert (upgraded["pairs"], upgraded["standings"]) == (expected["pairs"], expected["standings"])
    assert await is_as_rebuilt(venue)


async def test_tournament_winners_follow_a_correction_and_own_up_to_a_void(venue):
    seasons, table = Seasons(venue.database), await venue.duel(A, B)
    event = replace(field.begun(Format.KNOCKOUT, 2), place=PLACE)
    await venue.database.write(events.create, event, "")
    assert await seasons.tournaments(GUILD) == []

    async def stored(new):
        await venue.database.write(events.save, event, new)
        assert await seasons.tournaments(GUILD) == [new.id]
        cup = await seasons.cup(new.id)
        return cup.title and [one.name for (one,) in cup.title.holders], cup.in_doubt

    won = field.advanced(
        event.with_fixture(event.fixture(1), table=table, result=FixtureResult(Decision.PLAYED, 1))
    )
    assert await stored(won) == (["P1"], False)
    await venue.database.write(lambda one: one.execute(update(schema.tables).values(event_id=event.id)))
    await venue.database.write(results.void, table, GUILD)
    assert await stored(won) == (["P1"], True)
    assert await stored(organising.rule(won, 0, field.BOSS, 1, 2)) == (["P2"], False)
    assert await stored(organising.rule(won, 0, field.BOSS, 1, None)) == (None, False)


async def test_recent_results_are_those_that_count_and_may_be_seen(venue):
    seasons, played = Seasons(venue.database), [await venue.duel(A, loser) for loser in (B, C, D, E)]
    await venue.duel(A, B, guild=2)
    await venue.database.write(results.void, played[2], GUILD)
    found = await seasons.recent(GUILD, lambda table: C.id not in table.named, 0, 5)
    assert [one.table.id for one in found] == [played[3], played[0]]
    assert all(sum(one.score) for one in found)
    assert await seasons.recent(GUILD, lambda table: C.id not in table.named, 1, 5) == found[1:]
