"""Runs pip in `.venv`, by whichever way reaches the packages."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT

from tools.install import mirrors
from tools.install.causes import Cause, Failed, cause_of

_PROXY_VARIABLES = ("HTTPS_PROXY", "ALL_PROXY", "HTTP_PROXY", "PIP_PROXY")
_ELSEWHERE = ("PIP_TARGET", "PIP_PREFIX", "PIP_ROOT")
# `user = true`, which some hosts set, is an error in a venv.
_FIXED = {"PIP_USER": "0", "PIP_NO_INPUT": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
_ONLY_LOOKING = ("-vv", "--retries=0", "--dry-run", "--ignore-installed", "--no-deps", "--only-binary=:all:")
_ANOTHER_WAY_MAY_HELP = (Cause.NETWORK, Cause.PROXY, Cause.REFUSED, Cause.CERTIFICATE, Cause.MISSING)


def run(command: list[str], environment: dict[str, str] | None = None) -> str:
    """What the command printed."""
    done = subprocess.run(
        command,
        env=environment,
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode:
        killed = os.name != "nt" and done.returncode == -signal.SIGKILL
        raise Failed(done.stdout, Cause.KILLED) if killed else Failed(done.stdout)
    return done.stdout


class Pip:
    def __init__(self, python: Path, root: Path, settings: dict[str, str]) -> None:
        self.command = [str(python), "-I", "-m", "pip"]
        own = {name: value for name, value in os.environ.items() if name not in _ELSEWHERE} | _FIXED
        for name, value in os.environ.items():
            if name.upper() in _PROXY_VARIABLES and _is_socks(value):
                say(f"pip cannot use the SOCKS proxy in {name}, so the packages are fetched without it.")
                del own[name]
        config = run([*self.command, "config", "list"], own)
        if own.get("SSL_CERT_FILE") and ".cert=" not in config:  # where uv is told of an authority
            own["PIP_CERT"] = own["SSL_CERT_FILE"]
        self.ways = [own | mirror for mirror in mirrors.choices(root, config)]
        # The bot's proxy is the last resort: a filter that stops Discord seldom stops PyPI.
        proxies = [settings[name] for name in ("DISCORD_PROXY", *_PROXY_VARIABLES) if name in settings]
        self.only_socks = bool(proxies) and all(map(_is_socks, proxies))
        tried = [value for name, value in own.items() if name.upper() in _PROXY_VARIABLES]
        if proxy := next((url for url in proxies if not _is_socks(url) and url not in tried), None):
            self.ways += [way | {"http_proxy": proxy, "https_proxy": proxy} for way in self.ways]

    def install(self, *arguments: str) -> None:
        failures = []
        for way in self.ways:
            try:
                run([*self.command, "install", "--quiet", "--no-deps", *arguments], way)
            except Failed as failure:
                failures.append(self._looked_into(failure, way))
                if failures[-1].cause not in _ANOTHER_WAY_MAY_HELP:
                    raise failures[-1] from None
            else:
                self.ways.sort(key=lambda each: each is not way)  # the next part need not fail first
                return
        causes = [failure.cause for failure in failures]
        if self.only_socks and causes[0] is not Cause.MISSING:
            causes.append(Cause.SOCKS)
        raise Failed(failures[0].output, *causes)

    def _looked_into(self, failure: Failed, way: dict[str, str]) -> Failed:
        """pip says "no matching distribution" for many faults, and tells them apart only when verbose."""
        missing = re.search(r"No matching distribution found for (([\w.-]+)\S*)", failure.output)
        if not missing:
            return failure
        wanted, name = missing[1].rstrip(";"), missing[2]
        try:
            run([*self.command, "install", *_ONLY_LOOKING, wanted], way)
        except Failed as verbose:
            file = re.sub(r"[-_.]", "[-_.]", name) + "-" + re.escape(wanted.partition("==")[2]) + r"(-|\.tar)"
            if re.search(f"(?i)Skipping link.*{file}", verbose.output):
                return Failed(failure.output, Cause.NO_WHEEL)
            fetching = "\n".join(re.findall(r"Could not fetch URL http.*", verbose.output))
            if (cause := cause_of(fetching)) is not Cause.UNKNOWN:
                return Failed(failure.output + fetching, cause)
        return failure


def say(line: str) -> None:
    """On standard error, since a command's output may be a record that goes to a file."""
    print(line, file=sys.stderr, flush=True)


def _is_socks(url: str) -> bool:
    return url.lower().startswith("socks")
