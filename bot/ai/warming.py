"""Gets the search ready without holding up the process that wants it.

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
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from bot.runtime import memory

log = logging.getLogger(__name__)

_PATIENCE = 900  # seconds; the child yields to everything else on a busy machine
_lock = threading.Lock()
_ready: bool | None = None


def ready() -> bool:
    return bool(_ready)


def coming() -> bool:
    """Whether the search is ready, or is expected to become ready."""
    return obstacle() is None if _ready is None else _ready


def obstacle() -> str | None:
    """One sentence on why the search cannot run here, if it cannot. This loads nothing."""
    limit = memory.limit()
    if limit is not None and limit < memory.SEARCH_NEEDS:
        return (
            f"The search needs {memory.SEARCH_NEEDS // memory.MB} MB of memory and the limit here is "
            f"{limit // memory.MB} MB: raise the limit, or set HOKM_SEARCH=false to do without it."
        )
    if not find_spec("numba"):
        return (
            "The search needs numba, which is not installed: install requirements-full.txt if numba has a "
            "wheel for this platform (see docs/installing.md), or set HOKM_SEARCH=false to do without it."
        )
    return None


def warm_up() -> bool:
    """Blocks until the search is ready. Returns False, now and on later calls, if it cannot run."""
    global _ready
    with _lock:
        if _ready is None:
            trouble = obstacle() or _start()
            if trouble:
                log.warning("The expert level will play as normal. %s", trouble)
            _ready = not trouble
        return _ready


def _start() -> str | None:
    try:
        with _cache_folder() as folder:
            _compile_in_child(folder)
            _load(folder)
    except Exception as error:
        return f"Its search cannot start: {error}"
    return None


@contextmanager
def _cache_folder() -> Iterator[Path]:
    # numba notices a change to a function's own file, but not to the files of those that it calls.
    digest = hashlib.sha256(f"{sys.version} {metadata.version('numba')}".encode())
    for source in sorted(Path(__file__).with_name("search").glob("*.py")):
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
    from bot.ai.search import expert, review, trials  # noqa: F401  (so that no move waits for an import)

    trials.rehearse()
