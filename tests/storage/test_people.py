"""Present names, absence and shared places, on both databases."""

from sqlalchemy import select

from bot.hosting.archive import Archive
from bot.storage import copying, privacy, schema, states
from bot.storage.boards import Board, Measure
from bot.table.model import Person
from tests.hosting.venue import GUILD, PEOPLE

A, B, C, D, STRANGER = PEOPLE[:5]


async def test_a_board_follows_ties_new_names_and_absence_and_only_players_are_kept(venue):
    archive = Archive(venue.database)

    async def places(measure=Measure.WINS):
        page = await archive.page(Board(GUILD, measure, False), 0, 0)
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
    await venue.database.write(privacy.forget, B.id)
    assert await places() == [(1, A.name), (1, C.name), (3, D.name)]
    assert await kept() == {A.id}
