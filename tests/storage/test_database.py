"""Migrations, locks, backups and copies."""

import asyncio
import json
import stat
import sys
import zipfile
from contextlib import aclosing
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, text

from bot.storage import copying, schema
from bot.storage.backends import backups
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.matches import messages, states, tables
from bot.storage.matches.messages import Handle
from bot.storage.migrate import folder, revision_of, revisions, upgrade
from bot.storage.ownership import Ownership, Shards
from bot.storage.people import erasures, preferences
from bot.storage.people.preferences import Preferences
from bot.storage.stats import leaderboards
from tests.hosting.venue import GUILD, PEOPLE, open_venue

FROZEN = sorted(Path(__file__).with_name("frozen").glob("*.json"))


async def test_the_migrations_make_the_schema_that_the_code_expects(venue):
    assert (
        await venue.database.read(
            lambda one: compare_metadata(MigrationContext.configure(one), schema.metadata)
        )
        == []
    )


async def thaw(url, frozen):
    """Each file holds the rows of a database at that revision. Add one with each migration; never edit one."""
    stored = json.loads(frozen.read_text("utf-8"))

    def fill(connection):
        upgrade(connection, frozen.stem)
        (then := MetaData()).reflect(connection)
        for name, rows in stored["rows"].items():
            connection.execute(then.tables[name].insert(), rows)

    async with aclosing(Database(url)) as database:
        await database.write(fill)
    return stored


async def revision_and_rows(where):
    async with aclosing(Database(where)) as database:
        return await database.read(revision_of), await database.read(copying.fingerprint)


@pytest.mark.parametrize("frozen", FROZEN[:-1], ids=lambda path: path.stem)
async def test_a_migration_leaves_a_backup_of_what_it_found(tmp_path, frozen):
    await thaw(path := tmp_path / "hokm.db", frozen)
    async with aclosing(Database(path)) as database:
        if await database.read(erasures.are_stored):  # a backup would finish them
            await database.write(erasures.finish)
        before = await revision_and_rows(path)
        said = await database.migrate(7)
        assert await database.migrate(7) is None
    (backup,) = backups.of(path)
    assert await revision_and_rows(backup.file) == before
    assert f"from revision {frozen.stem} to {revisions()[-1]}" in said
    assert said.endswith(str(backup.file))


async def test_what_a_killed_1_0_0_left_is_backed_up_as_it_was_and_plays_on(tmp_path):
    """Commit 97cc6de wrote these files in mid-match, stamps included, and listed what they held."""
    with zipfile.ZipFile(Path(__file__).with_name("frozen") / "97cc6de-killed.zip") as frozen:
        frozen.extractall(tmp_path)
    held, path = json.loads((tmp_path / "held.json").read_text()), tmp_path / "hokm.db"
    async with aclosing(Database(path)) as database:
        await (owner := Ownership(database, Shards())).take()
        await database.migrate(7)
        await owner.release()
    (backup,) = backups.of(path)
    assert backup.file.parent == tmp_path / "backups"
    assert backup.file.name.endswith("-upgrade.db")
    assert (await revision_and_rows(path))[0] == revisions()[-1] != "0009"
    rows = {name: tuple(its) for name, its in held["fingerprint"].items()}
    assert await revision_and_rows(backup.file) == ("0009", rows)
    async with open_venue(f"sqlite:///{path}") as venue:
        (live,) = venue.host.live.values()
        assert live.snapshot.step == held["step"]
        await venue.move(live, 60)
        assert live.table.winner is not None


async def test_after_a_failed_write_the_check_needs_a_move_to_be_accepted(venue):
    async def run(statement):
        await venue.database.write(lambda connection: connection.execute(text(statement)))

    await run("ALTER TABLE moves RENAME TO away")
    for attempt in (
        venue.database.write_move(tables.move_row(1, 1, "AS", "p", 0, None)),
        venue.database.check(),
    ):
        with pytest.raises(StorageError, match="moves"):
            await attempt
    await run("ALTER TABLE away RENAME TO moves")
    await venue.database.check()
    assert (await venue.database.read(copying.fingerprint))["moves"] == (0, 0)


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: path.stem)
async def test_a_database_of_each_revision_opens_whole(any_url, frozen):
    stored = await thaw(any_url, frozen)
    async with open_venue(any_url, seed=2) as venue:
        assert sorted(live.snapshot.step for live in venue.host.live.values()) == stored["live_steps"]
        profile = await venue.database.read(leaderboards.profile, GUILD, PEOPLE[0].id)
        assert {
            str(key): [matches, vars(figures)] for key, (matches, figures) in profile.totals.items()
        } == stored["totals"]
        before = await venue.database.read(copying.fingerprint)
        await venue.database.write(states.rebuild_stats)
        after = await venue.database.read(copying.fingerprint)
        assert all(
            after[name] == before[name]
            for name in ("standings", "pairs", "head_to_head", "reviews", "puzzles")
        )
        playing = next(live for live in venue.host.live.values() if live.table.in_play)
        await venue.move(playing, 2000)
        assert playing.table.winner is not None


async def test_every_option_and_language_of_revision_0009_survives_the_upgrade(any_url):
    columns = dict.fromkeys(
        ("in_dm", "card_words", "auto_play", "hints_stay", "dm_alerts"), (None, False, True)
    )
    columns |= {
        "language": (None, "ur-Latn"),
        "app_language": (None, "nl"),
        "dm_channel_id": (None, 2**62 + 1),
    }
    rows = dict(
        enumerate((dict(zip(columns, mix, strict=True)) for mix in product(*columns.values())), 2**60)
    )

    def fill(connection):
        upgrade(connection, "0009")
        (then := MetaData()).reflect(connection)
        connection.execute(
            then.tables["preferences"].insert(), [{"user_id": user, **rows[user]} for user in rows]
        )

    async with aclosing(Database(any_url)) as database:
        await database.write(fill)
        await database.migrate(0)
        found = await database.read(preferences.of_players, list(rows))
    for user, row in rows.items():
        chosen = {name: value for name, value in row.items() if value is not None}
        # By repr, since 0 == False.
        assert repr(found[user]) == repr(replace(Preferences(first_time=True), **chosen))


async def test_a_database_from_a_newer_release_is_refused(venue):
    await venue.database.write(
        lambda connection: connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    )
    with pytest.raises(StorageError, match="newer release"):
        await venue.database.write(upgrade)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_only_its_owner_can_read_a_sqlite_file(sqlite_url, tmp_path):
    async with open_venue(sqlite_url) as venue:
        await copying.back_up(venue.database, tmp_path / "backup.db")
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.glob("*.db*")} == {0o600}


async def test_a_database_has_one_owner_at_a_time(venue):
    first, second = Ownership(venue.database, Shards()), Ownership(venue.database, Shards())
    await first.take()
    with pytest.raises(StorageError, match="another hokm-bot"):
        await second.take()
    await second.release()
    await first.release()
    await second.take()
    await second.release()


async def test_processes_share_postgresql_only_by_one_shard_count(postgres_url):
    database = Database(postgres_url)
    owners = [Ownership(database, Shards(*shards)) for shards in ((2, (0,)), (2, (1,)), (3, (2,)))]
    await owners[0].take()
    await owners[1].take()
    with pytest.raises(StorageError, match="SHARD_COUNT"):
        await owners[2].take()
    for owner in owners:
        await owner.release()
    await database.close()


async def test_a_backup_taken_in_mid_match_restores_and_plays_on(venue, tmp_path):
    await venue.duel(*PEOPLE[:2])
    live = await venue.start(PEOPLE[:4], target=1)
    await venue.move(live, 9)
    await copying.back_up(venue.database, tmp_path / "backup.db")
    async with open_venue(f"sqlite:///{tmp_path / 'backup.db'}") as restored:
        assert await restored.database.read(copying.fingerprint) == await venue.database.read(
            copying.fingerprint
        )
        again = restored.host.live[live.table.id]
        await restored.move(again, 60)
        assert again.table.winner is not None


async def test_a_copy_has_the_same_records_and_statistics_and_needs_an_empty_target(any_url, tmp_path):
    async with open_venue(f"sqlite:///{tmp_path / 'source.db'}") as source:
        await source.duel(*PEOPLE[:2])
        live = await source.start(PEOPLE[:4])
        await source.move(live, 70)
        target = Database(any_url)
        await copying.copy_all(source.database, target)
        with pytest.raises(StorageError, match="already holds data"):
            await copying.copy_all(source.database, target)
        await target.close()
        async with open_venue(any_url) as copy:
            assert copy.host.live[live.table.id].state.match == live.state.match
            assert await copy.database.read(
                leaderboards.profile, GUILD, PEOPLE[0].id
            ) == await source.database.read(leaderboards.profile, GUILD, PEOPLE[0].id)


async def test_a_full_database_refuses_the_move_and_takes_it_once_there_is_room(sqlite_url):
    async with open_venue(sqlite_url) as venue:
        live = await venue.start(PEOPLE[:4], target=99)
        await venue.database.write(
            lambda connection: connection.exec_driver_sql("PRAGMA max_page_count = 1").all()
        )
        with pytest.raises(StorageError, match="full"):
            await venue.move(live, 1000)
        step = live.snapshot.step
        await venue.database.write(
            lambda connection: connection.exec_driver_sql("PRAGMA max_page_count = 1000000").all()
        )
        await venue.move(live)
        assert live.snapshot.step == step + 1


@pytest.mark.parametrize("url", ["hokm.db", "mysql://host/db", "sqlite://", "sqlite:///:memory:"])
def test_a_url_that_cannot_keep_data_is_refused(url):
    with pytest.raises(StorageError, match=r"sqlite:///hokm\.db"):
        Database(url)


def test_a_password_is_never_printed():
    assert "hunter2" not in str(
        Database("postgres://me:hunter2@db.invalid/hokm?sslmode=require&password=hunter2")
    )


def test_the_names_of_the_migrations_give_their_order():
    newest_first = [script.revision for script in ScriptDirectory(str(folder())).walk_revisions()]
    assert revisions() == newest_first[::-1]


async def test_of_two_saves_of_a_message_in_one_batch_the_later_is_kept(venue):
    table = (await venue.start(PEOPLE[:4])).table.id
    saves = [(1, Handle(message_id=5, token="old")), (2, Handle(message_id=6)), (1, Handle(message_id=7))]
    await asyncio.gather(*(venue.database.write_row(messages.row(table, "hand", *save)) for save in saves))
    stored = await venue.database.read(messages.load, table)
    assert stored == {table: {("hand", 1): Handle(message_id=7), ("hand", 2): Handle(message_id=6)}}
