"""`python main.py` and `python -m bot`, up to where they would connect."""

import ast
import subprocess
import sys

import pytest

from bot import __main__
from tests.install.toy import ROOT

pytestmark = pytest.mark.usefixtures("unset")


@pytest.fixture
def panel(tmp_path):
    """Starts a main.py that is in the folder `bot` from the folder `home`, and returns its one line."""
    for folder in ("bot", "home"):
        (tmp_path / folder).mkdir()
    (tmp_path / "bot/main.py").write_bytes((ROOT / "main.py").read_bytes())

    def start(*flags):
        command = [sys.executable, *flags, tmp_path / "bot/main.py"]
        done = subprocess.run(command, cwd=tmp_path / "home", capture_output=True, text=True, timeout=60)
        [line] = (done.stdout + done.stderr).splitlines()
        assert done.returncode == 1
        return line

    return start


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


def test_with_no_token_one_line_says_where_to_put_it(panel):
    line = panel()
    assert "DISCORD_TOKEN" in line
    assert ".env" in line


def test_the_settings_beside_main_py_are_read_or_else_those_where_it_is_started(panel, tmp_path):
    (tmp_path / "home/.env").write_text("SHARD_COUNT=none")
    assert panel().startswith("SHARD_COUNT")
    (tmp_path / "bot/.env").write_text("HOKM_PACE=slow")
    assert panel().startswith("HOKM_PACE")


def test_without_the_requirements_one_line_says_how_to_install_them(panel):
    assert panel("-S").endswith("-m pip install -r requirements.txt")


def test_too_old_a_python_is_told_so(monkeypatch):
    with monkeypatch.context() as old:
        old.setattr(sys, "version_info", (3, 10, 13))
        with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
            __main__.main()


@pytest.mark.parametrize("file", ["main.py", "run.py", "bot/__init__.py", "bot/__main__.py"])
def test_an_old_python_can_read_as_far_as_that_check(file):
    ast.parse((ROOT / file).read_text("utf-8"), feature_version=(3, 6))
