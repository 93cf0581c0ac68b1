"""The automatic backups: when they are made, which are kept, and how one is put back."""

import asyncio
import os
import re
import shutil
import threading
from contextlib import aclosing
from datetime import UTC, datetime, timedelta

import pytest

from bot.storage import migrate
from bot.storage.backends import backup_job, backups, files
from bot.storage.database import Database
from bot.storage.errors import StorageError
from tests.storage.backends.test_file import (  # noqa: F401
    as_if_killed,
    count,
    path,
    play,
    refused,
    running,
)
from tests.storage.test_database import FROZEN, revision_and_rows, thaw

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody remove an open file")
# ruff: noqa: F811

FIRST = datetime(2027, 3, 1, 20, tzinfo=UTC)


@pytest.fixture
def on_day(monkeypatch):
    """Sets the clock, and lets the bot see whether a backup is due."""

    async def look(database, day, keep=3):
        monkeypatch.setattr(backup_job, "now", lambda: FIRST + timedelta(days=day))
        return await backup_job.if_due(database.store, keep)

    return look


def days(path):
    return [(backup.made - FIRST).days for backup in backups.of(path)]


def leave_free(monkeypatch, path, free):
    usage = shutil.disk_usage(path)._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


def follow(refusal, folder):
    """Does what the words say to a host who has only a file manager."""
    *names, copy, name = re.search(
        r"move (\S+), (\S+) and (\S+) \(those that are there\) to another folder, "
        r"copy (\S+) into their place under the name (\S+), and start",
        refusal,
    ).groups()
    (folder / "old").mkdir()
    for there in (folder / one for one in names if (folder / one).exists()):
        there.rename(folder / "old" / there.name)
    shutil.copyfile(folder / copy, folder / name)


async def test_each_day_has_one_backup_however_often_the_bot_starts(path, on_day):
    assert backups.last_made(path) is backups.last_made(None) is None
    for day in (0, 0.01, 0.1, 1, 1.1, 2, 5, 5.1):
        async with running(path) as database:
            await play(database)
            await on_day(database, day)
    assert days(path) == [1, 2, 5]
    assert backups.last_made(path) == FIRST + timedelta(days=5)
    made = sorted(backups.folder(path).iterdir())
    assert [(await revision_and_rows(file))[1]["moves"][0] for file in made] == [4, 6, 7]
    assert [file.stat().st_mode & 0o777 for file in (made[0].parent, *made)] == [0o700, 0o600, 0o600, 0o600]


async def test_a_bot_that_stays_up_backs_up_when_the_day_changes(path, monkeypatch):
    monkeypatch.setattr(backup_job, "CHECK_SECONDS", 0.001)
    async with running(path) as database, asyncio.timeout(60):
        daily = asyncio.create_task(database.back_up_daily(7))
        for day in (0, 1):
            monkeypatch.setattr(backup_job, "now", lambda day=day: FIRST + timedelta(days=day))
            while day not in days(path):  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        daily.cancel()
        await asyncio.wait([daily])
    assert days(path) == [0, 1]


async def test_zero_makes_none_and_deletes_none(path, on_day):
    await thaw(path, FROZEN[1])
    async with aclosing(Database(path)) as database:
        assert "No backup" in await database.migrate(0)
        assert not backups.folder(path).exists()
        await on_day(database, 0)
        await on_day(database, 30, keep=0)
    assert days(path) == [0]


@pytest.mark.parametrize("wrong", [-20_000, 4000], ids=["behind", "ahead"])
async def test_a_wrong_clock_counts_as_one_day_and_its_backup_goes_in_its_turn(path, on_day, wrong):
    async with running(path) as database:
        for day in (0, 1, wrong, 1, wrong, 1):
            await on_day(database, day)
        assert days(path) == [0, 1, wrong]
        assert sorted(backups.folder(path).iterdir()) == [backup.file for backup in backups.of(path)]
        for day in (2, 3, 4):
            await on_day(database, day)
    assert days(path) == [2, 3, 4]


async def test_a_clock_that_is_wrong_at_each_boot_costs_one_day_in_all(path, on_day):
    async with running(path) as database:
        for day in range(6):
            await on_day(database, -9000, keep=4)
            await on_day(database, day, keep=4)
    assert {*days(path)} >= {3, 4, 5}


async def test_a_rescue_is_newer_than_a_backup_that_a_wrong_clock_dated_after_it(path, on_day):
    async with running(path) as database:
        await on_day(database, 9000)
        path.unlink()
    assert ".rescued-" in backups.newest_copy(path).name


async def test_the_backup_from_before_a_migration_goes_in_its_turn_too(path, on_day, monkeypatch):
    await thaw(path, FROZEN[1])
    monkeypatch.setattr(backup_job, "now", lambda: FIRST)
    async with aclosing(Database(path)) as database:
        await database.migrate(3)
        for day in (0, 1, 2):
            await on_day(database, day)
        assert days(path) == [0, 1, 2]
        await on_day(database, 3)
    assert days(path) == [1, 2, 3]


async def test_only_its_own_backups_and_leftovers_are_deleted(path, on_day):
    others = [path.with_name(name) for name in ("hokm.sqlite", "hokm.db-2", "hokm.db2")]
    for other in others:
        async with running(other) as database:
            await on_day(database, -9)
    folder = backups.folder(path)
    for name in ("hokm-20200101-000000.db", "hokm.db-00001-20200101-000000-daily (copy).db", "hokm.db"):
        (folder / name).write_text("mine")
    (folder / "hokm.db2.unfinished-abc").mkdir()
    before = set(folder.iterdir())
    (left := folder / "hokm.db.unfinished-abc").mkdir()
    (left / "draft").write_text("half")
    async with running(path) as database:
        for day in range(3):
            await on_day(database, day, keep=1)
    assert set(folder.iterdir()) - {backups.of(path)[0].file} == before


async def test_moves_go_on_during_a_backup_which_has_no_name_until_it_is_checked(path, on_day, monkeypatch):
    began, go_on, seal = threading.Event(), threading.Event(), files.seal
    monkeypatch.setattr(files, "seal", lambda draft: (began.set(), go_on.wait(60), seal(draft)))
    async with running(path) as database:
        backing = asyncio.create_task(on_day(database, 0))
        await asyncio.to_thread(began.wait, 60)
        await play(database, 2)
        assert not list(backups.folder(path).rglob("*.db"))
        backing.cancel()  # as when the bot stops
        go_on.set()
        await asyncio.wait([backing])
    assert not list(backups.folder(path).iterdir())


async def test_a_damaged_database_costs_no_backup_and_takes_no_more_moves(path, on_day):
    async with running(path) as database:
        await play(database, size=1_000_000)
    async with running(path) as database:
        await on_day(database, 0, keep=1)
        with path.open("r+b") as file:
            file.seek(-40 * 4096, os.SEEK_END)
            file.write(b"\xff" * 4096)
        await database.engine.dispose()  # so that no connection remembers the page
        assert [await on_day(database, day, keep=1) for day in (1, 2)] == [False, False]
        with pytest.raises(StorageError, match=r"damaged.*file manager"):
            await database.check()
    assert days(path) == [0]


async def test_with_little_room_the_oldest_gives_way_and_with_none_nothing_does(path, on_day, monkeypatch):
    async with running(path) as database:
        await play(database)
        for day in range(3):
            await on_day(database, day, keep=7)
        leave_free(monkeypatch, path, 1_000_000)
        assert not await on_day(database, 3, keep=7)
        await play(database)
        assert days(path) == [0, 1, 2]
        needed = files.size(path) + files.size(files.beside(path, "-wal")) + backup_job.SPARE_BYTES
        leave_free(monkeypatch, path, needed - 1)
        assert await on_day(database, 3, keep=7)
    assert days(path) == [1, 2, 3]


async def test_with_no_room_for_its_backup_no_migration_runs(path, monkeypatch):
    await thaw(path, FROZEN[1])
    before = await revision_and_rows(path)
    leave_free(monkeypatch, path, 1_000_000)
    async with aclosing(Database(path)) as database:
        with pytest.raises(StorageError, match=r"free 20 MB.*HOKM_BACKUPS=0"):
            await database.migrate(7)
    assert await revision_and_rows(path) == before


async def test_a_migration_that_fails_at_each_start_is_backed_up_once(path, monkeypatch):
    await thaw(path, FROZEN[1])
    monkeypatch.setattr(migrate, "upgrade", lambda connection: connection.exec_driver_sql("not SQL"))
    for _ in range(3):
        async with aclosing(Database(path)) as database:
            with pytest.raises(StorageError, match="syntax"):
                await database.migrate(7)
    assert len(backups.of(path)) == 1


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("left", [None, b"", b"not a database" * 99], ids=["missing", "empty", "damaged"])
async def test_no_start_is_made_beside_backups_and_the_cure_works(path, tmp_path, on_day, left, killed):
    async with running(path) as database:
        for day in range(2):
            await play(database)
            await on_day(database, day)
        await play(database)
        stale = as_if_killed(path, tmp_path / "killed").parent
    if killed:
        shutil.copytree(stale, path.parent, dirs_exist_ok=True)
    path.unlink() if left is None else path.write_bytes(left)
    with pytest.raises(StorageError) as raised:
        async with running(path):
            pass
    assert (path.read_bytes() if path.exists() else None) == left
    follow(str(raised.value), path.parent)
    async with running(path) as database:
        assert await count(database) == 2


async def test_a_file_with_no_tables_counts_as_empty(path, on_day):
    async with running(path) as database:
        await on_day(database, 0)
    async with aclosing(Database(blank := path.with_name("blank"))) as database:
        await database.write(lambda _: None)
    assert blank.replace(path).stat().st_size
    await refused(path, "missing or empty")
    backups.folder(path).rename(path.with_name("elsewhere"))
    async with running(path) as database:
        assert await count(database) == 0
