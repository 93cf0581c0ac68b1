"""No name that is given to a command does harm, and `restore` loses nothing."""

import asyncio
import os
import re
import shutil
import sqlite3
from contextlib import aclosing, closing
from itertools import count as counting
from pathlib import Path

import pytest

from bot.storage import restoring
from bot.storage.backends import backups
from bot.storage.database import Database
from bot.storage.errors import StorageError
from tests.cli.test_commands import run  # noqa: F401
from tests.storage.backends.test_file import as_if_killed, count, play, running
from tests.storage.test_database import FROZEN, revision_and_rows, thaw

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such names")
# ruff: noqa: F811


async def moves_in(where):
    async with running(where) as database:
        return await count(database)


def everything(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: uncounted(path.read_bytes()) for path in files}


def uncounted(file):
    """SQLite's header counts each change of journal mode, and taking the database over makes two."""
    return file[:24] + bytes(4) + file[28:92] + bytes(4) + file[96:] if file.startswith(b"SQLite") else file


def kept_by(out):
    return Path(re.search("kept as (.*)", out)[1])


@pytest.fixture
async def live(tmp_path):
    async with running(path := tmp_path / "hokm.db") as database:
        await play(database, 2)
    for name in ("why", "new.db.partial", "A.db", "stale.db-wal", "uv.lock"):
        (tmp_path / name).write_text("mine")
    (tmp_path / "dangling").symlink_to("nowhere")
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "link").symlink_to("hokm.db")
    return path


async def test_a_backup_has_just_the_name_it_was_given(run, live, tmp_path):
    for name in (
        "hokm.db?old",
        "why?.db",
        "why#1",
        "%41.db",
        "~nobody-here",
        "a\nb",
        "new.db",
        "file:why",
        ":memory:",
        "in/side.db",
        "x" * 255,
    ):
        before = everything(tmp_path)
        status, out, _ = run("backup", name)
        after = everything(tmp_path)
        (tmp_path / "check.db").write_bytes(after.pop(tmp_path / name))
        assert (status, out.count("\n"), after) == (0, 1, before)
        assert await moves_in(tmp_path / "check.db") == 2
        (tmp_path / "check.db").unlink()


async def test_a_name_that_would_do_harm_gets_one_line(run, live, tmp_path, monkeypatch):
    monkeypatch.setenv("HOKM_BACKUPS", "0")  # or copy-db would make today's
    names = ["hokm.db", "hokm.db-wal", "hokm.db-shm", "hokm.db-journal", "hokm.db.lock", "stale.db", "why/x"]
    names += ["why", "loop", "loop/x", "link", ".", "x" * 300, "~nobody-here/" + "x" * 300 + "\n"]
    commands = [("backup", name) for name in (*names[:-1], "dangling", "postgres://me:Xyzzy@host/db")]
    commands += [("copy-db", f"sqlite:///{name}") for name in (*names, "uv", "hokm.db?old", "why?.db", "%00")]
    commands += [("restore", name) for name in (*names, "postgres://me:Xyzzy@host/db")]
    commands += [("replay", "a\nb"), ("export", "postgres://me:Xyzzy@host/db")]
    before = everything(tmp_path)
    for command in commands:
        status, _, error = run(*command)
        assert (status, error.count("\n"), "Xyzzy" in error) == (1, 1, False), command
        assert everything(tmp_path) == before, command
    assert await moves_in(live) == 2
    assert (tmp_path / "uv.lock").read_text() == "mine"
    assert not list(tmp_path.glob("hokm-unfinished-*"))


async def test_restore_brings_a_backup_back_and_can_be_undone(run, any_url, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", any_url)
    async with running(any_url) as database:
        await play(database, 2)
        assert run("backup", "why?.db")[0] == 0
        await play(database, 3)
        assert "stop that one first" in run("restore", "why?.db")[2]
    backup = (tmp_path / "why?.db").read_bytes()
    status, out, _ = run("restore", "why?.db")
    assert (status, await moves_in(any_url), (tmp_path / "why?.db").read_bytes()) == (0, 2, backup)
    assert run("restore", str(kept_by(out)))[0] == 0
    assert await moves_in(any_url) == 5


async def test_restore_fills_a_place_where_there_is_nothing(run, live, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "sqlite:///new/hokm.db")
    status, out, _ = run("restore", "hokm.db")
    assert (status, "kept" in out, await moves_in(tmp_path / "new" / "hokm.db")) == (0, False, 2)
    assert (tmp_path / "new" / "hokm.db").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer release"),
        ("DROP TABLE moves", "not a database of hokm-bot's"),
        ("DROP TABLE ratings", "no such table"),
        (lambda data: data[:-5000], "malformed"),
        (lambda data: data[:8192] + bytes(4096) + data[12288:], "malformed|damaged"),
        (lambda data: b"", "not a database"),
    ],
)
def test_restore_refuses_a_bad_backup_and_changes_nothing(run, live, tmp_path, spoil, why):
    run("backup", str(backup := tmp_path / "backup.db"))
    if callable(spoil):
        backup.write_bytes(spoil(backup.read_bytes()))
    else:
        with closing(sqlite3.connect(backup, isolation_level=None)) as connection:
            connection.execute(spoil)
    before = everything(tmp_path)
    status, _, error = run("restore", "backup.db")
    assert (status, error.count("\n"), everything(tmp_path)) == (1, 1, before)
    assert re.search(why, error)


async def test_restore_keeps_a_damaged_database_with_its_log(run, live, tmp_path):
    run("backup", "backup.db")
    live.write_text("damaged")
    (tmp_path / "hokm.db-wal").write_text("its log")
    kept = kept_by(run("restore", "backup.db")[1])
    assert (kept.read_text(), Path(f"{kept}-wal").read_text()) == ("damaged", "its log")
    assert await moves_in(live) == 2


@pytest.mark.parametrize("links", [True, False])
async def test_a_restore_that_is_killed_leaves_the_old_or_the_new_or_a_refusal(run, live, tmp_path, links):
    """Takes a copy of the folder before each step that changes it."""
    run("backup", "backup.db")
    async with running(live) as database:
        await play(database, 3)
        old = as_if_killed(live, tmp_path / "data")
    moments, numbers = [], counting()

    def watched(step):
        def before(*arguments, **options):
            moments.append(shutil.copytree(old.parent, tmp_path / f"moment{next(numbers)}"))
            if step.__name__ == "hardlink_to" and not links:
                raise PermissionError
            return step(*arguments, **options)

        return before

    with pytest.MonkeyPatch.context() as patch:
        for name in ("hardlink_to", "replace", "unlink"):
            patch.setattr(Path, name, watched(getattr(Path, name)))
        async with aclosing(Database(old)) as database:
            await restoring.restore(database, tmp_path / "backup.db")
    found = set()
    for folder in moments:
        (moves,) = await asyncio.gather(moves_in(folder / "hokm.db"), return_exceptions=True)
        found.add(type(moves) if isinstance(moves, Exception) else moves)
        if moves != 5:
            assert await moves_in(next(folder.glob("hokm.db.replaced-*[0-9]"))) == 5
    assert found == {5, StorageError, 2}


async def test_going_back_a_release_on_postgresql_needs_an_empty_database(
    run, live, postgres_url, monkeypatch
):
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    async with running(postgres_url) as database:
        await database.write(
            lambda one: one.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
        )
    assert "restore into an empty database" in run("restore", "hokm.db")[2]


@pytest.mark.parametrize("command", [("rebuild-stats",), ("copy-db", "sqlite:///copy.db")])
async def test_a_command_that_migrates_backs_up_first(run, tmp_path, command):
    await thaw(path := tmp_path / "hokm.db", FROZEN[1])
    before = await revision_and_rows(path)
    status, out, _ = run(*command)
    (backup,) = backups.of(path)
    assert (status, str(backup.file) in out, await revision_and_rows(backup.file)) == (0, True, before)


async def test_a_target_that_holds_data_is_not_migrated(run, live, tmp_path):
    await thaw(target := tmp_path / "old.db", FROZEN[1])
    before = await revision_and_rows(target)
    assert "already holds data" in run("copy-db", "sqlite:///old.db")[2]
    assert await revision_and_rows(target) == before


async def test_a_copy_onto_itself_is_not_blamed_on_another_bot(run, live):
    status, _, said = run("copy-db", os.environ["DATABASE_URL"])
    assert (status, "onto itself" in said) == (1, True)


async def test_a_backup_does_not_take_the_name_of_the_settings(run, live, tmp_path):
    assert run("backup", ".env")[0] == 1
    assert not (tmp_path / ".env").exists()
