"""How much memory this process and its children may use. run.py reads this before anything is installed."""

import os
import platform
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

MB = 1_000_000
MIB = 2**20  # what panels and Docker call a megabyte
# The bot and numba's compiler peak at about 380 MB together (benchmarks/serving/footprint.py).
NUMBA_NEEDS = 400 * MB  # a plan of 384 MiB has that
_M_ARENA_MAX = -8  # from malloc.h
_UNLIMITED = 2**60  # the first version of cgroups writes a number near 2**63 for "no limit"


def limit(root: Path = Path("/")) -> int | None:
    """In bytes: the least of the container's limit, the panel's and the machine's. None if none is known."""
    limits = [*_of_groups(root), _of_panel(), _of_machine()]
    return min((size for size in limits if 0 < size < _UNLIMITED), default=None)


def conserve() -> None:
    """Under a small limit, has glibc keep one heap for all threads, so that each reuses what another frees."""
    if (limit() or NUMBA_NEEDS) < NUMBA_NEEDS and platform.libc_ver()[0] == "glibc":
        import ctypes  # only here, as some builds of Python lack it

        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _of_panel() -> int:
    """Pterodactyl and its relatives give the plan's size, which is a little below what they enforce."""
    return _number(os.environ.get("SERVER_MEMORY", "")) * MIB


def _of_machine() -> int:
    with suppress(AttributeError, OSError, ValueError):  # Windows has no sysconf
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return 0


def _of_groups(root: Path) -> Iterator[int]:
    """The limit of this process's control group, and of each of its parents."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        controllers, _, path = line.partition(":")[2].partition(":")
        if controllers in ("", "memory"):  # the second version of cgroups, and the first
            own = PurePosixPath(path.lstrip("/"))
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            for group in (own, *own.parents):  # a container sees its own group as the topmost
                yield _number(_text(root / "sys/fs/cgroup" / controllers / group / name))


def _text(file: Path) -> str:
    try:
        return file.read_text(errors="replace")
    except OSError:
        return ""


def _number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        return 0
