"""Loads the computer players of an earlier commit from git, to play beside today's."""

import importlib
import io
import subprocess
import sys
import zipfile
from pathlib import Path
from types import ModuleType

from filelock import FileLock
from platformdirs import user_cache_path


def players_at(commit: str) -> ModuleType:
    """That commit's `bot.ai` under another name. It runs on today's engine."""
    name = "ai_" + _git("rev-parse", "--verify", f"{commit}^{{commit}}").decode()[:12]
    # A lasting place, since numba compiles afresh whatever has moved.
    home = user_cache_path("hokm-bot", appauthor=False, ensure_exists=True) / "past"
    with FileLock(home.with_suffix(".lock")):
        if not (home / name).exists():
            draft = home / "draft" / name
            zipfile.ZipFile(io.BytesIO(_git("archive", "--format=zip", f"{commit}:bot/ai"))).extractall(draft)
            for source in draft.rglob("*.py"):
                source.write_bytes(source.read_bytes().replace(b"bot.ai", name.encode()))
            draft.rename(home / name)
    if str(home) not in sys.path:
        sys.path.append(str(home))
    # Its check of the host's memory reads a module outside `bot.ai`, which may have changed since.
    vars(importlib.import_module(f"{name}.warming"))["obstacle"] = lambda: None
    return importlib.import_module(name)


def _git(*words: str) -> bytes:
    done = subprocess.run(["git", *words], cwd=Path(__file__).parents[2], capture_output=True, check=False)
    if done.returncode:
        raise SystemExit(f"git cannot find that commit: {done.stderr.decode().strip()}")
    return done.stdout
