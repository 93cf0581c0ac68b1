"""The mirror that uv is set to use, as variables for pip, which does the installing and knows its own."""

import os
import re
import sys
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

PYPI = "https://pypi.org/simple"


@dataclass
class Mirrors:
    first: list[str]  # uv looks in these before its default index
    default: list[str]
    links: list[str]
    insecure: list[str]
    no_index: bool = False


def choices(root: Path, pip_config: str) -> list[dict[str, str]]:
    """Variables for each place to try in turn. Variables win over files, and then pip's over uv's."""
    if os.environ.get("PIP_INDEX_URL") or os.environ.get("PIP_NO_INDEX"):
        return [{}]
    sources = [_from_variables()]
    if not re.search(r"(?m)^(global|install)\.(index-url|no-index)=", pip_config):
        sources += [_from_table(table, folder) for table, folder in _tables(root)]
    indexes = [url for source in sources for url in source.first]
    defaults = [url for source in sources for url in source.default]
    if indexes or defaults:
        indexes.append([*defaults, PYPI][0])
    links = [url for source in sources for url in source.links]
    # uv takes plain HTTP without being told to. The lock's hashes guard it.
    insecure = [url for url in indexes + links if url.startswith("http://")]
    insecure += [host for source in sources for host in source.insecure]
    hosts = [url.rpartition("://")[2].rpartition("@")[2].partition("/")[0] for url in insecure]
    shared = {
        "PIP_FIND_LINKS": " ".join(_words("PIP_FIND_LINKS") + links),
        "PIP_TRUSTED_HOST": " ".join(_words("PIP_TRUSTED_HOST") + hosts),
        "PIP_NO_INDEX": "1" if any(source.no_index for source in sources) else "",
    }
    # pip would ask every index for every package, and PyPI may be out of reach. So the first is tried alone.
    tries = [{"PIP_INDEX_URL": indexes[0]} if indexes else {}]
    if indexes[1:]:
        tries.append({"PIP_INDEX_URL": indexes[-1], "PIP_EXTRA_INDEX_URL": " ".join(indexes[:-1])})
    return [{name: value for name, value in (shared | each).items() if value} for each in tries]


def _from_variables() -> Mirrors:
    def addresses(*variables: str, separator: str | None = None) -> list[str]:
        words = [word.strip() for variable in variables for word in _words(variable, separator)]
        named = [re.findall(r"^(?:([\w.-]+)=)?(.*)", word)[0] for word in words if word]
        return [_address(url, name, Path.cwd()) for name, url in named]

    return Mirrors(
        first=addresses("UV_INDEX", "UV_EXTRA_INDEX_URL"),
        default=addresses("UV_DEFAULT_INDEX", "UV_INDEX_URL"),
        links=addresses("UV_FIND_LINKS", separator=","),
        insecure=_words("UV_INSECURE_HOST"),
    )


def _from_table(table: dict[str, Any], folder: Path) -> Mirrors:
    table = table | table.get("pip", {})

    def addresses(urls: list[str]) -> list[str]:
        return [_address(url, "", folder) for url in urls if url]

    mirrors = Mirrors([], [], addresses(table.get("find-links", [])), table.get("allow-insecure-host", []))
    for index in table.get("index", []):
        if not index.get("explicit"):
            kind = mirrors.default if index.get("default") else mirrors.first
            kind = mirrors.links if index.get("format") == "flat" else kind
            kind.append(_address(index.get("url", ""), index.get("name", ""), folder))
    mirrors.first += addresses(table.get("extra-index-url", []))
    mirrors.default += addresses([table.get("index-url", "")])
    mirrors.no_index = table.get("no-index", False)
    return mirrors


def _tables(root: Path) -> Iterator[tuple[dict[str, Any], Path]]:
    """uv's files, the nearest first, each with the folder that its paths start from."""
    if chosen := os.environ.get("UV_CONFIG_FILE"):
        files = [Path(chosen)]
    elif os.environ.get("UV_NO_CONFIG", "").lower() in ("1", "true", "yes"):
        files = []
    else:
        if os.name == "nt":
            homes = [os.environ.get("APPDATA", ""), os.environ.get("PROGRAMDATA", "")]
        else:
            user = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")  # noqa: PTH111  (never raises)
            homes = [user, *os.environ.get("XDG_CONFIG_DIRS", "/etc/xdg").split(":"), "/etc"]
        files = [
            root / "uv.toml",
            root / "pyproject.toml",
            *(Path(home, "uv", "uv.toml") for home in homes if home),
        ]
    for file in files:
        try:
            table = tomllib.loads(file.read_text("utf-8-sig"))
        except OSError:
            continue
        except ValueError:
            print(f"{file} is not valid TOML, so any mirror that it names is not used.", file=sys.stderr)
            continue
        if file.name == "pyproject.toml":
            table = table.get("tool", {}).get("uv", {})
        yield table, file.parent


def _address(url: str, name: str, folder: Path) -> str:
    if "://" not in url:
        return (folder / url).resolve().as_uri()
    prefix = "UV_INDEX_" + re.sub(r"\W", "_", name).upper()
    user, password = (
        quote(os.environ.get(f"{prefix}_{key}", ""), safe="") for key in ("USERNAME", "PASSWORD")
    )
    return url.replace("://", f"://{user}:{password}@", 1) if user or password else url


def _words(variable: str, separator: str | None = None) -> list[str]:
    return os.environ.get(variable, "").split(separator)
