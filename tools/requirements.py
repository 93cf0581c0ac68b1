"""Writes the requirements files from `uv.lock`: `python -m tools.requirements`."""

from dataclasses import replace
from pathlib import Path

from tools.install import lock

ROOT = Path(__file__).parents[1]
_HEADER = "# Written from uv.lock by `python -m tools.requirements`. Do not edit.\n"
# asyncpg has no wheel for a 32-bit Linux, and most hosts never use it.
_NOT_32_BITS = "'armv' not in platform_machine and platform_machine != 'i686'"


def files() -> dict[str, str]:
    """They have no hashes: with one, pip would refuse the packages that a panel adds to its command."""
    parts = lock.parts(ROOT)
    plain = [*parts[lock.CORE], *(replace(pin, marker=_NOT_32_BITS) for pin in parts["postgres"])]
    accelerators = [pin for name in lock.ACCELERATORS for pin in parts[name]]
    texts = {
        "requirements.txt": [
            "# For every platform. requirements-full.txt adds the expert's search; see docs/installing.md.",
            *sorted(map(str, plain)),
        ],
        "requirements-full.txt": [
            "# With the accelerators. Not for Alpine or a 32-bit system on a 64-bit kernel, which no marker can tell.",
            "-r requirements.txt",
            *sorted(map(str, accelerators)),
        ],
    }
    return {name: _HEADER + "\n".join(lines) + "\n" for name, lines in texts.items()}


if __name__ == "__main__":
    for name, text in files().items():
        (ROOT / name).write_text(text, "utf-8", newline="\n")
