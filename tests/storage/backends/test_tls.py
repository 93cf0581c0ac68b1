"""Connections to a PostgreSQL server of this file's own, which has TLS and asks for a password."""

import asyncio
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
from contextlib import aclosing, suppress
from pathlib import Path

import pytest
import trustme
from sqlalchemy import text

from bot.storage.backends import connecting
from bot.storage.database import Database
from bot.storage.errors import StorageError, Unreachable

PASSWORD = "Xyzzy@/#?:Plugh"
ACCESS = """
local all all scram-sha-256
hostssl template1 all 127.0.0.1/32 scram-sha-256 clientcert=verify-ca
host postgres all 127.0.0.1/32 scram-sha-256
host trusting all 127.0.0.1/32 trust
host plain all 127.0.0.1/32 password
"""


@pytest.fixture(scope="module")
def cluster():
    programs = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    if os.name == "nt" or not any(programs):
        pytest.skip("needs PostgreSQL's initdb")
    tools = Path(next(filter(None, programs))).resolve().parent
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as name, socket.socket() as unused:
        folder, authority = Path(name), trustme.CA()
        authority.cert_pem.write_to_path(folder / "root.crt")
        trustme.CA().cert_pem.write_to_path(folder / "stranger.crt")
        for who, subject in (("server", "127.0.0.1"), ("client", "hokm")):
            issued = authority.issue_cert(subject)
            issued.cert_chain_pems[0].write_to_path(folder / f"{who}.crt")
            issued.private_key_pem.write_to_path(folder / f"{who}.key")
            (folder / f"{who}.key").chmod(0o600)
        (folder / "password").write_text(PASSWORD)
        (folder / "access").write_text(ACCESS)
        for path in (folder, *folder.iterdir()) if user else ():
            shutil.chown(path, user)

        def run(tool, *arguments):
            subprocess.run([tools / tool, "-D", "data", *arguments], cwd=folder, user=user, check=True)

        run("initdb", "--no-sync", "-A", "scram-sha-256", "-U", "hokm", "--pwfile=password")
        unused.bind(("127.0.0.1", 0))  # bound but not listening, so it refuses
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        files = {"ssl_cert": "server.crt", "ssl_key": "server.key", "ssl_ca": "root.crt", "hba": "access"}
        settings = " ".join(f"-c {key}_file={folder / file}" for key, file in files.items())
        run("pg_ctl", "start", "-l", "log", "-o", f"-l -h 127.0.0.1 -p {port} -k {folder} {settings}")
        yield {"folder": folder, "port": port, "down": unused.getsockname()[1], "at": f"127.0.0.1:{port}"}
        run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture
def ask(cluster, monkeypatch):
    monkeypatch.chdir(cluster["folder"])
    monkeypatch.setenv("HOME", str(cluster["folder"]))

    async def ask(
        rest,
        question="ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()",
        start=f"postgres://hokm:{PASSWORD}@",
    ):
        async with aclosing(Database(start + rest.format(**cluster))) as database:
            return await database.read(lambda one: one.scalar(text(f"SELECT {question}")))

    return ask


@pytest.mark.parametrize(
    ("rest", "encrypted"),
    [
        ("{at}/postgres", True),
        ("{at}/postgres?sslmode=disable", False),
        ("{at}/postgres?sslmode=require&channel_binding=prefer&sslrootcert=&gssencmode=disable", True),
        ("{at}/postgres?sslmode=verify-full&sslrootcert=root.crt", True),
        ("{at}/postgres?sslmode=require&channel_binding=require&sslrootcert=root.crt", True),
        ("localhost:{port}/postgres?sslrootcert=root.crt", True),
        ("{at}/postgres?sslmode=prefer&sslrootcert=stranger.crt", True),
        ("{at}/postgres?sslmode=require&channel_binding=require&require_auth=scram-sha-256", True),
        ("localhost:{port}/postgres?hostaddr=127.0.0.1", True),
        ("{at}/template1?sslmode=require&sslcert=client.crt&sslkey=client.key", True),
        ("127.0.0.1:{down},{at}/postgres?target_session_attrs=read-write&connect_timeout=30", True),
        ("{at}/postgres?keepalives=1&keepalives_idle=9&keepalives_count=2&tcp_user_timeout=9000", True),
        ("/postgres?host={folder}&port={port}", False),
    ],
)
async def test_a_url_that_psql_accepts_connects(ask, rest, encrypted):
    assert await ask(rest) is encrypted


@pytest.mark.parametrize(
    "rest",
    [
        "{at}/postgres?sslmode=verify-full",
        "{at}/postgres?sslrootcert=system",
        "{at}/template1?sslmode=verify-full&sslcert=client.crt&sslkey=client.key",
    ],
)
async def test_the_systems_authorities_vouch_for_a_server(ask, monkeypatch, rest):
    with pytest.raises(StorageError, match="certificate was refused"):
        await ask(rest)
    monkeypatch.setenv("SSL_CERT_FILE", "root.crt")
    assert await ask(rest)


async def test_the_systems_bundle_counts_beside_ssl_cert_file(ask, monkeypatch):
    monkeypatch.setattr(connecting, "_BUNDLES", ("missing.crt", "root.crt"))
    monkeypatch.setenv("SSL_CERT_FILE", "stranger.crt")
    assert await ask("{at}/postgres?sslmode=verify-full")
    with pytest.raises(StorageError, match="does not match host name"):
        await ask("localhost:{port}/postgres?sslmode=verify-full")


async def test_sqlalchemys_form_connects_with_tls(ask):
    assert await ask("{at}/postgres?ssl=require", start=f"postgresql+asyncpg://hokm:{PASSWORD}@")
    with pytest.raises(StorageError, match="certificate was refused"):
        await ask("{at}/postgres?ssl=verify-full", start=f"postgresql+asyncpg://hokm:{PASSWORD}@")


async def test_channel_binding_notices_a_proxy_that_opens_the_tls(ask, cluster):
    own, onward = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context(cafile="root.crt")
    trustme.CA().issue_cert("127.0.0.1").configure_cert(own)

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def carry(near, to_near):
        far, to_far = await asyncio.open_connection("127.0.0.1", cluster["port"])
        to_far.write(await near.readexactly(8))  # the request for TLS
        to_near.write(await far.readexactly(1))
        await to_near.start_tls(own)
        await to_far.start_tls(onward, server_hostname="127.0.0.1")
        await asyncio.gather(pump(near, to_far), pump(far, to_near))

    async with await asyncio.start_server(carry, "127.0.0.1") as proxy:
        rest = f"127.0.0.1:{proxy.sockets[0].getsockname()[1]}/postgres?sslmode=require&channel_binding="
        assert await ask(rest + "disable")
        with pytest.raises(StorageError, match="SCRAM channel binding check failed"):
            await ask(rest + "require")


async def test_a_silent_host_is_given_up_for_the_next(ask):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        rest = f"127.0.0.1:{silent.getsockname()[1]},{{at}}/postgres"
        assert await asyncio.wait_for(ask(rest), 60)  # psycopg's own limit is 130 s


async def test_the_variables_and_a_service_file_fill_in_the_url(ask, cluster, monkeypatch):
    Path("services").write_text(f"[club]\nhost=localhost\nport={cluster['port']}\nsslmode=verify-full\n")
    monkeypatch.setenv("PGSERVICEFILE", "services")
    with pytest.raises(StorageError, match="does not match host name"):
        await ask("/postgres?service=club&sslrootcert=root.crt")
    monkeypatch.setenv("SSL_CERT_FILE", "root.crt")
    assert await ask("127.0.0.1/postgres?service=club")
    monkeypatch.setenv("PGSSLROOTCERT", "stranger.crt")
    with pytest.raises(StorageError, match="certificate was refused"):
        await ask("{at}/postgres")


async def test_settings_reach_the_server(ask):
    rest = "{at}/postgres?application_name=a%20b+c&options=-c%20work_mem%3D7MB"
    assert await ask(rest, "current_setting('application_name') || current_setting('work_mem')") == "a b+c7MB"


@pytest.mark.parametrize(
    ("rest", "why"),
    [
        ("{at}/postgres?sslrootcert=stranger.crt", "sslrootcert=FILE"),
        ("{at}/postgres?sslmode=require&sslrootcert=stranger.crt", "certificate was refused"),
        ("localhost:{port}/postgres?sslmode=verify-full&sslrootcert=root.crt", "does not match host name"),
        ("{at}/trusting?channel_binding=require", "without channel binding"),
        ("{at}/plain?channel_binding=require", "channel binding required but not supported"),
        ("{at}/postgres?channel_binding=require&sslmode=disable", "channel binding required"),
        ("/postgres?host={folder}&port={port}&channel_binding=require", "channel binding required"),
        ("{at}/postgres?require_auth=md5", "requirement"),
        ("{at}/postgres?sslmode=strong", "sslmode"),
        ("{at}/postgres?connect_timeout=soon", "connect_timeout"),
        ("{at}/postgres?port=70000", "port"),
        ("{at}/postgres?service=missing", "service"),
        ("{at}/postgres?options=-cnonsense%3D1", "nonsense"),
        ("{at},127.0.0.1:{down}/postgres?password=Xyzzy@Plugh", "password authentication failed"),
        ("{at}/postgres?sslmode=require&sslrootcert=missing.crt", "cannot read missing.crt"),
        ("{at}/postgres?sslrootcert=missing.crt", "cannot read missing.crt"),
        ("{at}/postgres?sslrootcert=access", "could not read root certificate"),
        ("{at}/template1?sslmode=require", "client certificate"),
        ("{at}/postgres?password=Xyzzy@Plugh", "password authentication failed"),
    ],
)
async def test_a_connection_that_is_not_as_asked_is_refused_for_good(ask, rest, why):
    with pytest.raises(StorageError, match=why) as raised:
        await ask(rest)
    assert not isinstance(raised.value, Unreachable)
    assert not any(part in str(raised.value) for part in ("Xyzzy", "Plugh", "\n"))


async def test_a_missing_password_gets_one_line(ask):
    with pytest.raises(StorageError, match="password"):
        await ask("{at}/postgres", start="postgres://hokm@")


@pytest.mark.parametrize(
    "rest",
    [
        "127.0.0.1:{down}/password",
        "/postgres?host={folder}/invalid&port={down}",
        "{at}/postgres?target_session_attrs=standby",
    ],
)
async def test_a_server_that_may_yet_come_is_waited_for(ask, rest):
    with pytest.raises(Unreachable, match="cannot reach the server"):
        await ask(rest)
