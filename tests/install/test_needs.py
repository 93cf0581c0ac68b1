import pytest

from bot.settings import load_settings
from tools.install.needs import needs, read_settings

pytestmark = pytest.mark.usefixtures("unset")

URL = "postgresql://me:a#b@host/hokm?sslmode=require"


@pytest.mark.parametrize(
    ("command", "settings", "parts"),
    [
        ("run --or-demo", {}, "orjson uvloop numba"),
        ("run", {"HOKM_SEARCH": "Off", "DATABASE_URL": URL}, "postgres orjson uvloop"),
        ("run --help", {"DATABASE_URL": URL}, ""),
        ("--version", {"DATABASE_URL": URL}, ""),
        ("demo", {"DATABASE_URL": URL}, "numba"),
        ("doctor", {"DATABASE_URL": "postgres://host/hokm"}, "postgres numba"),
        ("setup", {}, ""),
        ("backup postgres.db", {"DATABASE_URL": "sqlite:///postgresql.db"}, ""),
        ("restore hokm.db", {"DATABASE_URL": "postgresql+asyncpg://host/hokm"}, "postgres"),
        (f"copy-db {URL}", {}, "postgres"),
        ("replay match.json", {"DATABASE_URL": URL}, ""),
        ("hint match.json", {"HOKM_SEARCH": "false"}, "numba"),
        ("hint --level=easy match.json", {}, ""),
        ("test", {}, "postgres dev numba orjson uvloop av uv"),
    ],
)
def test_a_command_gets_only_what_it_needs(command, settings, parts):
    assert needs(command.split(), settings) == ["core", *parts.split()]


def test_numba_is_not_installed_where_memory_is_too_small_to_use_it(monkeypatch):
    monkeypatch.setenv("SERVER_MEMORY", "256")
    assert needs(["demo"], {}) == ["core"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        f"DATABASE_URL={URL}",
        f'# DATABASE_URL=sqlite:///a.db\r\nexport DATABASE_URL = "{URL}"  # hosted\r\n',
        f"DATABASE_URL=sqlite:///a.db\rdatabase_url='{URL}'\r",
        f"\u200fDATABASE_URL=“{URL}”\u00a0\n#DATABASE_URL=sqlite:///a.db",
        f"DATABASE_URL={URL} # hosted",
    ],
)
def test_the_settings_are_read_as_the_bot_reads_them(tmp_path, text, encoding):
    (dotenv := tmp_path / ".env").write_bytes(text.encode(encoding))
    assert read_settings(dotenv)["DATABASE_URL"] == load_settings(dotenv).database_url == URL


@pytest.mark.parametrize(("value", "read"), [('"no" # small host', "no"), ("", "true")])
def test_the_environment_wins_unless_it_is_empty(tmp_path, monkeypatch, value, read):
    (dotenv := tmp_path / ".env").write_text("HOKM_SEARCH=true")
    monkeypatch.setenv("HOKM_SEARCH", value)
    assert read_settings(dotenv)["HOKM_SEARCH"] == read


def test_a_file_that_cannot_be_read_is_left_for_the_bot_to_report(tmp_path):
    assert "DATABASE_URL" not in read_settings(tmp_path)
