"""`run.py` as a process, on a toy project."""

import shutil
import subprocess
import sys

import pytest

from tests.install.toy import Toy, slow

pytestmark = slow


@pytest.fixture
def toy(tmp_path, index, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", index.url)
    return Toy(tmp_path / "my bot", index)


def test_it_installs_the_locked_versions_once_and_again_when_the_lock_changes(toy, index):
    index.add("cards", "2")
    assert toy.run("restore", "a file.db") == "cards-1 uvloop-1"
    assert toy.heard == "restore a file.db"
    assert toy.run("setup") == "cards-1 uvloop-1"
    assert (index.requests, toy.said) == ([], "")
    toy.lock(cards="2")
    assert toy.run("setup") == "cards-2 uvloop-1"


def test_numba_is_installed_only_where_the_search_can_run(toy, monkeypatch):
    for name, value in {"HOKM_SEARCH": "false", "SERVER_MEMORY": "256"}.items():
        with monkeypatch.context() as small:
            small.setenv(name, value)
            assert "numba" not in toy.run()
    assert "numba" not in toy.run("run", "--help")
    assert "numba" in toy.run()


def test_an_accelerator_that_fails_is_tried_again_unless_it_has_no_wheel(toy, index):
    index.statuses["uvloop"] = 503
    assert toy.run() == "cards-1 numba-1"
    assert toy.heard == "run --or-demo"
    assert "without uvloop. The package index cannot be reached" in toy.said
    assert "without orjson. The package index has no file" in toy.said
    index.statuses.clear()
    assert toy.run() == "cards-1 numba-1 uvloop-1"
    toy.run()
    assert (index.requests, toy.said) == ([], "")


def test_a_failed_installation_starts_nothing_and_the_next_one_finishes_it(toy, index):
    index.statuses["cards"] = 503
    process = toy.start()
    output, said = process.communicate()
    assert (process.returncode, output) == (1, "")
    assert said.splitlines()[-1].startswith("The installation failed. The package index cannot be reached.")
    assert "Traceback" not in said
    index.statuses.clear()
    assert toy.run("setup") == "cards-1 uvloop-1"


def test_a_venv_that_is_half_made_damaged_or_moved_is_mended(toy, tmp_path):
    venv = toy.folder / ".venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    assert toy.run("setup") == "cards-1 uvloop-1"

    (venv / "pyvenv.cfg").unlink()
    assert toy.run("setup") == "cards-1 uvloop-1"

    toy.folder = shutil.copytree(toy.folder, tmp_path / "copy", symlinks=True)
    assert toy.run("setup") == "cards-1 uvloop-1"
    assert toy.code == str(tmp_path / "copy" / "toy.py")


def test_a_venv_from_elsewhere_is_upgraded_and_keeps_what_else_it_has(toy, index):
    index.add("cards", "0")
    index.add("other")
    venv = toy.folder / ".venv"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "-q", "cards==0", "other"], check=True)
    assert toy.run("setup") == "cards-1 other-1 uvloop-1"


def test_processes_that_start_together_install_once(toy, index):
    assert [toy.finish(process) for process in [toy.start("setup"), toy.start("setup")]] == [
        "cards-1 uvloop-1"
    ] * 2
    assert index.requests.count("/cards-1-py3-none-any.whl") == 1
