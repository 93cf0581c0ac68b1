"""What can happen to a SQLite file, under a running bot or between two runs."""

import asyncio
import os
import shutil
import sqlite3
import tempfile
from contextlib import aclosing, asynccontextmanager, closing
from pathlib import Path

import pytest

from bot.storage import copying, ownership, schema
from bot.storage.backends import files
from bot.storage.database import Database
from bot.storage.errors import StorageError, Unreachable
from bot.storage.matches import tables
from bot.storage.migrate import upgrade
from bot.storage.ownership import Ownership, Shards
from bot.storage.people import privacy

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody remove an open file")


@asynccontextmanager
async def running(path):
    """Opens it as the bot does, but makes no backup."""
    async with aclosing(Database(path)) as database:
        owner = Ownership(database, Shards())
        database.create_file()
        await owner.take()
        try:
            await database.write(upgrade)
            yield database
        finally:
            await owner.release()


async def count(database):
    return len(await database.read(lambda one: one.execute(schema.moves.select()).all()))


async def play(database, moves=1, size=1):
    first = await count(database)
    for step in range(first, first + moves):
        await database.write_move(tables.move_row(1, step, "x" * size, "p", 0, None))


def as_if_killed(path, folder):
    """What `kill -9` leaves is the files as they are at that moment."""
    folder.mkdir()
    for suffix in ("", "-wal", "-shm"):
        shutil.copyfile(f"{path}{suffix}", folder / f"hokm.db{suffix}")
    return folder / "hokm.db"


def contents(path):
    return path.read_bytes(), files.beside(path, "-wal").read_bytes()


async def refused(path, why):
    with pytest.raises(StorageError, match=why) as raised:
        async with running(path):
            pass
    assert not isinstance(raised.value, Unreachable)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "hokm.db"


def delete_all(path):
    shutil.rmtree(path.parent)


def move(path):
    path.rename(path.with_name("elsewhere.db"))


@pytest.mark.parametrize("mishap", [Path.unlink, delete_all, move])
async def test_a_file_that_is_gone_takes_no_move_and_is_rescued(path, mishap, caplog):
    async with running(path) as database:
        await play(database, 3)
        mishap(path)
        for attempt in (play, play, Database.check):
            with pytest.raises(StorageError, match="deleted or moved"):
                await attempt(database)
        await asyncio.gather(*(count(database) for _ in range(4)), return_exceptions=True)  # new connections
    (rescued,) = path.parent.glob("hokm.db.rescued-*")
    cure, saved = caplog.messages
    assert f"`hokm-bot restore` with {rescued}" in cure
    assert saved.endswith(f"saved as {rescued}")
    await refused(path, "was saved")
    assert not path.exists()
    async with running(rescued) as database:
        assert await count(database) == 3


async def test_a_file_deleted_under_an_idle_bot_is_rescued_when_it_stops(path):
    async with running(path) as database:
        await play(database, 3)
        delete_all(path)
    async with running(next(path.parent.iterdir())) as database:
        assert await count(database) == 3


async def test_play_goes_on_when_the_file_is_moved_back(path):
    async with running(path) as database:
        move(path)
        with pytest.raises(StorageError):
            await play(database)
        path.with_name("elsewhere.db").rename(path)
        await play(database)
        await database.check()


async def test_a_log_that_is_deleted_takes_no_move_and_loses_none(path, tmp_path):
    async with running(path) as database:
        await play(database, 3)
        files.beside(path, "-wal").unlink()
        with pytest.raises(StorageError, match="restart the bot"):
            await database.check()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
        with pytest.raises(StorageError, match="restart the bot"):
            await play(database)
        path.rename(tmp_path / "as it is before closing.db")
    for saved in (tmp_path / "as it is before closing.db", next(path.parent.glob("hokm.db.rescued-*"))):
        async with running(saved) as database:
            assert await count(database) == 3


@pytest.mark.parametrize(("put", "why"), [(shutil.copyfile, "copied over"), (shutil.move, "replaced")])
@pytest.mark.parametrize("copied_by_hand", [False, True])
async def test_a_backup_put_over_a_running_bots_file_is_noticed_and_left_whole(
    path, tmp_path, put, why, copied_by_hand
):
    backup = tmp_path / "backup.db"
    async with running(path) as database:
        await play(database, 2)
        await copying.back_up(database, backup)
    if copied_by_hand:
        shutil.copyfile(path, backup)
    before = backup.read_bytes()
    async with running(path) as database:
        await play(database, 2)
        await database.read(privacy.flush)  # a checkpoint, or a copy by hand would be the file as it is
        await play(database)
        put(backup, path)
        with pytest.raises(StorageError, match=why):
            await database.write_move(tables.move_row(1, 9, "AS", "p", 0, None))
        with pytest.raises(StorageError, match=why):
            await database.check()
    assert path.read_bytes() == before


async def test_checkpoints_and_a_touch_are_not_taken_for_a_copy(path):
    async with running(path) as database:
        for _ in range(4):
            await asyncio.gather(play(database, size=3_000_000), count(database), database.check())
        await database.read(privacy.flush)
        path.touch()
        await play(database)
        assert await count(database) == 5


async def test_a_checkpoint_by_another_program_costs_a_restart_and_no_move(path):
    async with running(path) as database:
        await play(database, 2)
        with closing(sqlite3.connect(path)) as other:
            other.execute("PRAGMA wal_checkpoint")
        with pytest.raises(StorageError, match="rewritten"):
            await database.check()
    async with running(path) as database:
        assert await count(database) == 2


@pytest.mark.parametrize("name", ["hokm.db", "hokm.db-wal", "."])
async def test_what_is_marked_read_only_takes_no_move_until_that_is_undone(path, name):
    async with running(path) as database, aclosing(Database(path)) as doctor:
        (marked := path.parent / name).chmod(0o500)
        for attempt in (database.check, doctor.check, lambda: play(database)):
            with pytest.raises(StorageError, match="read-only"):
                await attempt()
        marked.chmod(0o700)
        await play(database)
        await doctor.check()


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can become another user")
async def test_a_file_of_another_users_is_refused_and_can_still_be_backed_up():
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "hokm.db")
        async with running(path) as database:
            await play(database)
        files.beside(path, ".lock").unlink(missing_ok=True)
        path.parent.chmod(0o777)
        path.chmod(0o644)
        os.seteuid(65534)
        try:
            await refused(path, "hokm.db is read-only")
            async with aclosing(Database(path)) as database:
                await copying.back_up(database, path.with_name("backup.db"))
        finally:
            os.seteuid(0)
        async with running(path.with_name("backup.db")) as database:
            assert await count(database) == 1


async def test_a_log_left_by_a_kill_opens_whole_wherever_it_stood(path, tmp_path):
    async with running(path) as database:
        for moves in range(1, 8):
            await play(database, size=1_500_000 if moves > 2 else 1)  # a checkpoint after every third
            async with running(as_if_killed(path, tmp_path / str(moves))) as after:
                assert await count(after) == moves


@pytest.mark.parametrize(
    ("kind", "why"),
    [
        ("backup", "belongs to another database"),
        ("copy of a stopped bot's", "belongs to another database"),
        ("copy of a running bot's", "damaged"),
        ("empty", "missing or empty"),
    ],
)
async def test_a_file_beside_a_log_that_is_not_its_own_is_refused_untouched(path, tmp_path, kind, why):
    other = tmp_path / "other.db"
    async with running(path) as database:
        await play(database)
        await copying.back_up(database, other)
        await database.read(privacy.flush)
        live = as_if_killed(path, tmp_path / "live")
    if kind != "backup":
        other.write_bytes(b"" if kind == "empty" else (live if "running" in kind else path).read_bytes())
    async with running(path) as database:
        await play(database, size=50_000)
    async with running(path) as database:
        await play(database)
        killed = as_if_killed(path, tmp_path / "killed")
    shutil.copyfile(other, killed)
    before = contents(killed)
    await refused(killed, why)
    async with aclosing(Database(killed)) as doctor:
        with pytest.raises(StorageError, match=why):
            await doctor.verify()
    assert contents(killed) == before
    for suffix in ("-wal", "-shm"):  # as the refusal says
        files.beside(killed, suffix).unlink()
    async with running(killed) as database:
        assert await count(database) == (kind != "empty")


@pytest.mark.parametrize("size", [20_000, 12_000_000], ids=["small", "over 32 MB"])
async def test_a_file_that_is_damaged_in_the_middle_is_refused_untouched(path, tmp_path, size):
    async with running(path) as database:
        await play(database, 3, size=size)
    async with running(path) as database:
        await play(database)
        killed = as_if_killed(path, tmp_path / "killed")
    with killed.open("r+b") as file:
        file.seek(-(3 * size // 2 // 4096) * 4096, os.SEEK_END)
        file.write(b"\xff" * 4096)
    before = contents(killed)
    await refused(killed, "hokm-bot restore")
    async with aclosing(Database(killed)) as doctor:
        with pytest.raises(StorageError, match="hokm-bot restore"):
            await doctor.verify()
    assert contents(killed) == before


async def test_another_programs_database_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "notes.db")) as notes:
        notes.execute("CREATE TABLE notes (line)")
    before = path.read_bytes()
    await refused(path, "another program")
    assert path.read_bytes() == before


async def test_another_programs_lock_fails_the_check_and_names_the_cure(path):
    async with running(path) as database, aclosing(Database(path)) as doctor:
        with closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN IMMEDIATE")
            for attempt in (database.check, doctor.check, lambda: play(database)):
                with pytest.raises(Unreachable, match="locked; close any other program"):
                    await attempt()
        await database.check()
        await doctor.check()
        await play(database)  # neither check has kept the lock


async def test_a_start_waits_for_another_programs_lock(path):
    async with running(path):
        pass
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unreachable, match="locked"):
            async with running(path):
                pass


async def test_a_full_disk_fails_the_check(path, monkeypatch):
    async with running(path) as database:
        full = shutil.disk_usage(path)._replace(free=0)
        monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
        with pytest.raises(StorageError, match="full"):
            await database.check()


async def test_after_a_failed_write_the_check_fails_until_a_commit_passes(path, caplog):
    resource = pytest.importorskip("resource")
    async with running(path) as database:
        failures = []
        database.on_failure = lambda: failures.append(True)
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
        try:
            for attempt in (play, Database.check, play, Database.check):
                with pytest.raises(Unreachable):
                    await attempt(database)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
        await database.check()
        assert (len(failures), await count(database)) == (2, 0)
        (line,) = caplog.messages
        assert "check that its disk has room" in line


async def test_one_process_spaces_its_own_turns_and_watches_nothing(path, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    owner, tasks = Ownership(Database(path), Shards()), asyncio.all_tasks()
    owner.watch(print, print, print)
    assert asyncio.all_tasks() == tasks
    monkeypatch.setattr(ownership, "IDENTIFY_SECONDS", 1000)
    monkeypatch.setattr(asyncio, "sleep", sleep)
    for bucket in (0, 1, 0):
        await owner.turn_to_identify(bucket)
    assert waits == [pytest.approx(1000, abs=100)]
