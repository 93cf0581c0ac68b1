"""A person's past is erased in batches. Between any two, nothing names them and a kill loses nothing."""

import asyncio
import json
from contextlib import aclosing
from dataclasses import replace

import pytest
from sqlalchemy import select

from bot.cli import main
from bot.hosting.archive import Archive
from bot.hosting.erasing import erase_pasts
from bot.hosting.forgetting import Forgetting
from bot.hosting.outages.outage import Outage
from bot.storage import copying, migrate, restoring, schema
from bot.storage.backends import backups
from bot.storage.database import Database
from bot.storage.matches import events, states, tables
from bot.storage.people import erasures, privacy
from bot.storage.stats import reviews
from bot.storage.stats.leaderboards import Leaderboard, Measure
from bot.table.model import Ending, Person
from bot.table.results.together import Together
from bot.table.sought import Sought
from tests.hosting.venue import GUILD, PEOPLE, PLACE, open_venue
from tests.storage.rewinding import rewind

A, B, C = PEOPLE[:3]
GONE = Person(987_654_321_987, "Forgettable")
DERIVED = "members", "results", "standings", "pairs", "head_to_head", "ratings"


@pytest.fixture(autouse=True)
def tiny_batches(monkeypatch):
    for name in ("ROWS", "TABLES", "EVENTS"):
        monkeypatch.setattr(erasures, name, 1)


async def past(venue):
    """Gives the numbers of their matches."""
    live = await venue.start([GONE, A, B, C])
    await venue.play_a_hand(live)
    for loser in (A, C):
        await live.vote(loser, Ending.CONCEDED)
    await venue.wait(1)
    return [live.table.id, await venue.duel(GONE, A), await venue.duel(A, GONE)]


def names_them(anything):
    return GONE.name in str(anything) or str(GONE.id) in str(anything)


async def stored(venue):
    every = schema.metadata.tables.values()
    return await venue.database.read(lambda one: [one.execute(select(table)).all() for table in every])


async def assert_a_rebuild_changes_nothing(venue):
    before = await venue.database.read(copying.fingerprint)
    await venue.database.write(states.rebuild_stats)
    after = await venue.database.read(copying.fingerprint)
    assert [name for name in DERIVED if before[name] != after[name]] == []


async def test_no_page_names_them_between_any_two_batches(venue):
    numbers, archive = await past(venue), Archive(venue.database)
    [month] = await archive.seasons.months(GUILD)
    boards = [
        Leaderboard(GUILD, measure, False, **period)
        for measure in Measure
        for period in ({}, {"since": venue.now - 3 * 86_400}, {"month": month, "closed": True})
    ]

    async def pages():
        return [
            *[await archive.page(board, 0, A.id) for board in boards],
            await archive.seasons.season(GUILD, month, closed=True),
            await archive.seasons.recent(GUILD, lambda _: True, 0, 10),
            await archive.history(PLACE, A.id, 0, 10),
            await archive.history(PLACE, GONE.id, 0, 10),
            await archive.results_like(GUILD, Sought.read("")),
            *[(await venue.database.read(states.load, number)).snapshot({}) for number in numbers],
        ]

    assert sum(map(names_them, await pages())) > len(boards)
    erasure, done, batches = await venue.database.write(privacy.forget, GONE.id), 0, 0
    while done is not None:
        await archive.arrive(GUILD, GONE)
        assert not [page for page in await pages() if names_them(page)]
        assert await archive.profile(GUILD, GONE.id) == await archive.profile(GUILD, 5)
        assert await archive.record_with(GUILD, A.id, GONE.id) == Together()
        done, batches = await venue.database.write(erasures.go_on, erasure, done), batches + 1
    assert batches > 10
    assert not names_them(await stored(venue))
    await assert_a_rebuild_changes_nothing(venue)


async def test_a_past_daily_deal_does_not_name_them_meanwhile(venue):
    live = await venue.duplicate.challenge(PLACE, A)
    await venue.duplicate.next_board(live, GONE)
    await venue.wait(5 * 86_400)
    assert live.settled
    assert names_them((await venue.database.read(events.load, live.event.id)).event.entrants)
    await venue.database.write(privacy.forget, GONE.id)
    assert await Archive(venue.database).past_boards(PLACE, GONE.id, 0, 10) == ([], 0)
    masked = (await venue.database.read(events.load, live.event.id)).event
    await venue.database.write(erasures.finish)
    assert masked == (await venue.database.read(events.load, live.event.id)).event
    assert not names_them(await stored(venue))


async def test_a_restart_goes_on_where_the_kill_came(venue):
    await past(venue)
    erasure = await venue.database.write(privacy.forget, GONE.id)
    await venue.database.write(erasures.go_on, erasure)
    await venue.restart()
    assert names_them(await stored(venue))
    venue.outages.begin(Outage.START, venue.now)
    Forgetting(venue.services, venue.host)
    venue.outages.end(Outage.START)
    await venue.services.tasks.idle()
    assert not names_them(await stored(venue))


async def test_a_void_meanwhile_leaves_the_figures_right(venue):
    first, *_ = await past(venue)
    erasure, done = await venue.database.write(privacy.forget, GONE.id), 0
    for _ in range(5):
        done = await venue.database.write(erasures.go_on, erasure, done)
    await venue.database.write(states.void, first, GUILD)
    assert await venue.database.write(erasures.go_on, erasure, done) is None
    await assert_a_rebuild_changes_nothing(venue)


async def test_a_match_that_they_finish_meanwhile_is_their_first(venue):
    await past(venue)
    await venue.database.write(privacy.forget, GONE.id)
    new = await venue.duel(GONE, B)
    await venue.database.write(erasures.finish)
    archive = Archive(venue.database)
    found, _ = await archive.history(PLACE, GONE.id, 0, 10)
    assert [match.table.id for match in found] == [new]
    assert (await archive.profile(GUILD, GONE.id)).rated == 1
    await assert_a_rebuild_changes_nothing(venue)


@pytest.mark.parametrize("deed", ["finish a match", "ask again"])
async def test_nothing_that_they_do_meanwhile_erases_the_rest_in_one_transaction(venue, monkeypatch, deed):
    write, go_on, batches = venue.database.write, erasures.go_on, []

    def counted(*arguments):
        batches[-1] += 1
        return go_on(*arguments)

    async def counting(work, *arguments):
        def transaction(connection):
            batches.append(0)
            return work(connection, *arguments)

        return await write(transaction)

    await past(venue)
    await venue.database.write(privacy.forget, GONE.id)
    monkeypatch.setattr(erasures, "go_on", counted)
    monkeypatch.setattr(venue.database, "write", counting)
    await (venue.duel(GONE, B) if deed == "finish a match" else venue.forget(GONE))
    assert max(batches) == 1
    assert await venue.database.read(erasures.unfinished) == []


async def test_a_rematch_that_is_opened_meanwhile_holds_no_seat_for_them(venue):
    first, *_ = await past(venue)
    await venue.database.write(privacy.forget, GONE.id)
    rematch = await venue.lobbies.rematch(await venue.host.find(first), A)
    assert B.name in rematch.table.to_json()
    await venue.database.write(erasures.finish)
    assert not names_them(await stored(venue))


async def test_a_result_that_is_still_owed_after_a_kill_does_not_name_them(venue):
    first, *_ = await past(venue)
    await venue.database.write(privacy.forget, GONE.id)
    owed = schema.tables.update().where(schema.tables.c.id == first).values(wake_at=tables.AWAKE)
    await venue.database.write(lambda connection: connection.execute(owed))
    await venue.restart()
    assert not names_them((await venue.host.find(first)).state)


async def test_their_pairs_leave_the_leaderboard_at_once_and_no_late_review_is_kept(venue):
    first, *_ = await past(venue)
    archive, board = Archive(venue.database), Leaderboard(GUILD, Measure.PAIRS, False)
    assert len((await archive.page(board, 0, 0)).lines) == 2
    await venue.database.write(privacy.forget, GONE.id)
    assert [line.people for line in (await archive.page(board, 0, 0)).lines] == [(A, C)]
    await venue.database.write(reviews.save, GONE.id, first, None, "{}", [3], 0)
    assert await venue.database.read(reviews.due_puzzle, GONE.id, 1) is None


async def test_a_rematch_loses_their_title_at_once(venue):
    first, second = await venue.duel(GONE, A), await venue.duel(A, B)

    def as_a_rematch(connection):
        for number in (first, second):
            titled = replace(states.load(connection, number).table, title=f"{GONE.name}'s night")
            tables.save_state(connection, number, titled.to_json(), live=False)
        connection.execute(
            schema.tables.update().where(schema.tables.c.id == first).values(rematch_id=second)
        )

    await venue.database.write(as_a_rematch)
    venue.outages.halt()  # so that no batch follows
    await venue.forget(GONE)
    assert names_them((await venue.database.read(tables.load, second)).state)
    assert (await venue.database.read(states.load, second)).table.title == ""
    await erase_pasts(venue.database)
    assert not names_them(await stored(venue))


async def test_no_backup_export_or_rebuild_names_them_meanwhile(venue, tmp_path, monkeypatch, capsys):
    first, *_ = await past(venue)
    await venue.database.write(privacy.forget, GONE.id)
    await copying.back_up(venue.database, file := tmp_path / "copy.db")
    assert A.name.encode() in file.read_bytes()
    assert not names_them(file.read_bytes())
    monkeypatch.setenv("DATABASE_URL", venue.url)
    await asyncio.to_thread(main, ["export", str(first)])
    assert json.loads(capsys.readouterr().out)["players"] == ["", A.name, B.name, C.name]
    assert names_them(await stored(venue))
    await venue.database.write(states.rebuild_stats)
    assert not names_them(await stored(venue))
    async with aclosing(Database(file)) as copy:
        assert await copy.read(copying.fingerprint) == await venue.database.read(copying.fingerprint)


@pytest.mark.parametrize("revision", [one for one in migrate.revisions() if one >= "0013"])
async def test_no_backup_or_export_of_any_revision_names_them_and_a_restore_keeps_it_so(
    sqlite_url, tmp_path, monkeypatch, capsys, revision
):
    """If a migration fails this, `erasures` has come to need a column that the older revisions lack."""
    async with open_venue(sqlite_url) as venue:
        first, *_ = await past(venue)
        await venue.database.write(privacy.forget, GONE.id)
        await venue.database.write(rewind, revision)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    await asyncio.to_thread(main, ["export", str(first)])
    exported = capsys.readouterr().out
    async with aclosing(Database(sqlite_url)) as database:
        await copying.back_up(database, on_request := tmp_path / "copy.db")
        await database.migrate(7)  # it makes the upgrade's backup, or else the daily one
    (automatic,) = backups.of(database.path)
    copies = [exported, on_request.read_bytes(), automatic.file.read_bytes()]
    assert [names_them(one) for one in copies] == [False] * 3
    async with aclosing(Database(sqlite_url)) as database:
        await restoring.restore(database, automatic.file)
    async with open_venue(sqlite_url) as venue:
        assert A.name in str(rows := await stored(venue))
        assert not names_them(rows)
        await assert_a_rebuild_changes_nothing(venue)


async def test_two_processes_erase_two_people_who_played_together(postgres_url):
    async with open_venue(postgres_url) as venue, aclosing(Database(postgres_url)) as other:
        await past(venue)
        plans = [await venue.database.write(privacy.forget, one.id) for one in (GONE, B, A)]

        async def carry_out(database, plans):
            for plan in plans:
                done = 0
                while done is not None:
                    done = await database.write(erasures.go_on, plan, done)

        await asyncio.gather(carry_out(venue.database, plans), carry_out(other, plans[::-1]))
        left = str(await stored(venue))
        assert [one for one in (GONE, A, B, C) if one.name in left] == [C]
        await assert_a_rebuild_changes_nothing(venue)
