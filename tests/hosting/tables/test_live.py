"""One lock, commit before show, and what a restart finds. Each runs on both databases."""

import asyncio

import pytest
from sqlalchemy import func, select, update

from bot import ai
from bot.hosting.tables.live_table import LiveTable
from bot.storage import schema
from bot.storage.errors import StorageError
from bot.table.lobby import seating
from bot.table.play import cover
from bot.table.refusal import Refusal, SeatedElsewhere
from bot.table.setup import Setup
from tests.hosting.venue import GUILD, PEOPLE, PLACE


async def rows(venue, table):
    return await venue.database.read(
        lambda connection: connection.scalar(select(func.count()).select_from(table))
    )


async def outcomes(*attempts):
    return [type(result) for result in await asyncio.gather(*attempts, return_exceptions=True)]


async def test_of_two_moves_at_once_one_is_made(venue):
    live = await venue.start(PEOPLE[:4])
    hakem = PEOPLE[live.snapshot.turn]
    assert await outcomes(live.play(hakem, 0, "trump:S"), live.play(hakem, 0, "trump:H")) == [
        type(None),
        Refusal,
    ]
    assert await rows(venue, schema.moves) == 1


async def test_one_person_cannot_sit_at_two_tables_at_once(venue):
    tables = [await venue.lobbies.open(PLACE, opener, Setup()) for opener in PEOPLE[:2]]
    assert await outcomes(*(live.change(seating.sit, PEOPLE[2], 1) for live in tables)) == [
        type(None),
        SeatedElsewhere,
    ]
    twice = (venue.lobbies.open(PLACE, PEOPLE[3], Setup()) for _ in range(2))
    assert set(await outcomes(*twice)) == {LiveTable, SeatedElsewhere}


async def test_two_presses_of_rematch_at_once_open_one_lobby(venue):
    ended = await venue.host.find(await venue.duel(*PEOPLE[:2]))
    first, second = await asyncio.gather(*(venue.lobbies.rematch(ended, person) for person in PEOPLE[:2]))
    assert first is second
    assert first.table.occupants == {person.id for person in PEOPLE[:2]}


async def test_a_return_makes_the_covering_computers_move_stale(venue):
    live = await venue.start(PEOPLE[:4])
    hakem = PEOPLE[live.snapshot.turn]
    await live.change(cover.leave, hakem)
    next(alarm for alarm in sorted(venue.alarms) if alarm.call).call()  # the computer starts to think
    await live.change(cover.come_back, hakem)
    await venue.services.tasks.idle()
    assert live.snapshot.step == 0


@pytest.mark.parametrize("landed", [False, True], ids=["lost", "committed but unconfirmed"])
async def test_a_failed_commit_shows_nothing_and_play_goes_on_from_what_is_stored(venue, monkeypatch, landed):
    live, shown, write = await venue.start(PEOPLE[:4]), [], venue.database.write_move
    venue.host.subscribe(shown.append)

    async def fail(row):
        if landed:
            await write(row)
        raise StorageError("the connection broke")

    with monkeypatch.context() as patch:
        patch.setattr(venue.database, "write_move", fail)
        with pytest.raises(StorageError):
            await venue.move(live)
    assert (shown, live.snapshot.step) == ([], 0)
    await venue.wait(21)
    assert live.snapshot.step == int(landed)
    await venue.move(live)
    assert await rows(venue, schema.moves) == live.snapshot.step


async def test_one_bad_write_does_not_fail_the_rest_of_its_batch(venue):
    row = {"table_id": 1, "step": 0, "move": "AS", "mover": "p", "made_at": 0, "deal": None}
    writes = (venue.database.write_move(row | {"table_id": table}) for table in (1, 1, 2))
    assert await outcomes(*writes) == [type(None), StorageError, type(None)]


async def test_a_restart_finds_every_table_as_it_was(venue):
    tables = [
        await venue.start(PEOPLE[:4], preset="satat"),
        await venue.start(PEOPLE[4:5], players=2, level="easy"),
    ]
    for live in tables:
        await venue.move(live, 60)
    await venue.restart()
    for live in tables:
        found = venue.host.live[live.table.id].state
        assert (found.match, found.movers, found.table.seats) == (
            live.state.match,
            live.state.movers,
            live.table.seats,
        )
    assert venue.host.seated_at(GUILD, PEOPLE[0].id).table.id == tables[0].table.id


async def test_one_unreadable_table_does_not_stop_the_others(venue, caplog):
    broken, sound = await venue.start(PEOPLE[:4]), await venue.start(PEOPLE[4:8])
    await venue.move(broken, 3)
    await venue.database.write(lambda connection: connection.execute(update(schema.moves).values(move="AS")))
    await venue.restart()
    assert list(venue.host.live) == [sound.table.id]
    assert f"Table {broken.table.id} cannot be read" in caplog.text
    assert await venue.host.find(broken.table.id) is None


async def test_a_finished_match_folds_into_one_row_and_counts_once(venue):
    live = await venue.start(PEOPLE[:4], target=2)
    await venue.move(live, 200)
    await venue.restart()
    assert (await rows(venue, schema.moves), await rows(venue, schema.results)) == (0, 4)
    assert (await venue.host.find(live.table.id)).state.match == live.state.match


async def test_a_restart_wakes_tables_a_few_at_a_time_until_all_run(venue, monkeypatch):
    monkeypatch.setattr("bot.hosting.outages.table_clocks.RESUMED_AT_ONCE", 4)
    for person in PEOPLE[:10]:
        await venue.lobbies.open(PLACE, person, Setup())
    await venue.restart()
    assert sum(bool(live.snapshot.due) for live in venue.host.live.values()) == 4
    await venue.wait(1)
    assert all(live.snapshot.due for live in venue.host.live.values())


@pytest.mark.parametrize(("level", "experts"), [("expert", [2, 3]), ("normal", [])])
async def test_a_computer_is_told_which_seats_expert_plays(venue, monkeypatch, level, experts):
    """Not that of someone who has left, as its cards so far were a person's."""
    told, choose = [], ai.choose
    monkeypatch.setattr(ai, "choose", lambda *how: told.append(how[-1]) or choose(*how))
    live = await venue.start(PEOPLE[:2], level=level)
    await live.change(cover.leave, PEOPLE[1])
    await venue.wait()
    await venue.move(live, 3)
    assert told
    assert all(one == experts for one in told)
