"""Two people's record together, and stored reviews, on both databases."""

from contextlib import aclosing

from sqlalchemy import select

from bot.storage import copying, schema
from bot.storage.database import Database
from bot.storage.matches import states
from bot.storage.migrate import upgrade
from bot.storage.stats import results, reviews, together
from bot.storage.stats.reviews import Accuracy
from bot.table.model import Ending
from tests.hosting.venue import GUILD, PEOPLE
from tests.storage.rewinding import rewind
from tests.storage.stats.test_statistics import mixed_evening

A, B, C, D = PEOPLE[:4]


async def record(venue, one, other, guild=GUILD):
    return (await venue.database.read(together.among, guild, [one.id, other.id])).get((one.id, other.id))


async def test_a_record_counts_both_ways_in_its_own_server_and_a_void_takes_it_back(venue):
    first = await venue.duel(A, B)
    await venue.duel(A, B)
    only_win = await venue.duel(B, A)
    await venue.duel(A, C)
    await venue.duel(B, A, guild=2)
    await venue.move(live := await venue.start([A, C, B, D], target=1), 100)
    as_partners = (1, 0) if live.table.winner == 0 else (0, 1)
    assert await record(venue, A, B) == ((2, 1), as_partners)
    assert await record(venue, B, A) == ((1, 2), as_partners)
    assert live.snapshot.verdict.together[A.id, B.id] == ((2, 1), as_partners)
    assert await record(venue, A, B, guild=2) == ((0, 1), (0, 0))
    for table in (first, only_win, live.table.id):
        await venue.database.write(results.void, table, GUILD)
    assert await record(venue, A, B) == ((1, 0), (0, 0))
    assert await record(venue, A, D) is None
    before = await venue.database.read(copying.fingerprint)
    await venue.database.write(states.rebuild_stats)
    assert (await venue.database.read(copying.fingerprint))["head_to_head"] == before["head_to_head"]


async def test_the_two_losers_of_three_have_not_beaten_each_other(venue):
    await venue.move(live := await venue.start([A, B, C], players=3, target=1), 200)
    winner = PEOPLE[live.table.winner]
    one, other = (person for person in (A, B, C) if person != winner)
    assert (await record(venue, winner, one)).against == (1, 0)
    assert await record(venue, one, other) is None


async def test_a_match_given_up_before_a_hand_is_in_nobodys_record(venue):
    await (await venue.start([A, B], players=2)).vote(B, Ending.CONCEDED)
    assert await record(venue, A, B) is None


async def test_the_upgrade_counts_earlier_results_as_they_would_have_been(venue):
    await mixed_evening(venue)
    await venue.database.write(results.void, await venue.duel(B, A), GUILD)
    before = (await venue.database.read(copying.fingerprint))["head_to_head"]
    await venue.database.write(rewind, "0011")
    await venue.database.write(upgrade)
    assert before[0] > 4
    assert (await venue.database.read(copying.fingerprint))["head_to_head"] == before


async def test_a_rebuild_keeps_reviews_and_forgetting_leaves_no_row_and_admits_no_late_one(venue):
    def ids_left(connection):
        tables = schema.reviews, schema.puzzles, schema.head_to_head
        return {value for table in tables for row in connection.execute(select(table)) for value in row}

    table = await venue.duel(A, B)
    await venue.duel(B, A)
    await venue.database.write(reviews.save, A.id, table, Accuracy(80, 9), "{}", [3], 0)
    await venue.database.write(states.rebuild_stats)
    assert await venue.database.read(reviews.trend, GUILD, A.id) == [(80, 9)]
    assert await venue.database.read(reviews.trend, 2, A.id) == []
    await venue.forget(A)
    await venue.database.write(reviews.save, A.id, table, Accuracy(80, 9), "{}", [3], 0)
    assert {A.id, B.id} & await venue.database.read(ids_left) == {B.id}


async def test_a_backup_holds_reviews_puzzles_and_records(venue, tmp_path):
    table = await venue.duel(A, B)
    await venue.database.write(reviews.save, A.id, table, Accuracy(80, 9), "{}", [3], 0)
    await copying.back_up(venue.database, tmp_path / "copy.db")
    async with aclosing(Database(tmp_path / "copy.db")) as copy:
        assert await copy.read(reviews.trend, GUILD, A.id) == [(80, 9)]
        assert await copy.read(reviews.due_puzzle, A.id, 0) == (table, 3)
        assert (await copy.read(together.among, GUILD, [A.id, B.id]))[A.id, B.id].against == (1, 0)
