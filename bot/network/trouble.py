"""Why Discord cannot be reached, in one line with its cure."""

import socket
import ssl
from collections.abc import Iterator
from typing import Literal, NamedTuple

import aiohttp
import aiohttp_socks
import discord

from bot.network.connector import ProxyFailed

# Whatever can stand between the bot and an answer.
UNREACHED = (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound)

_FILTERED = "Check the network; where Discord is filtered, set DISCORD_PROXY"
_NOT_YET_VALID, _EXPIRED, _WRONG_NAME = 9, 10, 62  # OpenSSL's codes
_PROXY_PASSWORD = 407


class Trouble(NamedTuple):
    part: Literal["network", "proxy", "certificates"]
    cause: str
    cure: str

    def __str__(self) -> str:
        return f"Cannot reach Discord ({self.cause}). {self.cure}."


def diagnose(error: BaseException) -> Trouble:
    causes = list(_chain(error))
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return _certificate(cause)
    for cause in causes:
        if isinstance(cause, ProxyFailed):
            return _proxy(cause)
        if isinstance(cause, discord.HTTPException | aiohttp.ClientResponseError):
            return _status(cause.status)
    return Trouble("network", _plainly(causes), _FILTERED)


def _certificate(error: ssl.SSLCertVerificationError) -> Trouble:
    code = getattr(error, "verify_code", None)
    if code in (_NOT_YET_VALID, _EXPIRED):
        cure = "Set this machine's date and time"
    elif code == _WRONG_NAME:
        cure = "Something else answers in Discord's place: sign in to the network, or set DISCORD_PROXY"
    else:
        cure = (
            "Install the system's root certificates (the package ca-certificates). If an antivirus or a filter "
            "opens your traffic, set SSL_CERT_FILE to its certificate, or get past it with DISCORD_PROXY"
        )
    why = getattr(error, "verify_message", None) or "it is not trusted"
    return Trouble("certificates", f"the certificate failed: {why.rstrip('.')}", cure)


def _proxy(error: ProxyFailed) -> Trouble:
    proxy, cause = error.proxy, error.__cause__
    setting = proxy.setting + ("" if proxy.setting == "DISCORD_PROXY" else " (DISCORD_PROXY overrides it)")
    if isinstance(cause, aiohttp_socks.ProxyConnectionError):
        return Trouble("proxy", f"nothing answers at the proxy {proxy}", f"Start it, or correct {setting}")
    if getattr(cause, "error_code", None) == _PROXY_PASSWORD or "authentication" in str(cause).lower():
        return Trouble(
            "proxy", f"the proxy {proxy} wants another user name or password", f"Correct {setting}"
        )
    return Trouble(
        "proxy",
        f"the proxy {proxy} did not get through: {_plainly(list(_chain(cause or error)))}",
        f"Check that it is online, and that {setting} has the right kind, http:// or socks5://",
    )


def _status(status: int) -> Trouble:
    if status >= 500:
        return Trouble("network", f"it answers with error {status}", "See https://discordstatus.com")
    if status == 429:
        cure = "That passes within a day; on a shared host, ask for another address or set DISCORD_PROXY"
        return Trouble("network", "it has blocked this address for too many requests", cure)
    return Trouble("network", f"it, or something on the way, answers with error {status}", _FILTERED)


def _plainly(causes: list[BaseException]) -> str:
    if any(isinstance(cause, socket.gaierror) for cause in causes):
        return "its name cannot be looked up"
    if any(isinstance(cause, TimeoutError) for cause in causes):
        return "no answer in time"
    if any(isinstance(cause, ConnectionRefusedError) for cause in causes):
        return "connection refused"
    return " ".join(str(causes[-1]).split())[:120] or type(causes[-1]).__name__


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__
