import re
import subprocess
import sys

import pytest

from tests.install.toy import ROOT
from tools import requirements
from tools.wheels import PLATFORMS, PYTHONS

FILES = ("requirements.txt", "requirements-full.txt", "requirements-dev.txt")


@pytest.mark.usefixtures("unset")
def test_the_requirements_are_those_of_the_lock():
    pytest.importorskip("uv")
    written = {name: (ROOT / name).read_text() for name in FILES}
    assert written == requirements.files(), "run `python -m tools.requirements`"


@pytest.mark.usefixtures("unset")
def test_the_lock_is_that_of_the_project():
    pytest.importorskip("uv")
    command = [sys.executable, "-m", "uv", "lock", "--check", "--offline", "--no-config", "--no-cache"]
    checked = subprocess.run([*command, "--python", sys.executable], cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr


def test_no_address_is_named_but_those_of_pypi():
    text = "".join((ROOT / name).read_text() for name in ("uv.lock", *FILES))
    assert set(re.findall(r"\w+://[^/]*", text)) == {"https://pypi.org", "https://files.pythonhosted.org"}


@pytest.mark.parametrize("name", PLATFORMS)
def test_requirements_txt_needs_a_compiler_only_for_what_the_manual_lists(name):
    row = next(
        row for row in (ROOT / "docs/installing.md").read_text("utf-8").splitlines() if f"| {name} |" in row
    )
    lacking = {package for minor in PYTHONS for package in PLATFORMS[name].lacks("requirements.txt", minor)}
    assert lacking == set(re.findall(r"`(.+?)`", row.split("|")[2]))
    assert not lacking & {*requirements.ACCELERATORS, "numpy", "psycopg-binary"}


@pytest.mark.parametrize("name", [name for name in PLATFORMS if not re.search("Alpine|64-bit kernel", name)])
def test_where_a_marker_can_tell_no_accelerator_is_asked_for_without_a_wheel(name):
    assert not any(
        PLATFORMS[name].lacks("requirements-full.txt", minor) for minor in (*PYTHONS, PYTHONS[-1] + 1)
    )


@pytest.mark.parametrize("name", ["Linux x86-64", "Linux ARM64", "macOS 12, Apple silicon", "Windows x86-64"])
def test_the_search_and_libpq_are_asked_for_where_they_have_wheels(name):
    for minor in PYTHONS:
        assert {"numba", "psycopg-binary"} <= {
            pin.name for pin in PLATFORMS[name].asks_for("requirements-full.txt", minor)
        }


@pytest.mark.parametrize("name", [name for name in PLATFORMS if "Raspberry Pi" not in name])
def test_requirements_txt_brings_numpy_everywhere_but_to_a_raspberry_pi(name):
    for minor in PYTHONS:
        assert "numpy" in {pin.name for pin in PLATFORMS[name].asks_for("requirements.txt", minor)}
