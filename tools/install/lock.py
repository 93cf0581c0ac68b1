"""`uv.lock` as requirements for pip. They name no address, so any mirror can serve them."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CORE = "core"
ACCELERATORS = ("numba", "orjson", "uvloop")
# Taken as wheels or not at all. Only the screenshots need av, and only changing the lock needs uv.
OPTIONAL = (*ACCELERATORS, "av", "uv")


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    marker: str
    files: dict[str, str]  # each file's name, and its hash

    def __str__(self) -> str:
        return f"{self.name}=={self.version}" + (f" ; {self.marker}" if self.marker else "")

    def with_hashes(self) -> str:
        return " ".join([str(self), *(f"--hash={digest}" for digest in self.files.values())])


def parts(root: Path) -> dict[str, list[Pin]]:
    """What can be installed apart: the core, each extra and group, and each optional package with its own."""
    packages = tomllib.loads((root / "uv.lock").read_text("utf-8"))["package"]
    project = next(package for package in packages if "editable" in package["source"])
    # For each part and package, the markers along every way that leads to it.
    ways: dict[str, dict[int, set[frozenset[str]]]] = defaultdict(lambda: defaultdict(set))

    def follow(edges: list[dict[str, Any]], part: str, markers: frozenset[str]) -> None:
        for edge in edges:
            name = edge["name"]
            at, package = next(
                (at, package)
                for at, package in enumerate(packages)
                if package["name"] == name and edge.get("version") in (None, package["version"])
            )
            if package is project:
                continue
            own_part = name if name in OPTIONAL else part
            way = markers | {edge["marker"]} if "marker" in edge else markers
            ways[own_part][at].add(way)
            extras = [
                each for extra in edge.get("extra", []) for each in package["optional-dependencies"][extra]
            ]
            follow(package.get("dependencies", []) + extras, own_part, way)

    groups = project.get("optional-dependencies", {}) | project.get("dev-dependencies", {})
    for part, edges in {CORE: project["dependencies"], **groups}.items():
        follow(edges, part, frozenset())
    return {part: [_pin(packages[at], found[at]) for at in sorted(found)] for part, found in ways.items()}


def _pin(package: dict[str, Any], ways: set[frozenset[str]]) -> Pin:
    shortest = [way for way in ways if not any(other < way for other in ways)]
    marker = _joined("or", [_joined("and", list(way)) for way in shortest])
    files = [*package.get("wheels", []), *filter(None, [package.get("sdist")])]
    hashes = {file["url"].rpartition("/")[2]: file["hash"] for file in files}
    return Pin(package["name"], package["version"], marker, hashes)


def _joined(word: str, markers: list[str]) -> str:
    return markers[0] if len(markers) == 1 else f" {word} ".join(f"({marker})" for marker in sorted(markers))
