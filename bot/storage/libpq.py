"""Turns psql's connection parameters into asyncpg's. What protects a connection is honoured or refused."""

import configparser
import logging
import os
import re
import socket
import ssl
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import truststore

from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_VERSIONS = {"ssl_min_protocol_version": "minimum_version", "ssl_max_protocol_version": "maximum_version"}
_UNVERIFIED = ("disable", "allow", "prefer")
_ASYNCPG_READS = (
    *("user", "password", "passfile", "dbname", "target_session_attrs", "krbsrvname", "gsslib"),
    *("sslmode", "sslpassword", "sslnegotiation", *_FILES, *_VERSIONS),
)
# For each of these, the only values that can be honoured.
_ONLY = {
    "sslmode": (*_UNVERIFIED, "require", "verify-ca", "verify-full"),
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "sslsni": ("1",),
    "replication": ("0", "false", "off", "no"),
    "min_protocol_version": ("3.0",),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
}
_TCP = {
    "keepalives_idle": ("TCP_KEEPIDLE", 30),
    "keepalives_interval": ("TCP_KEEPINTVL", 10),
    "keepalives_count": ("TCP_KEEPCNT", 3),
    "tcp_user_timeout": ("TCP_USER_TIMEOUT", 60_000),
}
_NUMBERS = ("connect_timeout", "command_timeout", "prepared_statement_cache_size", "keepalives", *_TCP)
_OF_NO_EFFECT = (
    *("client_encoding", "sslcompression", "load_balance_hosts", "gssdelegation", "max_protocol_version"),
    "timeout",
)
_OTHER_NAMES = {"ssl": "sslmode", "database": "dbname", "fallback_application_name": "application_name"}
PARAMETERS = frozenset(
    (
        *("host", "hostaddr", "port", "service", "servicefile", "options", "application_name"),
        *("requiressl", "direct_tls", *_ASYNCPG_READS, *_ONLY, *_NUMBERS, *_OF_NO_EFFECT, *_OTHER_NAMES),
    )
)
_VARIABLES = {
    **{name: "PG" + name.upper().replace("_", "") for name in (*_ASYNCPG_READS, *_ONLY)},
    **{name: "PG" + name.upper() for name in ("host", "hostaddr", "port", "options", "connect_timeout")},
    "dbname": "PGDATABASE",
    "application_name": "PGAPPNAME",
    "requiressl": "PGREQUIRESSL",
}


class Route:
    """How to connect. As in psql, the URL comes first, then its service file, then the PG variables."""

    def __init__(self, url: Mapping[str, str]) -> None:
        variables = {name: value for name, key in _VARIABLES.items() if (value := os.environ.get(key))}
        self._asked = asked = _renamed(variables) | _renamed(_service(url)) | _renamed(url)
        for name, values in _ONLY.items():
            if name in asked and asked[name] not in values:
                cure = f"give {' or '.join(values)}" if values else "use sslmode=verify-full in its place"
                raise StorageError(f"This {name} cannot be honoured; {cure}")
        for name in _NUMBERS:
            if not re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?", asked.get(name, "0")):
                raise StorageError(f"{name} must be a number")
        self.addresses = self._addresses()
        self._settle_tls()

    @property
    def binds(self) -> bool:
        return self._asked.get("channel_binding") == "require"

    def number(self, name: str, default: float) -> float:
        return float(self._asked.get(name, default))

    def arguments(self) -> dict[str, Any]:
        """For `asyncpg.connect`, but for the host and the port."""
        asked = self._asked
        passed = {name: asked[name] for name in _ASYNCPG_READS if name in asked}
        for name in _FILES if asked.get("sslmode") != "disable" else ():
            if passed.get(name, "system") != "system" and not os.access(passed[name], os.R_OK):
                raise StorageError(f"cannot read {passed[name]}, which {name} names")
        settings = {"lock_timeout": "5s", "application_name": asked.get("application_name", "hokm-bot")}
        timeout = self.number("connect_timeout", 5)
        return {
            "dsn": f"postgresql://?{urlencode(passed)}",
            "ssl": self._system_trust() if asked.get("sslrootcert") == "system" else None,
            "timeout": timeout if timeout > 0 else None,
            "command_timeout": self.number("command_timeout", 0) or None,
            "server_settings": settings | ({"options": asked["options"]} if "options" in asked else {}),
        }

    def keep_alive(self, line: socket.socket) -> None:
        if line.family in (socket.AF_INET, socket.AF_INET6) and self.number("keepalives", 1):
            line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            for name, (option, default) in _TCP.items():
                if hasattr(socket, option) and (value := int(self.number(name, default))) > 0:
                    line.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)

    def _addresses(self) -> list[tuple[str | None, int]]:
        hosts = self._asked.get("hostaddr", self._asked.get("host", "")).split(",")
        ports = [port or "5432" for port in self._asked.get("port", "").split(",")]
        ports *= len(hosts) if len(ports) == 1 else 1
        if len(ports) != len(hosts) or not all(port.isdecimal() and 0 < int(port) < 2**16 for port in ports):
            raise StorageError("Give one port, or one for each host, from 1 to 65535")
        return [(host or None, int(port)) for host, port in zip(hosts, ports, strict=True)]

    def _settle_tls(self) -> None:
        asked, mode = self._asked, self._asked.get("sslmode")
        if self.binds:
            if mode == "disable" or any((host or "/").startswith("/") for host, _ in self.addresses):
                raise StorageError("channel_binding=require needs TLS, so a host name and no sslmode=disable")
            # asyncpg cannot bind. What binding prevents, a server in the middle, this prevents too.
            asked["sslmode"] = "verify-full"
            log.info("For channel_binding=require, the server's certificate and host name are verified")
        if asked.get("sslmode") == "verify-full":
            own = _at_home(".postgresql/root.crt")
            asked.setdefault("sslrootcert", own if os.access(own, os.R_OK) else "system")
        elif asked.get("sslrootcert") == "system":
            if asked.setdefault("sslmode", "verify-full") != "verify-full":
                raise StorageError("sslrootcert=system needs sslmode=verify-full")
        elif "sslrootcert" in asked and asked.setdefault("sslmode", "verify-ca") in _UNVERIFIED:
            log.warning("With sslmode=%s, sslrootcert is not checked; give sslmode=verify-full", mode)
        if "sslcrl" in asked and asked.get("sslrootcert", "system") == "system":
            raise StorageError("sslcrl cannot be honoured without a file in sslrootcert")
        if asked.get("sslmode") == "verify-full" and {"host", "hostaddr"} <= asked.keys():
            raise StorageError("hostaddr cannot be honoured while the host name is verified; remove it")

    def _system_trust(self) -> ssl.SSLContext:
        asked, context = self._asked, truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.set_alpn_protocols(["postgresql"])
        if "sslcert" in asked:
            context.load_cert_chain(asked["sslcert"], asked.get("sslkey"), asked.get("sslpassword", ""))
        for name, attribute in _VERSIONS.items():
            if name in asked:
                if not (version := ssl.TLSVersion.__members__.get(asked[name].replace(".", "_"))):
                    raise StorageError(f"{name} must be TLSv1.2 or TLSv1.3")
                setattr(context, attribute, version)
        return context


def _renamed(given: Mapping[str, str]) -> dict[str, str]:
    """Under today's names, which win over older ones."""
    older = {_OTHER_NAMES[name]: value for name, value in given.items() if name in _OTHER_NAMES}
    if older.get("sslmode") == "true" or given.get("requiressl") == "1":
        older["sslmode"] = "require"
    if "direct_tls" in given:
        older["sslnegotiation"] = "direct"
    named = older | dict(given)
    if "sslmode" in named:
        named["sslmode"] = named["sslmode"].replace("_", "-")  # asyncpg's own spelling
    return named


def _service(url: Mapping[str, str]) -> dict[str, str]:
    if not (name := url.get("service") or os.environ.get("PGSERVICE")):
        return {}
    file = url.get("servicefile") or os.environ.get("PGSERVICEFILE") or _at_home(".pg_service.conf")
    services = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        services.read_string(Path(file).read_text("utf-8"))
        return dict(services[name])
    except (OSError, ValueError, KeyError, configparser.Error):
        raise StorageError(f"Cannot read the service {name} from {file}") from None


def _at_home(name: str) -> str:
    return os.path.expanduser(f"~/{name}")  # noqa: PTH111 (Path's raises for a user with no home)
