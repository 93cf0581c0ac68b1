import io
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.cli import main
from bot.engine import record
from tests.games import CASES
from tests.hosting.venue import PEOPLE, open_venue

OVER = next(case for case in CASES if case["expect"].get("winner") is not None)
OPEN = next(case for case in CASES if case["expect"].get("next"))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, sqlite_url):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    for name, case in (("over", OVER), ("open", OPEN)):
        (tmp_path / name).write_text(json.dumps(case))

    def command(*arguments):
        with ThreadPoolExecutor(1) as thread:  # the command has an event loop of its own
            return thread.submit(main, arguments).result(), *capsys.readouterr()

    return command


def test_replay_reads_on_past_a_bad_file_and_then_fails(run, tmp_path):
    (tmp_path / "big").write_bytes(b" " * 6_000_000)
    status, out, _ = run("replay", "--json", "missing", "big", "over")
    missing, big, over = map(json.loads, out.splitlines())
    assert (status, over) == (1, OVER["expect"])
    assert "cannot read" in missing["error"]
    assert "5 MB" in big["error"]


def test_replay_prints_a_match_for_a_person(run):
    status, out, _ = run("replay", "over", "open")
    assert status == 0
    assert "Score: " + "-".join(map(str, OVER["expect"]["score"])) in out
    assert f"Seat {OPEN['expect']['next']['seat']} to move" in out


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_hint_answers_each_line_of_standard_input(run, monkeypatch, level):
    lines = [json.dumps(OPEN), "", "x" * 6_000_000, json.dumps(OVER), json.dumps(OPEN)]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
    status, out, _ = run("hint", "--level", level, "--seed", "3", "--json", "-")
    first, too_long, over, again = map(json.loads, out.splitlines())
    assert first == again
    assert first["move"] in OPEN["expect"]["next"]["legal"]
    assert (status, "5 MB" in too_long["error"], "over" in over["error"]) == (1, True, True)


def test_run_without_a_token_says_what_to_do_in_one_line(run):
    status, _, error = run("run")
    assert (status, error.count("\n")) == (1, 1)
    assert "DISCORD_TOKEN" in error


@pytest.mark.parametrize("command", [("export", "1"), ("backup",), ("rebuild-stats",)])
def test_a_missing_or_broken_database_gets_one_line_and_is_left_alone(run, tmp_path, command):
    assert "no database" in run(*command)[2]
    assert not (tmp_path / "hokm.db").exists()
    (tmp_path / "hokm.db").write_text("my notes " * 200)
    status, _, error = run(*command)
    assert (status, error.count("\n"), "not a database" in error) == (1, 1, True)
    assert (tmp_path / "hokm.db").read_text() == "my notes " * 200


async def test_export_backup_copy_and_rebuild(run, sqlite_url, tmp_path):
    async with open_venue(sqlite_url) as venue:
        live = await venue.start(PEOPLE[:4], target=1)
        await venue.move(live, 9)
        exported = json.loads(run("export", str(live.table.id))[1])
        assert record.replay(exported) == live.state.match
        assert "secret" not in exported["shuffle"]
        await venue.move(live, 60)
    (tmp_path / "match").write_text(run("export", str(live.table.id))[1])
    assert "Verified" in run("replay", "match")[1]
    assert "no table 5" in run("export", "5")[2]
    assert run("backup", "copy.db")[0] == 0
    assert "exists already" in run("backup", "copy.db")[2]
    for command, done in (
        (("copy-db", "sqlite:///copy.db", "sqlite:///moved.db"), "4 results"),
        (("rebuild-stats",), "from 1 matches"),
    ):
        _, out, meanwhile = run(*command)
        assert done in out
        assert "takes minutes" in meanwhile
