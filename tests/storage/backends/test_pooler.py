"""A real PgBouncer between the bot and PostgreSQL."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import text
from yarl import URL

from bot.storage import ownership
from bot.storage.backends import locks, postgres
from bot.storage.database import Database
from bot.storage.errors import StorageError, Unreachable
from tests.storage.backends.test_server import running

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
pytestmark = pytest.mark.skipif(os.name == "nt" or not PGBOUNCER, reason="needs pgbouncer")


@asynccontextmanager
async def pgbouncer(url, **settings):
    """Gives the URL of the same database through it."""
    server = URL(url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": "", "auth_type": "any"}
    login = f"user={server.user}" + (f" password={server.password}" if server.password else "")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (file := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\n* = host={server.host} port={server.port or 5432} {login}\n[pgbouncer]\n"
            + "".join(f"{name} = {value}\n" for name, value in settings.items())
        )
        user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        process = await asyncio.create_subprocess_exec(PGBOUNCER, file, user=user, stderr=subprocess.PIPE)
        try:
            while b"process up" not in (line := await process.stderr.readline()):
                assert line, "pgbouncer did not start"
            yield str(server.with_host("127.0.0.1").with_port(port))
        finally:
            process.kill()
            await process.communicate()


def connect(url):
    return psycopg.AsyncConnection.connect(url, autocommit=True)


async def test_session_mode_carries_moves_locks_notes_and_turns(postgres_url, monkeypatch):
    monkeypatch.setattr(ownership, "IDENTIFY_SECONDS", 0.1)
    async with pgbouncer(postgres_url, pool_mode="session") as url, running(url, 0) as first:
        await first.move()
        assert await first.database.read(lambda one: one.scalar(text("SHOW lock_timeout"))) == "5s"
        await first.owner.turn_to_identify(0)
        for _ in range(2):  # the pooler frees a leaving process's locks
            async with running(url, 1) as second:
                await second.owner.tell(0, "hello")
                assert await first.next_event() == "hello"
        first.database.store.hang_up()
        assert [await first.next_event(), await first.next_event()] == ["lost", "regained"]
        await first.move()
        with pytest.raises(StorageError, match="already serves shard 0"):
            async with running(url, 0):
                pass


@pytest.mark.parametrize(
    ("mode", "rotating", "servers"),
    [("transaction", rotating, servers) for rotating in (0, 1) for servers in (1, 2, 3, 6)]
    + [("statement", 0, 1)],
)
async def test_a_transaction_pooler_is_refused_by_name(postgres_url, mode, rotating, servers):
    settings = {"pool_mode": mode, "server_round_robin": rotating, "default_pool_size": servers}
    async with pgbouncer(postgres_url, **settings) as url, aclosing(Database(url)) as database:
        async with AsyncExitStack() as clients:  # leaves that many idle connections to the server
            opened = [await clients.enter_async_context(await connect(url)) for _ in range(servers)]
            for client in opened if servers > 1 else ():
                await client.execute("BEGIN")
        for attempt in (ownership.Ownership(database, ownership.Shards()).take, database.check):
            with pytest.raises(StorageError, match=r"transaction pooler.*pool_mode to session") as raised:
                await attempt()
            assert not isinstance(raised.value, Unreachable)
        async with await connect(postgres_url) as admin:
            held = f"SELECT count(*) {locks._OF_CLASS}"
            assert await postgres.ask(admin, held, postgres.PROCESS) == 0


async def test_a_pooler_that_is_switched_to_transactions_stops_the_moves(postgres_url, monkeypatch, caplog):
    monkeypatch.setattr(locks, "HEARTBEAT_SECONDS", 0.05)
    settings = {"pool_mode": "session", "server_round_robin": 1, "admin_users": URL(postgres_url).user}
    async with pgbouncer(postgres_url, **settings) as url, running(url) as process:
        async with await connect(str(URL(url).with_path("pgbouncer"))) as console:
            await console.execute("SET pool_mode = 'transaction'")
        await process.database.check()  # frees a second connection to the server
        assert await process.next_event() == "lost"
        with pytest.raises(Unreachable):
            await process.move()
        assert "transaction pooler" in caplog.text
