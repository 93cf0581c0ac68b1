"""Opens connections with psycopg, which is libpq, adding the bot's defaults and advice for each failure.

Import it only for a PostgreSQL URL, since a host on SQLite has no psycopg.
"""

import logging
import os
import re
import ssl
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import psycopg
from psycopg import pq
from psycopg.conninfo import make_conninfo

from bot.storage.errors import StorageError, Unreachable

log = logging.getLogger(__name__)

PARAMETERS = frozenset(option.keyword.decode() for option in pq.Conninfo.parse(b""))
_DEFAULTS = {
    "fallback_application_name": "hokm-bot",
    "connect_timeout": "5",
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",
}
# Debian; Fedora; openSUSE; macOS and Alpine.
_BUNDLES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
)
# libpq gives no SQLSTATE for a failure to connect, so permanent failures are recognised by their text.
_CURES = {
    r"certificate verify failed|does not match host name": (
        "its certificate was refused: give its authority's certificate as sslrootcert=FILE, "
        "and the host name that it was made for"
    ),
    r"channel binding": "channel_binding=require needs a server with TLS and a SCRAM password",
    r"does not support SSL": "sslmode or sslrootcert asks for TLS",
    r"certificate|private key|SSL error: (?!unexpected eof)": "check sslrootcert, sslcert, sslkey and sslpassword",
    r"authentication|password|pg_hba|does not exist|no such (user|database)|to log in|permission denied"
    r"|invalid (?!argument)|unrecognized|unsupported|not found|bad value|could not match|require": (
        "check the URL's user, password, database and parameters"
    ),
}
_ADDRESS = re.compile(r"^.*?connection to server .*? failed: (FATAL: +)?|^connection (is bad|failed): ")


class PostgresConnector:
    """Connects as psql would, but never leaves a certificate that the host has named unchecked."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self._parameters = asked = _DEFAULTS | _filled_in(given) | {"client_encoding": "UTF8"}
        mode, root = asked.get("sslmode"), asked.get("sslrootcert")
        if root == "system" and mode != "verify-full":
            raise StorageError("sslrootcert=system needs sslmode=verify-full")
        if mode == "verify-full" and not root:
            own = os.path.expanduser("~/.postgresql/root.crt")  # noqa: PTH111 (Path's raises for a user with no home)
            asked["sslrootcert"] = own if os.access(own, os.R_OK) else "system"
        elif root and mode == "prefer" and "sslmode" not in given:
            asked["sslmode"] = "verify-ca"
        elif root and mode in ("disable", "allow", "prefer"):
            log.warning("With sslmode=%s, sslrootcert is not checked; give sslmode=verify-full", mode)
            asked["sslrootcert"] = ""  # libpq would answer a mismatch by connecting without TLS
        self._authorities = _system_authorities() if asked.get("sslrootcert") == "system" else None

    async def connect(self) -> psycopg.AsyncConnection[Any]:
        """Opens a connection in autocommit mode. Raises `Unreachable` only if waiting may help."""
        asked = dict(self._parameters)
        for name in (
            ("sslrootcert", "sslcert", "sslkey", "sslcrl") if asked.get("sslmode") != "disable" else ()
        ):
            if (file := asked.get(name)) and file != "system" and not os.access(file, os.R_OK):
                raise StorageError(f"cannot read {file}, which {name} names")  # libpq would do without it
        with ExitStack() as cleanup:
            if self._authorities is not None:
                bundle = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), "system.pem")
                bundle.write_text(self._authorities, "ascii")  # noqa: ASYNC240
                asked["sslrootcert"] = str(bundle)
            try:
                return await psycopg.AsyncConnection.connect(make_conninfo(**asked), autocommit=True)
            except (psycopg.Error, UnicodeError) as error:  # the second, for an impossible host name
                raise _explained(error) from None


def _filled_in(given: Mapping[str, str]) -> dict[str, str]:
    """The URL's parameters, with what libpq adds from the PG variables and a service file."""
    # libpq fills them in only when it starts to connect. The invalid value stops it before it opens a socket.
    attempt = pq.PGconn.connect_start(make_conninfo(**{**given, "target_session_attrs": "?"}).encode())
    found = {option.keyword.decode(): option.val.decode() for option in attempt.info if option.val}
    attempt.finish()
    found.pop("target_session_attrs", None)
    return found | dict(given)


def _system_authorities() -> str:
    """The system's CA certificates as PEM. psycopg's wheel seeks them in a folder that no system has."""
    context = ssl.create_default_context()  # has SSL_CERT_FILE, and the store of Windows
    for bundle in _BUNDLES:
        with suppress(OSError):
            context.load_verify_locations(bundle)
    return "".join(map(ssl.DER_cert_to_PEM_cert, context.get_ca_certs(binary_form=True)))


def _explained(error: Exception) -> StorageError:
    """libpq's error has a line for each address tried. A permanent failure among them is reported first."""
    causes = [_ADDRESS.sub("", line) for line in str(error).splitlines()]
    for words, cure in _CURES.items():
        for cause in causes:
            if re.search(words, re.sub(r"\".*?\"|'.*?'", "", cause), re.IGNORECASE):
                return StorageError(f"{cause}; {cure}")
    return Unreachable(f"cannot reach the server ({causes[0]}); check that it runs, and the network")
