"""Has uv write the requirements files from `uv.lock`: `.venv/bin/python -m tools.requirements`."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
ACCELERATORS = ("numba", "orjson", "uvloop")
# A Raspberry Pi's 64-bit kernel, whose release has "-v8" in it, often runs a 32-bit system, which has no wheel.
_UNLESS_MAYBE_32_BIT = {
    "numpy": "'-v8' not in platform_release",
    "psycopg-binary": "platform_machine != 'aarch64'",  # stricter, as it has no source to fall back on
}
_HEADER = "# Written from uv.lock by `python -m tools.requirements`. Do not edit.\n"


def files() -> dict[str, str]:
    """They have no hashes: with one, pip would refuse the packages that a panel adds to its command."""
    plain = _export("--no-dev", *(f"--prune={name}" for name in (*ACCELERATORS, *_UNLESS_MAYBE_32_BIT)))
    full = _export("--no-dev")
    for pin, _, marker in (line.partition(" ; ") for line in full):
        if unless := _UNLESS_MAYBE_32_BIT.get(pin.partition("==")[0]):
            plain.add(f"{pin} ; {unless} and ({marker})")
    texts = {
        "requirements.txt": [
            "# For every platform. requirements-full.txt adds the accelerators; see docs/installing.md.",
            *sorted(plain),
        ],
        "requirements-full.txt": [
            "# With the accelerators. Not for Alpine or a 32-bit system on a 64-bit kernel, which no marker can tell.",
            "-r requirements.txt",
            *sorted(full - plain),
        ],
        "requirements-dev.txt": [
            "# With the test tools.",
            "-r requirements-full.txt",
            *sorted(_export() - full),
        ],
    }
    return {name: _HEADER + "\n".join(lines) + "\n" for name, lines in texts.items()}


def _export(*options: str) -> set[str]:
    command = [sys.executable, "-m", "uv", "export", "--frozen", "--no-config", "--no-cache", "--all-extras"]
    command += ["--no-emit-project", "--no-hashes", "--no-header", "--no-annotate", *options]
    return set(subprocess.check_output(command, cwd=ROOT, text=True).splitlines())


if __name__ == "__main__":
    for name, text in files().items():
        (ROOT / name).write_text(text, "utf-8", newline="\n")
