"""The cure for a failed installation, chosen by what pip or venv printed."""

import re
import sys

_A_MIRROR = "set PIP_INDEX_URL to a mirror of PyPI that you can reach"
NOT_BUILT = (
    "A package has no wheel for this platform, and building it failed. docs/installing.md lists the compiler "
    "and libraries to install."
)
NOT_OFFERED = (
    "The package index has no file of a locked version for this machine. Either there is no wheel for this "
    f"platform (see docs/installing.md), or a mirror is behind: then {_A_MIRROR}, and delete .venv."
)
# The first that fits counts, since one fault often shows as the next.
_CURES = {
    r"No space left|Disk quota exceeded|not enough space on the disk": (
        "The disk is full. Free some space here and in the temporary folder (TMPDIR); docs/installing.md says how much."
    ),
    r"ensurepip is not|No module named '?(venv|ensurepip)": (
        f"This Python has no venv module. On Debian or Ubuntu: sudo apt install python3.{sys.version_info.minor}-venv"
    ),
    r"(?i)ssl module (in Python )?is not available|ssl-missing": (
        "This Python was built without TLS. Use your system's Python, or the one from python.org."
    ),
    r"CERTIFICATE_VERIFY_FAILED|ssl-verification-failed|suitable TLS CA certificate": (
        "The package index's certificate is not trusted. Check this machine's date; if your network or mirror "
        "has an authority of its own, set PIP_CERT to that authority's certificate file."
    ),
    r"ProxyError|connect to proxy|ProxySchemeUnknown|Tunnel connection failed|dependencies for SOCKS": (
        "The proxy cannot be used. Check its address and password in HTTPS_PROXY; pip needs an HTTP proxy, not SOCKS."
    ),
    r"DO NOT MATCH THE HASHES": (
        f"A download is not the file that uv.lock names. Try again; if it stays so, {_A_MIRROR} and trust."
    ),
    r"Failed (building wheel|to build)|metadata-generation-failed|build wheel.* did not run successfully": NOT_BUILT,
    r"(Connection|NameResolution|Timeout|Protocol|SSL)Error|timed out|IncompleteRead|incomplete-download"
    r"|Connection (reset|aborted|refused)|connection-(failed|timeout)|5\d\d (error|Server Error)": (
        f"The package index cannot be reached. Check the network, or {_A_MIRROR}, or HTTPS_PROXY to an HTTP "
        "proxy. pip cannot use a SOCKS proxy, but most proxy programs also have an HTTP port."
    ),
    r"(40[137]|429|451) Client Error|User for \S+: ": (
        f"The package index refuses this machine. Check the mirror's password, or {_A_MIRROR}."
    ),
    r"Permission denied|Read-only file system|Access is denied|Operation not permitted": (
        "This user may not write to the project's folder or its .venv. Run as their owner, or move the project "
        "to a folder of your own. On Windows, stop the bot first."
    ),
    r"No matching distribution": NOT_OFFERED,
    r"SIGKILL": "The installer was killed, most likely for want of memory. Raise the limit, and run this again.",
    r"": "The cause is in the lines above. Deleting .venv starts afresh.",
}


class Failed(Exception):
    """Its text is the end of the tool's own output, without passwords, and then the cure."""

    def __init__(self, output: str) -> None:
        self.output = output
        self.cure = next(cure for sign, cure in _CURES.items() if re.search(sign, output))

    def __str__(self) -> str:
        last = [line for line in self.output.splitlines() if line.strip()][-12:]
        shown = "".join(f"  {re.sub(r'://.*@', '://***@', line)[:240]}\n" for line in last)
        return f"{shown}The installation failed. {self.cure}"
