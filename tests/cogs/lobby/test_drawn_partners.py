"""Drawn partners, and the servers that rate only matches that have them."""

from random import Random

from bot.events.tournaments.rounds import CONDITIONS
from bot.hosting.tables.lobbies import Lobbies
from bot.storage.matches import states
from bot.storage.schema import ratings
from bot.table.model import Ending, Person, Seat
from bot.table.place import Place
from bot.table.setup import Setup
from bot.table.spec import TableSpec
from tests.cogs.lobby.members import all_play, change, public, server
from tests.cogs.lobby.test_strangers import nothing_is_logged_as_an_error  # noqa: F401


def teams(table):
    return {frozenset(table.seats[n].person.id for n in table.rules.seats_of(side)) for side in (0, 1)}


async def concede(people):
    table = people[0].seat
    for one in people:
        if table.rules.side(table.seat_of(one.user.id)) == 0:
            await one.inside.bot.host.live[table.id].vote(table.named[one.user.id], Ending.CONCEDED)
    await people[0].inside.idle()
    return table


async def rematch(people, table):
    for one in people:
        await one.settled(one.discord.press(one.user, one.view, f"hokm:{table.id}:0:rematch"))


async def test_play_never_draws_the_partners_of_last_time(inside):
    people = await server(inside, 4, rates_drawn_only=True)
    last = set()
    for _ in range(6):
        await all_play(people)
        assert people[0].seat.start.rated
        assert not teams(people[0].seat) & last
        last = teams(await concede(people))


async def test_two_friends_drawn_as_opponents_cannot_call_the_match_off(inside):
    people = await server(inside, 4, rates_drawn_only=True)
    await all_play(people)
    [live] = inside.bot.host.live.values()
    for seat in live.table.seats[:2]:
        await live.vote(seat.person, Ending.CANCELLED)
    assert live.table.in_play


async def test_a_rematch_keeps_the_partners_until_they_are_swapped(inside):
    people = await server(inside, 4, home=False)
    await all_play(people)
    old = await concede(people)
    await rematch(people, old)
    assert teams(people[0].seat) == teams(old)
    await people[0].press("swap")
    await people[0].press("start")
    assert people[0].seat.start.rated
    assert not teams(people[0].seat) & teams(old)


async def test_a_lobby_says_whether_it_is_rated_and_a_rebuild_ignores_later_settings(inside):
    people = await server(inside, 4, home=False)
    opener, realm = people[0], people[0].chat.guild.id
    await opener.slash("new")
    await all_play(people[1:])
    lobby = public(opener.chat)[-1]
    assert "Not rated" not in lobby.text
    await change(opener, rates_drawn_only=True)
    await Lobbies(inside.bot.host, inside.bot.database, Random(1)).follow_settings(realm)
    await inside.idle()
    assert "rates only drawn partners" in lobby.text
    await opener.press("partners:drawn")
    assert "Not rated" not in lobby.text
    await opener.press("start")
    await rematch(people, drawn := await concede(people))
    assert opener.seat.drawn
    await opener.press("partners")
    assert "rates only drawn partners" in opener.view.text
    await opener.press("start")
    await concede(people)

    def stored(connection):
        return connection.execute(ratings.select().order_by(ratings.c.user_id)).all()

    before = await inside.bot.database.read(stored)
    assert {row.table_id for row in before} == {drawn.id}
    await change(opener, rates_drawn_only=False)
    await inside.bot.database.write(states.rebuild_stats)
    assert await inside.bot.database.read(stored) == before


async def test_a_tournament_is_not_rated_where_only_drawn_tables_are(inside):
    [one] = await server(inside, 1, home=False, rates_drawn_only=True)
    place, people = Place.in_server(one.chat.guild.id, one.chat.id), [Person(n, "P") for n in range(1, 5)]
    spec = TableSpec(
        place.realm, place, people[0], Setup(), "00", tuple(map(Seat, people)), CONDITIONS, started=True
    )
    assert spec.make(1, 0).table.start.rated
    assert not (await inside.bot.host.create(123456789012, spec)).table.start.rated
