"""Runs pip, which reads its own settings. A mirror set for uv and the bot's proxy are handed on to it."""

import os
import re
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT
from urllib.parse import urlsplit

from bot.runtime.text import read_text
from tools.install.causes import NOT_BUILT, Failed

_ELSEWHERE = re.compile(
    r"PIP_(TARGET|PREFIX|ROOT)="
)  # some hosts set these, and PIP_USER, which a venv refuses
_SOCKS = re.compile(r"(?i)\w*_proxy=socks")  # pip would stop at it
_HTTP_PROXY = re.compile(
    r"""(?im)^[^\w#]*(?:export +)?(?:DISCORD|HTTPS?|ALL)_PROXY *= *["'“]?"""
    r"""(?!socks\w*://|(?:off|none)["'”]?(?!\S))(\w[^\s"'”]*)"""
)


def run(*command: str | Path, environment: dict[str, str] | None = None) -> str:
    """What the command printed. Raises `Failed` if it fails."""
    done = subprocess.run(
        command, env=environment, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, errors="replace"
    )
    if done.returncode:
        raise Failed("Killed by SIGKILL" if done.returncode == -9 else done.stdout)
    return done.stdout


class Pip:
    """The pip of one venv. It tries each mirror directly, and then through each proxy."""

    def __init__(self, python: Path, root: Path) -> None:
        self.command = (python, "-I", "-m", "pip", "--no-input", "--disable-pip-version-check")
        own = {
            name: value
            for name, value in (os.environ | {"PIP_USER": "0"}).items()
            if not _ELSEWHERE.match(f"{name}=") and not _SOCKS.match(f"{name}={value}")
        }
        config = run(*self.command, "config", "list", environment=own)
        if ".cert=" not in config:
            own["PIP_CERT"] = own.get("SSL_CERT_FILE", "")
        self.ways = [own | proxy | mirror for proxy in [{}, *proxies()] for mirror in mirrors(root, config)]

    def install(self, requirements: list[str], *options: str) -> None:
        """Raises the first failure if every way fails."""
        failures = []
        for way in self.ways:
            with tempfile.TemporaryDirectory() as folder:
                file, log = Path(folder, "requirements.txt"), Path(folder, "log")
                file.write_text("\n".join(requirements), "utf-8")
                log.touch()
                try:
                    arguments = (
                        "install",
                        "-q",
                        "--no-deps",
                        f"--log={log}",
                        f"--requirement={file}",
                        *options,
                    )
                    run(*self.command, *arguments, environment=way)
                    self.ways.sort(key=lambda each: each is not way)  # the next call need not fail first
                    return
                except Failed as failure:
                    if failure.cure == NOT_BUILT:
                        raise
                    # Only the log says why an index gave nothing.
                    unfetched = re.findall(r"Could not fetch URL http.*\n", log.read_text("utf-8", "replace"))
                    failures.append(Failed(failure.output + "".join(unfetched[-3:])))
        raise failures[0]


def proxies() -> list[dict[str, str]]:
    """The bot's HTTP proxies, as variables for pip. They are searched for, as dotenv is not installed yet."""
    text = f"DISCORD_PROXY={os.environ.get('DISCORD_PROXY', '')}\n"
    with suppress(OSError, UnicodeError):  # the bot reports these
        text += read_text(Path(".env"))
    return [{"http_proxy": url, "https_proxy": url} for url in dict.fromkeys(_HTTP_PROXY.findall(text))]


def mirrors(root: Path, pip_config: str) -> list[dict[str, str]]:
    """Variables for each index to try, in the order of docs/installing.md. An empty set leaves it to pip."""
    variable = os.environ.get
    if variable("PIP_INDEX_URL"):
        return [{}]
    added = f"{variable('UV_INDEX', '')} {variable('UV_EXTRA_INDEX_URL', '')}".split()
    sources = [(added, variable("UV_DEFAULT_INDEX") or variable("UV_INDEX_URL"))]
    if ".index-url=" not in pip_config:
        sources += _uv_files(root)
    added, default = next(filter(any, sources), ([], None))
    return [*map(_index, added), _index(default) if default else {}]


def _uv_files(root: Path) -> Iterator[tuple[list[str], str | None]]:
    """The added indexes and the default one of each file. uv itself may not be installed."""
    user = os.environ.get("APPDATA") or os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    system = os.environ.get("PROGRAMDATA") or "/etc"
    for file in (
        root / "uv.toml",
        root / "pyproject.toml",
        Path(user, "uv/uv.toml"),
        Path(system, "uv/uv.toml"),
    ):
        with suppress(OSError, RuntimeError, ValueError, KeyError):
            table = tomllib.loads(read_text(file.expanduser()))
            table = table["tool"]["uv"] if file.name == "pyproject.toml" else table
            table |= table.get("pip", {})
            indexes = {
                each["url"]: each.get("default")
                for each in table.get("index", [])
                if not each.get("explicit")
            }
            added = [url for url in indexes if not indexes[url]] + table.get("extra-index-url", [])
            yield added, next(filter(indexes.get, indexes), table.get("index-url"))


def _index(address: str) -> dict[str, str]:
    """uv allows a `name=` before the address, and plain HTTP, which the lock's hashes guard."""
    url = re.sub(r"^[\w.-]+=", "", address)
    trusted = {"PIP_TRUSTED_HOST": urlsplit(url).netloc.rpartition("@")[2]} if url.startswith("http:") else {}
    return {"PIP_INDEX_URL": url} | trusted
