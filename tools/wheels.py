"""What has no wheel on each platform, by the files that `uv.lock` lists: `python -m tools.wheels`."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from tools.install import lock

ROOT = Path(__file__).parents[1]
PYTHONS = (11, 12, 13, 14, 15)


@dataclass(frozen=True)
class Platform:
    system: str
    machine: str  # the kernel's, which is all that a marker sees
    wheel_tags: list[str]
    kernel: str = ""

    def asks_for(self, marker: str, minor: int) -> bool:
        return not marker or Marker(marker).evaluate(
            {
                "sys_platform": self.system,
                "platform_machine": self.machine,
                "platform_version": self.kernel,
                "python_version": f"3.{minor}",
                "python_full_version": f"3.{minor}.0",
                "platform_python_implementation": "CPython",
                "implementation_name": "cpython",
            }
        )

    def lacks(self, pins: Iterable[lock.Pin], minor: int) -> set[str]:
        """The packages that pip would ask for here, and have to build."""
        python, abi = (3, minor), f"cp3{minor}"
        usable = {
            *tags.cpython_tags(python, [abi], self.wheel_tags),
            *tags.compatible_tags(python, abi, self.wheel_tags),
        }
        return {
            pin.name
            for pin in pins
            if self.asks_for(pin.marker, minor)
            and not any(usable & parse_wheel_filename(file)[3] for file in pin.files if file.endswith(".whl"))
        }


def _glibc(arch: str, kernel: str = "") -> Platform:
    """As old as Debian 11's."""
    versions = ["2014", *(f"_2_{minor}" for minor in range(5, 32))]
    return Platform("linux", kernel or arch, [f"manylinux{version}_{arch}" for version in versions])


def _musl(arch: str) -> Platform:
    return Platform("linux", arch, [f"musllinux_1_{minor}_{arch}" for minor in (1, 2)])


def _mac(version: int, arch: str) -> Platform:
    return Platform(
        "darwin",
        arch,
        list(tags.mac_platforms((version, 0), arch)),
        f"Darwin Kernel Version {version + 9}.6.0",
    )


PLATFORMS = {
    "Linux x86-64": _glibc("x86_64"),
    "Linux ARM64": _glibc("aarch64"),
    "Alpine x86-64": _musl("x86_64"),
    "Alpine ARM64": _musl("aarch64"),
    "Raspberry Pi, 32-bit": _glibc("armv7l"),
    "Raspberry Pi, 32-bit on a 64-bit kernel": _glibc("armv7l", kernel="aarch64"),
    "Raspberry Pi 1 and Zero": _glibc("armv6l"),
    "macOS 11, Apple silicon": _mac(11, "arm64"),
    "macOS 12, Apple silicon": _mac(12, "arm64"),
    "macOS 11, Intel": _mac(11, "x86_64"),
    "Windows x86-64": Platform("win32", "AMD64", ["win_amd64"]),
    "Windows on ARM": Platform("win32", "ARM64", ["win_arm64"]),
}


def main() -> None:
    parts = lock.parts(ROOT)
    for name, platform in PLATFORMS.items():
        print(name)
        for part in (lock.CORE, "postgres", *lock.ACCELERATORS):
            findings: dict[str, list[str]] = {}
            for minor in PYTHONS:
                asked = any(platform.asks_for(pin.marker, minor) for pin in parts[part])
                lacking = ", ".join(sorted(platform.lacks(parts[part], minor)))
                finding = f"no wheel of {lacking}" if lacking else "wheels" if asked else "not asked for"
                findings.setdefault(finding, []).append(f"3.{minor}")
            print(f"  {part:9}", "; ".join(f"{what} ({' '.join(on)})" for what, on in findings.items()))


if __name__ == "__main__":
    main()
