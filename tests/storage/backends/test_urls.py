"""What a database URL means, and that none is ever quoted."""

import os
import subprocess
import sys
import traceback
from pathlib import Path
from urllib.parse import quote

import pytest
from sqlalchemy import make_url

from bot.storage.backends import urls
from bot.storage.database import Database
from bot.storage.errors import StorageError

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such names")
PASSWORDS = [
    f"Xyzzy{middle}Plugh" for middle in ("@", "/", "#", "?", ":", "@/", "/@", "?a=b@", "@:#?", "%", " ")
]


@pytest.fixture(autouse=True)
def bare(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)


@posix
@pytest.mark.parametrize(
    "name", ["a.db", "a%20b.db", "a#b.db", "100%.db", "a.db?timeout=3", "~/a.db", "a\nb"]
)
def test_a_sqlite_url_names_the_file_that_sqlalchemy_reads_in_it(tmp_path, name):
    expected = tmp_path / make_url(f"sqlite:///{name}").database.removeprefix("~/")
    assert urls.parse(f"sqlite:///{name}") == urls.parse(f"sqlite+aiosqlite:///{name}") == expected


@posix
@pytest.mark.parametrize("name", ["why?.db", "a?b/hokm.db"])
def test_a_question_mark_is_part_of_the_name_unless_the_database_is_already_short_of_it(tmp_path, name):
    assert urls.parse(f"sqlite:///{name}") == tmp_path / name
    (earlier := tmp_path / name.partition("?")[0]).touch()
    assert urls.parse(f"sqlite:///{name}") == urls.parse(urls.of_file(tmp_path / name)) == earlier


@posix
@pytest.mark.parametrize("folder", ["a?b=c", "%41", "#", "~", "a\nb", "\udcff"])
def test_any_path_has_a_url(tmp_path, folder):
    assert urls.parse(urls.of_file(tmp_path / folder / "hokm.db")) == tmp_path / folder / "hokm.db"


@pytest.mark.parametrize(
    ("url", "host", "port"),
    [
        ("postgres://one/db", "one", None),
        ("postgresql://one:1,[::1]:2,three/db", "one,::1,three", "1,2,"),
        ("postgresql://%2Frun%2Fpg:7/db", "/run/pg", "7"),
        ("postgresql://me@:7/db?host=/run/pg", "/run/pg", "7"),
        ("postgresql:///db?host=one,two&port=7", "one,two", "7"),
        ("postgresql+asyncpg:///db?host=one:1&host=two:2", "one,two", "1,2"),
        ("postgresql://", None, None),
    ],
)
def test_hosts_are_read_as_psql_reads_them(url, host, port):
    parameters = urls.parse(url).parameters
    assert (parameters.get("host"), parameters.get("port")) == (host, port)


@pytest.mark.parametrize("password", PASSWORDS)
@pytest.mark.parametrize("write", [str, lambda password: quote(password, safe="")], ids=["bare", "encoded"])
def test_a_password_is_read_whole_and_never_shown(password, write):
    url = f"postgresql://me:{write(password)}@host:5/db?application_name=a@b"
    assert urls.parse(url).parameters["password"] == password
    assert str(Database(url)) == "postgresql://me:***@host:5/db"
    assert {password, write(password)} <= set(urls.secrets_in(url))


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://me:{}@host",
        "postgresql://me:{}@host:port/db",
        "postgresql://me:{}@[host/db",
        "postgresql://me:{}@host/db?sslmode=strong",
        "postgresql://me@host/db?password={}&Plugh=1",
        "postgresql://host:5/db?colour=red&password={}",
        "postgresql://me@host/db?Password={}",
        "postgresql://host/db&password={}",
        "postgresql:/me:{}@host/db",
        "mysql://me:{}@host/db",
        "host=host password={}",
    ],
)
def test_a_mistyped_url_shows_no_part_of_its_password(form):
    for password in PASSWORDS:
        try:
            said = str(Database(form.format(password)))
        except StorageError as error:
            said = "".join(traceback.format_exception(error))
        assert "Xyzzy" not in said
        assert "Plugh" not in said
        assert any(password in secret for secret in urls.secrets_in(form.format(password)))


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("sslrootcert=system&sslmode=require", "sslrootcert=system needs"),
        ("colour=red", "colour"),
        ("application_name=a%00&sslmode=verify-full", "character"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(query, why):
    with pytest.raises(StorageError, match=why):
        Database(f"postgresql://host/db?{query}")


def test_only_a_postgresql_url_needs_the_driver(tmp_path):
    script = f"""
import sys
sys.modules["psycopg"] = None
import bot.cli.data, bot.cli.doctor, bot.cli.serve
from bot.storage import database
from bot.storage.backends import urls
database.Database("sqlite:///{tmp_path.as_posix()}/hokm.db")
print(urls.secrets_in("postgresql://me:secret@host/db"))
database.Database("postgresql://me:secret@host/db")
"""
    root = Path(urls.__file__).parents[3]
    done = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True)
    assert done.stdout == "['secret']\n"
    assert done.stderr.endswith("install libpq5\n")


def test_a_root_certificate_that_sslmode_leaves_unchecked_is_mentioned(caplog):
    Database("postgresql://host/db?sslmode=prefer&sslrootcert=root.crt")
    assert "sslrootcert is not checked" in caplog.text
