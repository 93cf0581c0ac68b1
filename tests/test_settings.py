from pathlib import Path

import pytest

from bot.cli import setup
from bot.settings import BadSettings, Settings, load_settings, stray_lines


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN=abc.def",
        'DISCORD_TOKEN="abc.def"',
        "  DISCORD_TOKEN = 'abc.def'  ",
        "DISCORD_TOKEN=Bot abc.def",
        'export DISCORD_TOKEN="Bot abc.def " # mine',
        "discord_token=“abc.def”",
        "DISCORD_TOKEN=abc.def\u00a0\u200b",
    ],
)
def test_a_dotenv_reads_the_same_however_it_was_saved(dotenv, line, encoding):
    dotenv.write_bytes(f"{line}\r\n\r\nHOKM_PACE=0.5\r\nSHARD_COUNT=\r\nOTHER=1".encode(encoding))
    settings = load_settings(dotenv)
    assert (settings.discord_token.get_secret_value(), settings.hokm_pace, settings.shard_count) == (
        "abc.def",
        0.5,
        None,
    )


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ('"sqlite:///hokm.db"', "sqlite:///hokm.db"),
        ("'sqlite:///my games.db' # mine", "sqlite:///my games.db"),
        ("sqlite:///hokm.db  # mine", "sqlite:///hokm.db"),
        (" “sqlite:///hokm.db”\r", "sqlite:///hokm.db"),
        (r"sqlite:///C:\bots\new.db", r"sqlite:///C:\bots\new.db"),
        ('"postgresql://me:${HOME}@host/hokm"', "postgresql://me:${HOME}@host/hokm"),
        (r'"sqlite:///C:\bots\new.db"', r"sqlite:///C:\bots\new.db"),
        ("postgresql://me:a#b$c'd@host/hokm", "postgresql://me:a#b$c'd@host/hokm"),
        ('""', Settings().database_url),
        ("# none yet", Settings().database_url),
    ],
)
def test_a_setting_reads_the_same_from_the_environment_as_from_the_file(dotenv, monkeypatch, written, read):
    dotenv.write_text(f'DATABASE_URL={written}\nHOKM_PACE="2"\n', "utf-8")
    from_file = load_settings(dotenv)
    dotenv.unlink()
    monkeypatch.setenv("DATABASE_URL", written)
    monkeypatch.setenv("HOKM_PACE", '"2"')
    assert load_settings(dotenv) == from_file
    assert (from_file.database_url, from_file.hokm_pace) == (read, 2)


def test_an_ansi_file_is_read_unless_a_value_depends_on_its_code_page(dotenv):
    dotenv.write_text("# سرعت\r\nHOKM_PACE=2 # کند\r\n", "cp1256", newline="")
    assert (load_settings(dotenv).hokm_pace, stray_lines(dotenv)) == (2, [])
    dotenv.write_text("\nDATABASE_URL=sqlite:///حکم.db", "cp1256")
    with pytest.raises(BadSettings, match=r"Line 2 .* save it as UTF-8"):
        load_settings(dotenv)


def test_a_file_in_two_encodings_is_refused_with_the_cure(dotenv):
    dotenv.write_bytes("HOKM_PACE=2\n".encode("utf-16") + b"SHARD_COUNT=2\r\n")
    with pytest.raises(BadSettings, match="save it as UTF-8"):
        load_settings(dotenv)


@pytest.mark.parametrize(
    "lines",
    [
        'DATABASE_URL="sqlite:///secret.db',
        'DATABASE_URL="sqlite:///secret.db\nHOKM_PACE="2"',
        'OTHER="secret\nDATABASE_URL=sqlite:///hokm.db"',
        "DISCORD_TOKEN='secret\nDATABASE_URL=sqlite:///hokm.db'",
    ],
)
def test_a_quote_left_open_stops_the_start_rather_than_lose_a_setting(dotenv, lines):
    dotenv.write_text(f"# mine\n\n{lines}")
    with pytest.raises(BadSettings, match=r"Line 3 .* quote") as refused:
        load_settings(dotenv)
    assert "secret" not in str(refused.value)


def test_a_line_that_is_no_setting_is_named_by_its_number_alone(dotenv):
    lines = ["\u200f# HOKM_PACE=3", "", "DISCORD_TOKEN: secret", "  ", "", "my secret", "HOKM_PACE=2", ""]
    dotenv.write_bytes("\r\n".join(lines).encode())
    colon, words = stray_lines(dotenv)
    assert (colon[:7], colon[-15:], words[:7]) == ("Line 3 ", "DISCORD_TOKEN=?", "Line 6 ")
    assert "secret" not in (colon + words).replace(str(dotenv), "")
    assert load_settings(dotenv).hokm_pace == 2


@pytest.mark.parametrize(("saved", "rewritten"), [("cp1256", "cp1256"), ("utf-16", "utf-8")])
def test_setup_changes_only_the_settings_that_it_was_given(dotenv, monkeypatch, saved, rewritten):
    text = '# سرعت\n\n{}\nmy note\nOTHER="two\nlines" # kept\n{}HOKM_PACE=2'
    dotenv.write_text(text.format("discord_token=old", "export DISCORD_TOKEN=older\n"), saved)
    monkeypatch.chdir(dotenv.parent)
    setup._write({"DISCORD_TOKEN": "new", "DISCORD_PROXY": "host:1"})
    assert dotenv.read_text(rewritten) == text.format("DISCORD_TOKEN=new", "") + "\nDISCORD_PROXY=host:1\n"


def test_a_database_whose_name_seems_to_hold_a_comment_is_still_found(dotenv, monkeypatch):
    (file := dotenv.with_name("hokm #2.db")).touch()
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{file}")
    assert load_settings(dotenv).database_url == f"sqlite:///{file}"


def test_the_environment_wins_over_the_file(dotenv, monkeypatch):
    dotenv.write_text("DISCORD_TOKEN=file\nSHARD_COUNT=4\nSHARD_IDS=0, 2")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    settings = load_settings(dotenv)
    assert (settings.discord_token.get_secret_value(), settings.shard_ids) == ("environment", (0, 2))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("HOKM_PACE=slow", "HOKM_PACE"),
        ("HOKM_PACE=nan", "HOKM_PACE"),
        ("SHARD_IDS=1", "SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "SHARD_IDS"),
        ("DISCORD_TOKEN=sécret", "DISCORD_TOKEN"),
        ("DISCORD_API_URL=x", "DISCORD_API_URL"),
        ("DISCORD_GATEWAY_URL=ws://[", "DISCORD_GATEWAY_URL"),
    ],
)
def test_a_bad_setting_is_named_without_its_value(dotenv, text, named):
    dotenv.write_text(f"DISCORD_TOKEN=secret\n{text}", "utf-8")
    with pytest.raises(BadSettings, match=named) as refused:
        load_settings(dotenv)
    assert "cret" not in str(refused.value)


def test_the_default_database_does_not_depend_on_the_working_directory(dotenv, monkeypatch):
    here = load_settings(dotenv).database_url
    monkeypatch.chdir(dotenv.parent)
    assert load_settings(dotenv).database_url == here
    assert Path(here.partition(":///")[2]).is_absolute()


def test_the_example_file_names_every_setting(request):
    example = (request.config.rootpath / ".env.example").read_text()
    assert [name for name in Settings.model_fields if f"{name.upper()}=" not in example] == []
