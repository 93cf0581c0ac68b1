from pathlib import Path

import pytest

from bot.settings import BadSettings, Settings, load_settings


@pytest.fixture
def dotenv(tmp_path, monkeypatch):
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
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
        ('"sqlite:///hokm.db', "sqlite:///hokm.db"),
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
