"""Present names, absence and shared places, on both databases."""

import asyncio
from contextlib import aclosing

from sqlalchemy import select

from bot.hosting.archive import Archive
from bot.storage import copying, schema
from bot.storage.database import Database
from bot.storage.matches import states
from bot.storage.people import preferences
from bot.storage.stats.leaderboards import Leaderboard, Measure
from bot.table.model import Person
from tests.hosting.venue import GUILD, PEOPLE

A, B, C, D, STRANGER = PEOPLE[:5]


async def test_a_leaderboard_follows_ties_new_names_and_absence_and_only_players_are_kept(venue):
    archive = Archive(venue.database)

    async def places(measure=Measure.WINS):
        page = await archive.page(Leaderboard(GUILD, measure, False), 0, 0)
        return [(line.place, line.name) for line in page.lines]

    async def kept():
        return await venue.database.read(lambda one: set(one.scalars(select(schema.people.c.user_id))))

    await venue.duel(A, B)
    await venue.duel(C, D)
    level = [(1, A.name), (1, C.name), (3, B.name), (3, D.name)]
    assert await places() == await places(Measure.RATING) == level
    await archive.arrive(GUILD, Person(B.id, "New"))
    await archive.arrive(GUILD, STRANGER)
    await archive.arrive(2, C)
    for person in (A, STRANGER):
        await archive.depart(GUILD, person.id, venue.now)
    assert await places() == [(1, C.name), (2, "New"), (2, D.name)]
    assert await kept() == {A.id, B.id}
    before = await venue.database.read(copying.fingerprint)
    await venue.database.write(states.rebuild_stats)
    assert await venue.database.read(copying.fingerprint) == before
    assert before["people"][0] == 2  # so backups and copies have them
    await archive.arrive(GUILD, A)
    await venue.forget(B)
    assert await places() == [(1, A.name), (1, C.name), (3, D.name)]
    assert await kept() == {A.id}


async def test_two_processes_that_change_different_options_of_one_person_lose_neither(any_url):
    users = range(1, 11)
    async with aclosing(Database(any_url)) as first, aclosing(Database(any_url)) as second:
        await first.migrate(0)
        # The first pair of changes finds no row, and the second finds one.
        for one, other in (("auto_play", "card_words"), ("hints_stay", "in_dm")):
            for user in users:
                await asyncio.gather(
                    first.write(preferences.prefer, user, **{one: True}),
                    second.write(preferences.prefer, user, **{other: True}),
                )
        found = await first.read(preferences.of_players, users)
    assert {(p.auto_play, p.card_words, p.hints_stay, p.in_dm) for p in found.values()} == {(True,) * 4}


async def test_an_option_that_only_another_release_knows_is_skipped_and_kept(venue):
    await venue.database.write(preferences.prefer, A.id, from_the_future=True)
    await venue.database.write(preferences.prefer, A.id, language="fa")
    found = await venue.database.read(preferences.of_players, [A.id])
    assert found[A.id] == preferences.Preferences("fa", first_time=True)
    assert "from_the_future" in await venue.database.read(
        lambda one: one.scalar(select(schema.preferences.c.options))
    )


async def test_a_server_s_role_has_one_ping_in_ten_minutes_whatever_else_changes(venue):
    async def claim(after, realm=GUILD):
        return await venue.database.write(preferences.claim_ping, realm, 1000.0 + after)

    async def name_role(realm, role):
        await venue.database.write(preferences.set_realm, realm, preferences.RealmSettings(role_id=role))

    await name_role(GUILD, 5)
    await name_role(GUILD + 1, 6)
    assert await asyncio.gather(claim(0), claim(0), claim(0, GUILD + 1)) == [None, 1600, None]
    await name_role(GUILD, 7)
    await venue.restart()
    assert [await claim(599), await claim(600), await claim(601)] == [1600, None, 2200]
