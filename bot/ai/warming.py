"""Loads the search, and has numba compile it without holding up the process that wants it.

numba's compiler holds the GIL for seconds, so a child process compiles into a cache on disk, and this
process only loads the result.
"""

import hashlib
import logging
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from bot.runtime import memory
from bot.table.setup import Level

log = logging.getLogger(__name__)

_PATIENCE = 900  # seconds; the child yields to everything else on a busy machine
_lock = threading.Lock()
_compiled: bool | None = None


def ready() -> bool:
    """Whether `expert` and the review can run here, which takes numpy. The first call loads it."""
    return _load_numpy()


@cache
def _load_numpy() -> bool:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or it starts a thread for each core, all unused
    try:
        import_module("bot.ai.search.expert")
    except (
        ImportError,
        RuntimeError,
    ) as error:  # the second is how numpy refuses a processor that is too old
        cause = str(error).strip().rpartition("\n")[2]
        log.warning(
            "Computers play at `normal` at most, and there is no review: numpy cannot load. %s", cause
        )
        return False
    return True


def playing_level(level: Level) -> Level:
    """The level that really plays here when this one is chosen."""
    return Level.NORMAL if level is Level.EXPERT and not ready() else level


def is_compiled() -> bool:
    return bool(_compiled)


def obstacle() -> str | None:
    """Why numba cannot compile the search here, if it cannot. This loads nothing."""
    limit = memory.limit()
    if limit is not None and limit < memory.NUMBA_NEEDS:
        return f"numba needs {memory.NUMBA_NEEDS // memory.MB} MB of memory, and the limit is {limit // memory.MB} MB"
    return None if find_spec("numba") else "numba is not installed"


def warm_up() -> bool:
    """Blocks until the search is compiled. Returns False, now and on later calls, if it cannot be."""
    global _compiled
    with _lock:
        if _compiled is None:
            _compiled = ready() and _compile()
        return _compiled


def _compile() -> bool:
    if reason := obstacle():
        log.info("`expert` uses its light search, since %s.", reason)
        return False
    try:
        with _cache_folder() as folder:
            _compile_in_child(folder)
            _load(folder)
    except Exception as error:
        log.warning("`expert` uses its light search, since numba failed: %s", error)
        return False
    return True


@contextmanager
def _cache_folder() -> Iterator[Path]:
    # numba notices a change to a function's own file, but not to the files of those that it calls.
    digest = hashlib.sha256(f"{sys.version} {metadata.version('numba')}".encode())
    for source in sorted(Path(__file__).with_name("search").rglob("*.py")):
        digest.update(source.read_bytes())
    with ExitStack() as stack:
        try:
            home = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("hokm-bot", appauthor=False))
            folder = home.absolute() / f"search-{digest.hexdigest()[:16]}"
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except (OSError, RuntimeError):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hokm-bot-")))
        yield folder


def _compile_in_child(folder: Path) -> None:
    program = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import _child; _child(sys.argv[1])"
    flags = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
    command = [sys.executable, "-c", program, str(folder), *sys.path]
    with (
        tempfile.TemporaryFile(dir=folder) as output,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=output, stderr=output, creationflags=flags
        ) as child,
    ):
        if child.wait(_PATIENCE):
            output.seek(0)
            last_line = output.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise RuntimeError(last_line or f"the compiler ended with status {child.returncode}")


def _child(folder: str) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(10)
        # Not on Windows, where a thread that waits on standard input stalls the loading of libraries.
        threading.Thread(target=_end_with_parent, daemon=True).start()
    with FileLock(Path(folder, "lock")):
        try:
            _load(Path(folder))
        except Exception:
            # A crash of the machine may have left a file of the cache cut short.
            for stale in Path(folder).rglob("*.nb[ic]"):
                stale.unlink()
            _load(Path(folder))


def _end_with_parent() -> None:
    os.read(0, 1)  # the parent never writes, so this returns when its end of the pipe closes
    os._exit(1)


def _load(folder: Path) -> None:
    import numba

    vars(numba.config)["CACHE_DIR"] = str(folder)
    from bot.ai.search.native import loading

    loading.load()
