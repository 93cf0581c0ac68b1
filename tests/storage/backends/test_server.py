"""A PostgreSQL server that closes connections, falls silent, or is shared with other processes."""

import asyncio
import time
from contextlib import aclosing, asynccontextmanager, suppress

import psycopg
import pytest
from sqlalchemy import text
from yarl import URL

from bot.storage import ownership
from bot.storage.backends import locks, postgres
from bot.storage.database import Database
from bot.storage.errors import StorageError, Unreachable
from bot.storage.matches import tables
from bot.storage.migrate import upgrade
from bot.storage.ownership import Ownership, Shards

OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'hokm-bot'"


class Process:
    def __init__(self, url, shards):
        self.database, self.events, self.step = Database(url), asyncio.Queue(), 0
        self.owner = Ownership(self.database, shards)

    async def move(self):
        self.step += 1
        await self.database.write_move(tables.move_row(id(self), self.step, "AS", "p", 0, None))

    async def next_event(self):
        return await asyncio.wait_for(self.events.get(), 60)


@asynccontextmanager
async def running(url, *ids):
    process = Process(url, Shards(2, ids or (0,)))
    note = process.events.put_nowait
    async with aclosing(process.database):
        try:
            await process.owner.take()
            process.owner.watch(lambda: note("lost"), lambda: note("regained"), note)
            await process.owner.listen(note)
            await process.database.write(upgrade)
            yield process
        finally:
            await process.owner.release()


class Line:
    """Carries connections to the server, until told to refuse new ones or to lose all that old ones send."""

    def __init__(self, url):
        self.server, self.open, self.ends, self.dead = URL(url), True, [], set()

    def fall_silent(self):
        self.dead.update(self.ends)

    def cut(self):
        for end in self.ends:
            end.close()

    async def carry(self, near, to_near):
        self.ends.append(to_near)
        if not self.open:
            to_near.close()
            return
        far, to_far = await asyncio.open_connection(self.server.host, self.server.port)
        self.ends.append(to_far)
        await asyncio.gather(self.pump(near, to_far), self.pump(far, to_near))

    async def pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if writer not in self.dead:
                    writer.write(data)
        if writer not in self.dead:
            writer.close()


@pytest.fixture
async def line(postgres_url):
    line = Line(postgres_url)
    async with await asyncio.start_server(line.carry, "127.0.0.1") as listener:
        line.url = str(line.server.with_host("127.0.0.1").with_port(listener.sockets[0].getsockname()[1]))
        yield line
        line.cut()


@pytest.fixture
async def admin(postgres_url):
    async with await psycopg.AsyncConnection.connect(postgres_url, autocommit=True) as connection:
        yield connection


async def until(admin, condition):
    async with asyncio.timeout(60):
        while not await postgres.ask(admin, condition):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_closed_connection_is_made_again_with_its_locks_and_notes(postgres_url, line):
    async with running(line.url) as process:
        line.open = False
        line.cut()
        assert await process.next_event() == "lost"
        for attempt in (process.move, process.database.check):
            with pytest.raises(Unreachable, match="connecting again"):
                await attempt()
        line.open = True
        assert await process.next_event() == "regained"
        await process.move()
        await process.owner.tell(0, "hello")
        assert await process.next_event() == "hello"
        with pytest.raises(StorageError, match="already serves shard 0"):
            async with running(postgres_url):
                pass


async def test_its_own_dead_session_is_not_taken_for_another_owner(line, monkeypatch):
    async with running(line.url) as process:
        monkeypatch.setattr(postgres, "PATIENCE", 1)
        line.fall_silent()
        stuck = asyncio.ensure_future(process.move())
        assert await process.next_event() == "lost"
        monkeypatch.undo()
        with suppress(Unreachable):
            await asyncio.wait_for(stuck, 60)
        assert await process.next_event() == "regained"
        await process.move()


async def test_it_is_ousted_only_by_a_process_that_has_its_shard(postgres_url, line):
    async with running(line.url) as process:
        line.open = False
        line.cut()
        assert await process.next_event() == "lost"
        async with running(postgres_url):
            line.open = True
            assert "already serves shard 0" in await process.next_event()
            with pytest.raises(StorageError, match="already serves"):
                await process.move()


async def test_an_idle_timeout_costs_neither_the_locks_nor_a_move(postgres_url, admin, monkeypatch):
    monkeypatch.setattr(locks, "HEARTBEAT_SECONDS", 3600)
    async with running(f"{postgres_url}?options=-c%20idle_session_timeout%3D1000") as process:
        await until(admin, f"SELECT count(*) = 1 {OTHERS}")
        await process.move()
        assert process.events.empty()


async def test_a_pooled_connection_that_dies_in_mid_write_costs_no_move(postgres_url):
    tries = []

    def work(connection):
        tries.append(connection.scalar(text("SELECT pg_backend_pid()")))
        if len(tries) == 1:
            connection.execute(text("SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(60)"))

    async with running(postgres_url) as process:
        await process.database.write(work)
    assert len(set(tries)) == 2


async def test_a_pooled_connection_that_died_in_silence_costs_no_move(line, admin, monkeypatch):
    process = Process(line.url, Shards())
    async with aclosing(process.database):
        await process.database.write(upgrade)
        monkeypatch.setattr(postgres, "TRUSTED_SECONDS", 0)
        line.fall_silent()
        await asyncio.wait_for(process.move(), 60)
    assert await postgres.ask(admin, "SELECT count(*) FROM moves") == 1


async def test_a_pooled_connection_that_the_server_closed_does_not_fail_the_check(postgres_url, admin):
    async with aclosing(Database(postgres_url)) as database:
        await database.check()
        assert await postgres.ask(admin, f"SELECT count(pg_terminate_backend(pid)) {OTHERS}") == 1
        await until(admin, f"SELECT count(*) = 0 {OTHERS}")
        await database.check()


async def test_a_connection_that_was_tried_still_rolls_back(postgres_url, monkeypatch):
    monkeypatch.setattr(postgres, "TRUSTED_SECONDS", -1)
    async with aclosing(Database(postgres_url)) as database:
        await database.read(lambda one: one.execute(text("CREATE TABLE undone ()")))
        assert not await database.read(lambda one: one.scalar(text("SELECT to_regclass('undone')")))


async def test_a_server_that_prints_few_digits_rounds_no_number(postgres_url):
    async with aclosing(Database(f"{postgres_url}?options=-cextra_float_digits%3D0")) as database:
        assert await database.read(lambda one: one.scalar(text("SELECT 25::float8 / 3"))) == 25 / 3


async def test_notes_arrive_in_order_between_heartbeats(postgres_url, monkeypatch):
    monkeypatch.setattr(locks, "HEARTBEAT_SECONDS", 0.001)
    notes = [f"{number}%s'♠" for number in range(100)]
    async with running(postgres_url, 0) as first, running(postgres_url, 1) as second:
        await asyncio.gather(*(first.owner.tell(1, note) for note in notes))
        assert [await second.next_event() for _ in notes] == notes


async def test_only_what_waiting_can_cure_is_unreachable_and_a_failed_take_holds_nothing(
    postgres_url, line, admin
):
    line.open = False
    async with running(postgres_url, 1):
        for url, why in (
            (line.url, "server|closed"),
            (postgres_url + "_missing", "does not exist"),
            (postgres_url + "?options=-c%20default_transaction_read_only%3Don", "read-only"),
            (postgres_url, "already serves shard 1"),
        ):
            with pytest.raises(StorageError, match=why) as raised:
                await Process(url, Shards(2, (0, 1))).owner.take()
            assert isinstance(raised.value, Unreachable) is (url == line.url)
    await until(admin, f"SELECT count(*) = 0 {OTHERS}")


async def test_a_read_only_server_fails_the_check(postgres_url):
    async with running(postgres_url) as process:
        await process.database.check()
        await process.database.verify()
    async with aclosing(Database(f"{postgres_url}?options=-cdefault_transaction_read_only%3Don")) as database:
        with pytest.raises(StorageError, match="read-only"):
            await database.check()


async def test_a_turn_to_identify_lasts_even_if_its_process_dies(postgres_url, admin, monkeypatch):
    monkeypatch.setattr(ownership, "IDENTIFY_SECONDS", 3600)
    async with running(postgres_url, 0) as first:
        await asyncio.wait_for(first.owner.turn_to_identify(0), 60)
        first.database.store.hang_up()
    async with running(postgres_url, 1) as second:
        await asyncio.wait_for(second.owner.turn_to_identify(1), 60)
        waiting = asyncio.create_task(second.owner.turn_to_identify(0))
        await until(admin, f"SELECT count(*) = 1 {OTHERS} AND wait_event = 'advisory'")
        assert not waiting.done()
        await admin.execute(f"SELECT pg_cancel_backend(pid) {OTHERS} AND wait_event = 'PgSleep'")
        await asyncio.wait_for(waiting, 60)


async def test_processes_identify_one_after_another(postgres_url, monkeypatch):
    monkeypatch.setattr(ownership, "IDENTIFY_SECONDS", 0.3)
    async with running(postgres_url, 0) as first, running(postgres_url, 1) as second:
        began = time.monotonic()
        await asyncio.gather(*(one.owner.turn_to_identify(0) for one in (first, second, first, second)))
        assert time.monotonic() - began >= 3 * 0.3
