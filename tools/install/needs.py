"""Which parts of the lock a command needs, given the settings."""

import codecs
import os
import re
from pathlib import Path

from bot.runtime import memory
from tools.install.lock import CORE, OPTIONAL

_QUOTES = "\"'“”‘’`"
_BLANKS = " \t\r\n\u00a0\u200b\u200e\u200f\ufeff"
_MOST_BYTES = 100_000
_SETTING = re.compile(r"""(?:export\s+)?'?(\w+)\W*?=\s*(?:"([^"]*)"|'([^']*)'|(.*?))(?:\s+#.*)?""")
_POSTGRES = re.compile(r"(?i)\W*postgres[\w+]*://")
_NO = ("0", "f", "false", "n", "no", "off")


def read_settings(dotenv: Path = Path(".env")) -> dict[str, str]:
    """What `bot.settings` will read once its libraries are installed. Complaining is left to it."""
    try:
        with dotenv.open("rb") as file:
            data = file.read(_MOST_BYTES)
    except OSError:
        data = b""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    lines = data.decode("utf-16" if wide else "utf-8-sig", errors="replace").splitlines()
    lines += [f"{name}={value}" for name, value in sorted(os.environ.items())]
    found = [match for line in lines if (match := _SETTING.fullmatch(line.strip(_BLANKS)))]
    values = [
        (match[1].upper(), (match[2] or match[3] or match[4] or "").strip(_QUOTES + _BLANKS))
        for match in found
    ]
    return {name: value for name, value in values if value and not value.startswith("#")}


def needs(arguments: list[str], settings: dict[str, str]) -> list[str]:
    command = arguments[0]
    if command == "test":
        return [CORE, "postgres", "dev", *OPTIONAL]
    wanted = [CORE]
    if command.startswith("-") or {"-h", "--help"} & set(arguments):
        return wanted
    urls = [settings.get("DATABASE_URL", ""), *arguments]
    if command not in ("demo", "hint", "replay") and any(map(_POSTGRES.match, urls)):
        wanted.append("postgres")
    if command == "run":
        wanted += ["orjson", "uvloop"]
    if _searches(arguments, settings) and (memory.limit() or memory.SEARCH_NEEDS) >= memory.SEARCH_NEEDS:
        wanted.append("numba")
    return wanted


def _searches(arguments: list[str], settings: dict[str, str]) -> bool:
    if arguments[0] == "hint":
        return not any(word.rpartition("=")[2] in ("easy", "normal") for word in arguments)
    # `doctor` has to find what `run` would.
    return arguments[0] in ("run", "demo", "doctor") and settings.get("HOKM_SEARCH", "").lower() not in _NO
