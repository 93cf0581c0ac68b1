"""What the requirements files have no wheel for on each platform, by the files that `uv.lock` lists: `python -m tools.wheels`."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parents[1]
PYTHONS = (11, 12, 13, 14, 15)
_WHEELS = {
    (package["name"], f"=={package['version']}"): {
        tag
        for wheel in package.get("wheels", [])
        for tag in parse_wheel_filename(wheel["url"].rpartition("/")[2])[3]
    }
    for package in tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
}


@dataclass(frozen=True)
class Platform:
    system: str
    machine: str  # the kernel's, which is all that a marker sees
    wheel_tags: list[str]
    kernel: str = ""
    release: str = ""

    def asks_for(self, file: str, minor: int) -> list[Requirement]:
        """The file's own lines that apply here."""
        environment = {
            "sys_platform": self.system,
            "platform_machine": self.machine,
            "platform_version": self.kernel,
            "platform_release": self.release,
            "python_version": f"3.{minor}",
            "python_full_version": f"3.{minor}.0",
            "platform_python_implementation": "CPython",
            "implementation_name": "cpython",
        }
        pins = [
            Requirement(line) for line in (ROOT / file).read_text("utf-8").splitlines() if line[:1].isalpha()
        ]
        return [pin for pin in pins if not pin.marker or pin.marker.evaluate(environment)]

    def lacks(self, file: str, minor: int) -> set[str]:
        """The packages that pip would ask for here, and find no wheel of."""
        python, abi = (3, minor), f"cp3{minor}"
        usable = {
            *tags.cpython_tags(python, [abi], self.wheel_tags),
            *tags.compatible_tags(python, abi, self.wheel_tags),
        }
        return {
            pin.name
            for pin in self.asks_for(file, minor)
            if not usable & _WHEELS[pin.name, str(pin.specifier)]
        }


def _glibc(arch: str, kernel: str = "", release: str = "") -> Platform:
    """As old as Debian 11's."""
    versions = ["2014", *(f"_2_{minor}" for minor in range(5, 32))]
    return Platform(
        "linux", kernel or arch, [f"manylinux{version}_{arch}" for version in versions], "", release
    )


def _musl(arch: str) -> Platform:
    return Platform("linux", arch, [f"musllinux_1_{minor}_{arch}" for minor in (1, 2)])


def _mac(version: int, arch: str) -> Platform:
    return Platform(
        "darwin",
        arch,
        list(tags.mac_platforms((version, 0), arch)),
        f"Darwin Kernel Version {version + 9}.6.0",
    )


_PI_KERNEL = "6.6.51+rpt-rpi-v8"
PLATFORMS = {
    "Linux x86-64": _glibc("x86_64"),
    "Linux ARM64": _glibc("aarch64"),
    "Alpine x86-64": _musl("x86_64"),
    "Alpine ARM64": _musl("aarch64"),
    "Raspberry Pi, 64-bit": _glibc("aarch64", release=_PI_KERNEL),
    "Raspberry Pi, 32-bit": _glibc("armv7l"),
    "Raspberry Pi, 32-bit on a 64-bit kernel": _glibc("armv7l", "aarch64", _PI_KERNEL),
    "Raspberry Pi 1 and Zero": _glibc("armv6l"),
    "macOS 11, Apple silicon": _mac(11, "arm64"),
    "macOS 12, Apple silicon": _mac(12, "arm64"),
    "macOS 11, Intel": _mac(11, "x86_64"),
    "Windows x86-64": Platform("win32", "AMD64", ["win_amd64"]),
    "Windows on ARM": Platform("win32", "ARM64", ["win_arm64"]),
}


def main() -> None:
    for name, platform in PLATFORMS.items():
        print(name)
        for file in ("requirements.txt", "requirements-full.txt"):
            findings: dict[str, list[str]] = {}
            for minor in PYTHONS:
                lacking = ", ".join(sorted(platform.lacks(file, minor)))
                names = {pin.name for pin in platform.asks_for(file, minor)}
                has = " and ".join(sorted(names & {"numba", "numpy"}))
                finding = (
                    f"no wheel of {lacking}"
                    if lacking
                    else f"wheels, with {has or 'neither numpy nor numba'}"
                )
                findings.setdefault(finding, []).append(f"3.{minor}")
            print(f"  {file:21}", "; ".join(f"{what} ({' '.join(on)})" for what, on in findings.items()))


if __name__ == "__main__":
    main()
