"""Makes `.venv` and fills it from the requirements files. A stamp for each part saves running pip again."""

import os
import platform
import shutil
import sys
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from bot.runtime import memory
from tools.install.causes import NOT_OFFERED, Failed
from tools.install.pip import Pip, run

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / "python"

NUMBA = ("numba", "llvmlite")
# Each is taken as wheels or left out. Only the screenshots need av, and only changing the lock needs uv.
OPTIONAL = (("psycopg-binary",), ("orjson",), ("uvloop",), ("numpy",), NUMBA, ("av",), ("uv",))
# Twice its size: an attempt that filled the disk would leave the database no room.
_ROOM_FOR_NUMBA = 600 * memory.MB


def provide(command: str) -> None:
    """Installs what the command needs and `.venv` lacks. Raises `Failed` if the command cannot run."""
    with (ROOT / "uv.lock").open("rb") as lock:
        if sys.platform != "win32":  # shards that start together take turns
            import fcntl

            with suppress(OSError):  # some network file systems have no locks
                fcntl.flock(lock, fcntl.LOCK_EX)
        if not _holds(
            "import pip, sys; assert sys.prefix != sys.base_prefix and sys.version_info >= (3, 11)"
        ):
            _say("Making .venv; the first installation takes a minute.")
            run(sys.executable, "-m", "venv", "--clear", VENV.resolve())
        _fill(command)


def _fill(command: str) -> None:
    tools = _pins("requirements-dev.txt") if command == "test" else []
    optional = {name for names in OPTIONAL for name in names}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    libraries = [pin for name, pin in _pins("requirements.txt") if name not in optional]
    _install("libraries", libraries, "--prefer-binary")
    _install("hokm-bot", [f"-e {ROOT.as_uri()}", f"# {project!a}"])  # the comment dates the stamp
    _install(
        "test tools", [pin for name, pin in tools if name not in optional], "--prefer-binary", "--no-compile"
    )
    extras = _pins("requirements-full.txt") + tools
    for names in OPTIONAL:
        part, pins = names[0], [pin for name, pin in extras if name in names]
        if names == NUMBA and not _has(part, pins) and not _wants_numba(command):
            continue
        try:
            _install(part, pins, "--only-binary=:all:")
        except Failed as failure:
            _say(f"Going on without {part}. {failure.cure}")
            if failure.cure == NOT_OFFERED:  # after any other failure, the next start tries again
                _stamp(part).write_text(ascii(pins))


def _pins(file: str) -> list[tuple[str, str]]:
    """Each package's name, and its line with the hashes from `uv.lock`."""
    hashes = {
        f"{package['name']}=={package['version']}": "".join(
            f" --hash={each['hash']}" for each in [*package.get("wheels", []), package.get("sdist")] if each
        )
        for package in _locked()
    }
    # A 32-bit Raspberry Pi gets wheels from piwheels, which builds its own, and the lock has no hash of those.
    own_builds = sys.maxsize < 2**32 and platform.machine().startswith(("arm", "aarch"))
    lines = [line for line in (ROOT / file).read_text("utf-8").splitlines() if line[:1].isalpha()]
    if unlocked := [line for line in lines if line.split()[0] not in hashes]:
        sys.exit(
            f"{unlocked[0].split()[0]} is in {file} but not in uv.lock. See docs/testing.md#changing-a-dependency"
        )
    return [
        (line.partition("==")[0], line if own_builds else line + hashes[line.split()[0]]) for line in lines
    ]


@cache
def _locked() -> list[dict[str, Any]]:
    return list(tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"])


def _wants_numba(command: str) -> bool:
    """`doctor` has to find what `run` would. The bot's own reader says whether `HOKM_SEARCH` is on."""
    if command == "test":
        return True
    if (
        command not in ("run", "demo", "doctor", "hint")
        or (memory.limit() or memory.NUMBA_NEEDS) < memory.NUMBA_NEEDS
    ):
        return False
    if command != "hint" and not _holds(
        "from bot.settings import load_settings; assert load_settings().hokm_search"
    ):
        return False
    if not (room := shutil.disk_usage(VENV).free >= _ROOM_FOR_NUMBA):
        _say(f"Going on without numba, which needs {_ROOM_FOR_NUMBA // memory.MB} MB of free disk.")
    return room


def _install(part: str, requirements: list[str], *options: str) -> None:
    if requirements and not _has(part, requirements):
        _say(f"Installing {part}.")
        _stamp(part).unlink(missing_ok=True)
        _pip().install(requirements, *options)
        _stamp(part).write_text(ascii(requirements))


@cache
def _pip() -> Pip:
    return Pip(PYTHON, ROOT)


def _has(part: str, requirements: list[str]) -> bool:
    return _stamp(part).is_file() and _stamp(part).read_text() == ascii(requirements)


def _stamp(part: str) -> Path:
    return VENV / f"{part}.installed"


def _holds(assertion: str) -> bool:
    """Whether the venv's Python runs this without an error."""
    with suppress(OSError, Failed):
        run(PYTHON, "-I", "-c", assertion)
        return True
    return False


def _say(line: str) -> None:
    """On standard error, since a command's output may be a record that goes to a file."""
    print(line, file=sys.stderr, flush=True)
