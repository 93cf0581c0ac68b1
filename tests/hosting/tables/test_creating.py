"""Tables that something other than a lobby makes, as an event would."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot.engine.shuffle import commitment
from bot.hosting.archive import Archive
from bot.hosting.tables.host import Host
from bot.storage import schema
from bot.storage.errors import StorageError
from bot.storage.ownership import Shards
from bot.table import acts
from bot.table.model import Conditions, Ending, Seat
from bot.table.place import Place
from bot.table.play import cover
from bot.table.refusal import Refusal, SeatedElsewhere
from bot.table.setup import Setup
from bot.table.spec import TableSpec
from tests.hosting.tables.test_live import rows
from tests.hosting.venue import GUILD, PEOPLE, PLACE

SECRET = "ab" * 32
DUEL = TableSpec(
    GUILD, PLACE, PEOPLE[0], Setup().changed({"players": 2}), SECRET, tuple(map(Seat, PEOPLE[:2]))
)
STARTED = replace(DUEL, started=True)


def on(**conditions):
    return replace(STARTED, conditions=Conditions(**conditions))


async def test_a_table_is_made_once_however_often_it_is_asked_for(venue):
    first, second = await asyncio.gather(*(venue.host.create(7, STARTED) for _ in range(2)))
    assert first is second
    assert (first.table.in_play, first.table.start.rated, first.table.commitment) == (
        True,
        True,
        commitment(SECRET),
    )
    await venue.move(first, 3)
    await venue.restart()
    again = await venue.host.create(7, STARTED)
    assert again.state.match == first.state.match
    await again.vote(PEOPLE[0], Ending.CONCEDED)
    await venue.restart()
    assert (await venue.host.create(7, STARTED)).table.winner == 1
    assert (await rows(venue, schema.tables), venue.host.live) == (1, {})
    with pytest.raises(ValueError, match="another table"):
        await venue.host.create(7, replace(STARTED, secret="cd" * 32))


async def test_a_making_that_seemed_to_fail_is_taken_up(venue, monkeypatch):
    write = venue.database.write

    async def unconfirmed(*work):
        await write(*work)
        raise StorageError("the connection broke")

    with monkeypatch.context() as patch:
        patch.setattr(venue.database, "write", unconfirmed)
        with pytest.raises(StorageError):
            await venue.host.create(7, STARTED)
    live = await venue.host.create(7, STARTED)
    assert venue.host.seated_at(GUILD, PEOPLE[1].id) is live
    await venue.wait(121)
    assert live.snapshot.step == 1


async def test_every_listener_hears_of_a_commit_though_one_fails(venue, caplog):
    first, last = [], []
    for listener in (first.append, lambda _: 1 / 0, last.append):
        venue.host.subscribe(listener)
    await venue.move(await venue.host.create(7, STARTED))
    assert [one.step for one in first] == [one.step for one in last] == [0, 1]
    assert "A listener failed" in caplog.text


async def test_a_table_with_reserved_seats_leaves_the_live_seat_free(venue):
    held = await venue.host.create(1, STARTED)
    with pytest.raises(SeatedElsewhere):
        await venue.host.create(2, STARTED)
    beside = await venue.host.create(2, on(strangers=False))
    await venue.restart()
    await venue.host.live[beside.table.id].vote(PEOPLE[0], Ending.CONCEDED)
    assert venue.host.seated_at(GUILD, PEOPLE[0].id).table.id == held.table.id


async def test_where_strangers_may_not_join_a_seat_is_held_for_good(venue):
    seats = (Seat(PEOPLE[0]), Seat(held_for=PEOPLE[1]))
    live = await venue.host.create(1, replace(on(strangers=False), setup=Setup(), seats=seats, started=False))
    await live.change(acts.leave, PEOPLE[0])
    await venue.wait(1000)
    for seat in range(4):
        with pytest.raises(Refusal, match="No seat is open"):
            await live.sit(PEOPLE[9], seat)
    for seat in range(2):
        await live.sit(PEOPLE[seat], seat)
    await live.start(PEOPLE[0])
    assert cover.open_seats(live.table) == []
    with pytest.raises(Refusal):
        await live.sit(PEOPLE[9], 3)


async def test_a_table_may_count_for_nothing(venue):
    live = await venue.host.create(1, on(counts=False))
    await live.vote(PEOPLE[0], Ending.CONCEDED)
    assert (live.table.winner, live.table.start.rated, await rows(venue, schema.results)) == (1, False, 0)


@pytest.mark.parametrize("reveals", [True, False])
async def test_a_table_may_keep_its_deals_to_itself(venue, reveals):
    live = await venue.host.create(
        1, replace(on(reveals_deals=reveals), setup=DUEL.setup.changed({"target": 1}))
    )
    await venue.move(live, 200)
    archive = Archive(venue.database)
    exported = (await archive.own_match(PLACE, PEOPLE[0].id, 1)).export(finished_only=True)
    (past,), _ = await archive.history(PLACE, PEOPLE[0].id, 0, 5)
    shown = live.snapshot.secret, SECRET in json.dumps(exported), exported["hands"], past.hands
    assert [bool(one) for one in shown] == [reveals] * 4


async def test_a_chat_is_a_realm_of_its_own_and_its_tables_are_shard_0_s(venue):
    chat = Place.shared_dm(GUILD + (1 << 22))  # as a server's id, it would be shard 1's
    await venue.host.create(1, STARTED)
    await venue.host.create(2, replace(STARTED, realm=chat.realm, place=chat))
    await venue.host.create(3, replace(on(strangers=False), place=Place.in_server(chat.channel, 5)))
    await venue.host.leave_server(GUILD)
    owned = []
    for shard in (0, 1):
        host = Host(replace(venue.services, shards=Shards(2, (shard,))))
        owned.append([live.table.id for live in await host.restore()])
    assert owned == [[2], [3]]
    with pytest.raises(ValueError, match="another process"):
        await host.create(2, replace(STARTED, realm=chat.realm, place=chat))
    assert list(host.live) == [3]
