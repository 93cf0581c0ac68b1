import re
import subprocess
import sys

import pytest
from packaging.requirements import Requirement

from tests.install.toy import ROOT
from tools import requirements
from tools.install import lock
from tools.wheels import PLATFORMS, PYTHONS

PARTS = lock.parts(ROOT)
PINS = {pin.name: pin for pins in PARTS.values() for pin in pins}


def uv(*arguments):
    pytest.importorskip("uv")
    command = [sys.executable, "-m", "uv", *arguments, "--offline", "--no-config", "--no-cache"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def asked_for(lines, platform, minor):
    wanted = [Requirement(line) for line in lines if line[:1].isalpha()]
    return {
        (each.name, str(each.specifier))
        for each in wanted
        if platform.asks_for(str(each.marker or ""), minor)
    }


@pytest.mark.parametrize("name", requirements.files())
def test_the_requirements_are_those_of_the_lock(name):
    assert (ROOT / name).read_text() == requirements.files()[name], "run `python -m tools.requirements`"


@pytest.mark.usefixtures("unset")
def test_the_lock_is_that_of_the_project():
    checked = uv("lock", "--check", "--python", sys.executable)
    assert checked.returncode == 0, checked.stderr


@pytest.mark.usefixtures("unset")
def test_the_lock_is_read_as_uv_reads_it():
    exported = uv(
        "export", "--frozen", "--all-extras", "--no-hashes", "--no-emit-project"
    ).stdout.splitlines()
    ours = [str(pin) for pins in PARTS.values() for pin in pins]
    for platform in PLATFORMS.values():
        for minor in (PYTHONS[0], PYTHONS[-1]):
            assert asked_for(ours, platform, minor) == asked_for(exported, platform, minor)


def test_no_address_is_named_but_those_of_pypi():
    text = (ROOT / "uv.lock").read_text() + "".join(requirements.files().values())
    assert set(re.findall(r"\w+://[^/]*", text)) == {"https://pypi.org", "https://files.pythonhosted.org"}


@pytest.mark.parametrize("name", PLATFORMS)
def test_requirements_txt_needs_a_compiler_only_for_what_the_manual_lists(name):
    platform, lines = PLATFORMS[name], requirements.files()["requirements.txt"].splitlines()
    row = next(
        row for row in (ROOT / "docs/installing.md").read_text("utf-8").splitlines() if f"| {name} |" in row
    )
    lacking = set()
    for minor in PYTHONS:
        lacking |= platform.lacks([PINS[package] for package, _ in asked_for(lines, platform, minor)], minor)
    assert lacking == set(re.findall(r"`(.+?)`", row.split("|")[2]))
    assert not lacking & set(lock.ACCELERATORS)


@pytest.mark.parametrize("name", [name for name in PLATFORMS if not re.search("Alpine|64-bit kernel", name)])
def test_where_a_marker_can_tell_no_accelerator_is_asked_for_without_a_wheel(name):
    pins = [pin for part in lock.ACCELERATORS for pin in PARTS[part]]
    assert not any(PLATFORMS[name].lacks(pins, minor) for minor in (*PYTHONS, PYTHONS[-1] + 1))


@pytest.mark.parametrize("name", ["Linux x86-64", "Linux ARM64", "macOS 12, Apple silicon", "Windows x86-64"])
def test_the_search_is_asked_for_where_numba_has_wheels(name):
    assert all(PLATFORMS[name].asks_for(PINS["numba"].marker, minor) for minor in PYTHONS)
