"""Why an installation failed, read from what pip or venv printed, and what to do about it."""

import re
import sys
from enum import Enum

_MANUAL = "docs/installing.md"
_A_MIRROR = "set PIP_INDEX_URL to a mirror of PyPI that you can reach"


class Cause(Enum):
    """What gives each away, and its cure. The first that fits counts, as one fault often shows as the next."""

    DISK = (
        r"No space left|Disk quota exceeded|not enough space on the disk",
        f"The disk is full. Free some space here and in the temporary folder (TMPDIR); {_MANUAL} says how much.",
    )
    VENV = (
        r"ensurepip is not|No module named '?(venv|ensurepip)",
        "This Python has no venv module. On Debian or Ubuntu, run: "
        f"sudo apt install python3.{sys.version_info.minor}-venv",
    )
    NO_SSL = (
        r"(?i)ssl module (in Python )?is not available|ssl-missing",
        "This Python was built without TLS. Use your system's Python, or the one from python.org.",
    )
    CERTIFICATE = (
        r"CERTIFICATE_VERIFY_FAILED|ssl-verification-failed|SSLCertVerificationError|suitable TLS CA certificate",
        "The package index's certificate is not trusted. Check this machine's date; if your network or mirror "
        "has an authority of its own, set PIP_CERT to that authority's certificate file.",
    )
    SOCKS = (
        r"Missing dependencies for SOCKS",
        "pip cannot use a SOCKS proxy: most proxy programs also have an HTTP port, which HTTPS_PROXY can name.",
    )
    PROXY = (
        r"ProxyError|connect to proxy|ProxySchemeUnknown|InvalidProxyURL|Tunnel connection failed",
        "The proxy cannot be reached, or refused the connection. Check its address and password in "
        "HTTPS_PROXY, or in DISCORD_PROXY.",
    )
    HASH = (
        r"DO NOT MATCH THE HASHES",
        f"A download is not the file that uv.lock names. Try again; if it stays so, {_A_MIRROR} and trust.",
    )
    BUILD = (
        r"Failed (building wheel|to build)|metadata-generation-failed|build wheel.* did not run successfully",
        f"A package has no wheel for this platform, and building it failed. {_MANUAL} lists the compiler and "
        "libraries to install.",
    )
    NETWORK = (
        r"NewConnectionError|NameResolutionError|TimeoutError|timed out|ProtocolError|IncompleteRead|SSLError"
        r"|Connection (reset|aborted|refused)|connection-(failed|timeout)|incomplete-download"
        r"|too many 5\d\d error|5\d\d Server Error",
        f"The package index cannot be reached. Check the network, or {_A_MIRROR}, or HTTPS_PROXY to an HTTP proxy.",
    )
    REFUSED = (
        r"(40[137]|429|451) Client Error|User for \S+: ",
        f"The package index refuses this machine. Check the mirror's password, or {_A_MIRROR}.",
    )
    PERMISSION = (
        r"Permission denied|Read-only file system|Access is denied|Operation not permitted",
        "This user may not write to the project's folder or its .venv. Run as their owner, or move the "
        "project to a folder of your own. On Windows, stop the bot first.",
    )
    MISSING = (
        r"No matching distribution",
        f"The package index lacks a version that uv.lock names. A mirror may be behind: {_A_MIRROR}.",
    )
    NO_WHEEL = (
        None,
        f"A package has no wheel for this platform or this Python; see {_MANUAL}.",
    )
    KILLED = (
        None,
        "The installer was killed, most likely for want of memory. Raise the limit, and run this again.",
    )
    UNKNOWN = (None, "The cause is in the lines above. Deleting .venv starts afresh.")


class Failed(Exception):
    """Its text is the end of the tool's own output, and then the cause with its cure."""

    def __init__(self, output: str, *causes: Cause) -> None:
        causes = causes or (cause_of(output),)
        self.output, self.cause = output, causes[0]
        self.cure = " ".join(cause.value[1] for cause in dict.fromkeys(causes))

    def __str__(self) -> str:
        last = [line for line in self.output.splitlines() if line.strip()][-12:]
        shown = "".join(f"  {re.sub(r'://.*@', '://***@', line)[:240]}\n" for line in last)
        return f"{shown}The installation failed. {self.cure}"


def cause_of(output: str) -> Cause:
    return next(
        (cause for cause in Cause if cause.value[0] and re.search(cause.value[0], output)), Cause.UNKNOWN
    )
