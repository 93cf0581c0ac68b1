"""`.venv`, and a record in it of what is installed, so that a start with nothing to do runs no pip."""

import ast
import hashlib
import json
import os
import platform
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from bot.runtime.memory import MB
from tools.install import lock
from tools.install.causes import Cause, Failed
from tools.install.pip import Pip, run, say

PROJECT = "project"
_TITLES = {
    lock.CORE: "the bot's libraries",
    PROJECT: "the hokm-bot command",
    "postgres": "the PostgreSQL driver",
    "dev": "the test tools",
    "numba": "numba (for the expert's search)",
}
# Twice its size: an attempt that filled the disk would leave the database no room.
_ROOM_FOR_NUMBA = 600 * MB
_WHERE = (
    "import sys, sysconfig; assert sys.version_info >= (3, 11); print(ascii(sysconfig.get_path('purelib')))"
)


class Environment:
    def __init__(self, root: Path, settings: dict[str, str]) -> None:
        self.root, self.settings = root, settings
        self.folder = root / ".venv"
        self.scripts = self.folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.scripts / "python"
        self.record = self.folder / "hokm-bot.json"

    def provide(self, wanted: list[str]) -> None:
        """Brings these parts of the lock, and the project itself, to the locked versions."""
        try:
            with _alone_in(self.root):
                self._provide(wanted)
        except OSError as error:
            raise Failed(str(error)) from None

    def _provide(self, wanted: list[str]) -> None:
        site, done = self._open()
        parts = lock.parts(self.root)
        steps = {part: "\n".join(map(_requirement, parts[part])) for part in wanted if part in parts}
        steps[PROJECT] = repr(tomllib.loads((self.root / "pyproject.toml").read_text("utf-8"))["project"])
        for part in sorted(steps, key=lambda part: part in lock.OPTIONAL):
            digest = hashlib.sha256(steps[part].encode()).hexdigest()
            if done.get(part) != digest and self._install(part, steps[part], site):
                done[part] = digest
                self.record.write_text(
                    json.dumps({"site": str(site), "packages": _packages(site), "done": done})
                )

    def _open(self) -> tuple[Path, dict[str, str]]:
        """Where its packages are, and the parts that it has. One that is broken or has moved is made anew."""
        record = {}
        with suppress(OSError, ValueError):
            record = json.loads(self.record.read_text())
        site = self._site()
        if not site or record.get("site", str(site)) != str(site):
            say("Making .venv; the first installation takes a minute.")
            run([sys.executable, "-m", "venv", "--clear", str(self.folder.resolve())])
            if not (site := self._site()):
                raise Failed(f"{self.python} does not start.")
            return site, {}
        intact = set(record.get("packages", [])) <= set(_packages(site))
        return site, record.get("done", {}) if intact else {}

    def _site(self) -> Path | None:
        with suppress(OSError, Failed):
            printed = run([str(self.python), "-I", "-c", _WHERE]).splitlines()[-1]
            site = Path(ast.literal_eval(printed)).resolve()
            if site.is_dir() and site.is_relative_to(self.folder.resolve()):
                return site
        return None

    def _install(self, part: str, requirements: str, site: Path) -> bool:
        """False if an optional part failed in a way that the next start may not."""
        say(f"Installing {_TITLES.get(part, part)}.")
        try:
            _clear_unfinished(site)
            if not _has(site, "pip"):
                run([str(self.python), "-I", "-m", "ensurepip"])
            if part == "numba" and not _has(site, part) and shutil.disk_usage(site).free < _ROOM_FOR_NUMBA:
                raise Failed("", Cause.DISK)
            self._run_pip(part, requirements)
            if part in lock.OPTIONAL and not _has(site, part):  # its marker left it out
                raise Failed("", Cause.NO_WHEEL)
        except (Failed, OSError) as error:
            failure = error if isinstance(error, Failed) else Failed(str(error))
            if part not in lock.OPTIONAL:
                raise failure from None
            say(f"Going on without {part}. {failure.cure}")
            return failure.cause is Cause.NO_WHEEL
        return True

    def _run_pip(self, part: str, requirements: str) -> None:
        if part == PROJECT:
            self._pip.install("--editable", str(self.root))
            return
        options = ["--only-binary=:all:" if part in lock.OPTIONAL else "--prefer-binary"]
        if part == "dev":
            options.append("--no-compile")  # the tests load few of these modules
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "requirements.txt")
            file.write_text(requirements, "utf-8")
            self._pip.install(*options, "-r", str(file))

    @cached_property
    def _pip(self) -> Pip:
        return Pip(self.python, self.root, self.settings)


def _requirement(pin: lock.Pin) -> str:
    # A 32-bit Raspberry Pi gets wheels from piwheels, which builds its own, and the lock has no hash of those.
    own_builds = sys.maxsize < 2**32 and platform.machine().startswith(("arm", "aarch"))
    return str(pin) if own_builds else pin.with_hashes()


def _has(site: Path, package: str) -> bool:
    return any(site.glob(f"{package}-*.dist-info"))


def _packages(site: Path) -> list[str]:
    """Those that are whole: an installer signs a package only after it has written the files."""
    return sorted(signature.parent.name for signature in site.glob("*.dist-info/INSTALLER"))


def _clear_unfinished(site: Path) -> None:
    """pip would take a package that was cut short for installed."""
    whole = _packages(site)
    for folder in site.glob("*.dist-info"):
        if folder.name not in whole:
            shutil.rmtree(folder)


@contextmanager
def _alone_in(root: Path) -> Iterator[None]:
    """Processes that start together, one for each shard, take turns at installing."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    with (root / "uv.lock").open() as file:
        with suppress(OSError):  # some network file systems have no locks
            fcntl.flock(file, fcntl.LOCK_EX)
        yield
