"""Reads database URLs. No error quotes one, as a mistyped URL can have its password anywhere."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, unquote_plus

from bot.storage.errors import StorageError

_FORMS = "A database URL looks like sqlite:///hokm.db or postgresql://user:password@host/hokm"
_ENCODE = "in a name or a password, write @ as %40, / as %2F, ? as %3F and & as %26"
_NO_DRIVER = (
    'PostgreSQL needs psycopg and libpq: pip install "psycopg[binary]", '
    "or on a 32-bit system, pip install psycopg and sudo apt install libpq5"
)
_URL = re.compile(r"(sqlite|postgres|postgresql)(\+\w+)?://(.*)", re.DOTALL)
_ACCOUNT = re.compile(r"(?:([^:/]*)(?::(.*))?@)?([^/]*)/?(.*)", re.DOTALL)
_HOST = re.compile(r"(?:\[([^\]]+)\]|([^:\[\]]*))(?::([0-9]{0,5}))?")


@dataclass(frozen=True)
class Server:
    """A PostgreSQL URL as libpq's parameters, in which `host` and `port` are lists with commas."""

    parameters: dict[str, str] = field(repr=False)
    shown: str


def parse(url: str) -> Path | Server:
    if not (found := _URL.fullmatch(url)):
        raise StorageError(_FORMS)
    kind, driver, rest = found.groups()
    return _file(rest) if kind == "sqlite" else _server(rest, plus_is_space=bool(driver))


def of_file(path: Path) -> str:
    """The URL of a SQLite file, whatever is in its name."""
    if os.path.isfile(unquote(str(path).partition("?")[0])):  # noqa: PTH113
        return f"sqlite:///{path}"  # an earlier release read the path as a URL, and its data is there
    return "sqlite:///" + str(path).replace("%", "%25").replace("?", "%3F")


def secrets_in(url: str) -> list[str]:
    """The URL's passwords, as written and decoded, longest first. The URL need not be valid."""
    if url.startswith("sqlite"):
        return []
    heads = [url[: query.start()] for query in re.finditer(r"\?\w+=|\Z", url)]  # wherever a query may begin
    written = [one for head in heads for one in re.findall(r"(?s)^(?:[^:/]*://)?[^:]*:(?!//)(.*)@", head)]
    written += re.findall(r"(?i)password=([^&]*)", url)
    forms = {read(secret) for secret in written if secret for read in (str, unquote, unquote_plus)}
    return sorted(forms, key=len, reverse=True)


def _file(rest: str) -> Path:
    name, _, query = rest[1:].partition("?")
    if not rest.startswith("/") or name in ("", ":memory:"):
        raise StorageError("A SQLite URL must name a file, as in sqlite:///hokm.db")
    try:
        path, literal = (Path(text).expanduser().resolve() for text in (unquote(name), rest[1:]))
    except RuntimeError:
        raise StorageError("The SQLite URL has a ~user who does not exist, or a link to itself") from None
    except (OSError, ValueError):
        raise StorageError("The SQLite URL is not a path that this system allows") from None
    has_options = not query or re.match(r"\w+=[^/\\]*\Z", query)
    if os.path.isfile(path) or (has_options and not os.path.isfile(literal)):  # noqa: PTH113
        return path
    return literal


def _server(rest: str, *, plus_is_space: bool) -> Server:
    """Parses a PostgreSQL URL. Unlike libpq, it takes a password as people paste it, and never quotes one."""
    try:
        from bot.storage.backends.connecting import PARAMETERS
    except ImportError:
        raise StorageError(_NO_DRIVER) from None
    if re.search(r"[\x00\ud800-\udfff]", unquote(rest)):  # libpq would drop all that follows a NUL
        raise StorageError("The URL has a character that PostgreSQL cannot take; write % as %25")
    known = PARAMETERS | {"ssl"}
    query_start = rf"\?(?=(?:[^?]*&)?(?:{'|'.join(known)})=)|\?(?=[^@]*\Z)"
    head, query = [*re.split(query_start, rest, maxsplit=1), ""][:2]
    account = _ACCOUNT.fullmatch(head)
    assert account is not None
    user, password, hosts, name = account.groups("")
    # Either reading is possible, and the wrong one would show a password, or look it up as a host.
    if re.search(r"(?i)\?|password=", user + hosts + name) or (
        not name and re.search(r"@.*/|/.*\?", password)
    ):
        raise StorageError(f"It is not clear where the URL's password ends: {_ENCODE}")
    asked = _query(query, known, plus_is_space)
    if mode := asked.pop("ssl", None):  # as SQLAlchemy and JDBC spell it
        asked.setdefault("sslmode", "require" if mode == "true" else mode)
    parameters = {"user": unquote(user), "password": unquote(password), "dbname": unquote(name)}
    parameters |= _hosts(unquote(hosts)) | _hosts(asked.pop("host", "")) | asked
    shown = f"postgresql://{user}{':***' * bool(password)}{'@' * bool(user)}{hosts}/{name}"
    return Server({key: value for key, value in parameters.items() if value}, shown)


def _hosts(listed: str) -> dict[str, str]:
    hosts, ports = [], []
    for one in listed.split(","):
        if found := _HOST.fullmatch(one):
            host, port = found[1] or found[2], found[3] or ""
        elif re.fullmatch(r"/.*|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*", one):  # a folder, or bare IPv6
            host, port = one, ""
        else:
            raise StorageError(f"The URL's host or port cannot be read: {_ENCODE}")
        hosts.append(host)
        ports.append(port)
    return {key: ",".join(values) for key, values in (("host", hosts), ("port", ports)) if any(values)}


def _query(query: str, known: frozenset[str], plus_is_space: bool) -> dict[str, str]:
    asked: dict[str, str] = {}
    for pair in filter(None, query.split("&")):
        key, equals, value = pair.partition("=")
        key = unquote(key)
        if not equals or key not in known:
            safe = equals and key.isidentifier() and not asked.keys() & {"password", "sslpassword"}
            raise StorageError(
                f"The URL has {key}, which PostgreSQL does not know; remove it"
                if safe
                else f"The URL has a parameter that PostgreSQL does not know: {_ENCODE}"
            )
        value = unquote_plus(value) if plus_is_space or key == "options" else unquote(value)
        asked[key] = f"{asked[key]},{value}" if key == "host" and key in asked else value
    return asked
