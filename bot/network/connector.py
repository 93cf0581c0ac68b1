"""Opens every connection to Discord: through the proxy if there is one, trusting what the system trusts."""

import asyncio
import logging
import ssl
import sys
from collections.abc import Awaitable
from functools import cache
from typing import Any

import aiohttp
import aiohttp_socks
import truststore
from aiohttp.connector import Connection

from bot.network.proxies import Proxy, proxy_for
from bot.settings import Settings

log = logging.getLogger(__name__)

CONNECT_SECONDS = 15  # through a proxy, to tell a silent proxy from a silent Discord


class ProxyFailed(aiohttp.ClientConnectionError):
    """Wraps an error of aiohttp-socks, which would crash discord.py, in a kind that discord.py retries."""

    def __init__(self, proxy: Proxy) -> None:
        super().__init__(f"no connection through {proxy}")
        self.proxy = proxy


class Connector(aiohttp.TCPConnector):
    """Chooses a proxy or none for each address, since the API may be on loopback while the gateway is not."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(limit=0, ssl=trust(settings.ssl_cert_file))
        self._settings = settings
        self._tunnels: dict[Proxy, aiohttp.TCPConnector] = {}

    async def connect(self, req: aiohttp.ClientRequest, traces: Any, timeout: Any) -> Connection:  # noqa: ASYNC109
        proxy = proxy_for(self._settings, req.url)
        if proxy is None:
            return await super().connect(req, traces, timeout)
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                return await self._tunnel(proxy).connect(req, traces, timeout)
        except Exception as error:
            raise ProxyFailed(proxy) from error

    def close(self, **how: Any) -> Any:
        closing: list[Awaitable[None]] = [tunnel.close(**how) for tunnel in self._tunnels.values()]
        return asyncio.gather(super().close(**how), *closing)

    def _tunnel(self, proxy: Proxy) -> aiohttp.TCPConnector:
        if proxy not in self._tunnels:
            self._tunnels[proxy] = aiohttp_socks.ProxyConnector(
                proxy.host,
                proxy.port,
                aiohttp_socks.ProxyType[proxy.scheme.upper().replace("HTTPS", "HTTP")],
                proxy.user,
                proxy.password,
                rdns=True,  # a filter's name servers lie about Discord
                proxy_ssl=trust(self._settings.ssl_cert_file) if proxy.scheme == "https" else None,
                limit=0,
                ssl=trust(self._settings.ssl_cert_file),
            )
        return self._tunnels[proxy]


@cache
def trust(also: str | None) -> ssl.SSLContext:
    """The system's root certificates, and those in the file `also`."""
    if sys.platform == "linux" and ssl.get_default_verify_paths().cafile:
        context = ssl.create_default_context()  # truststore would read the same file anew for each connection
    else:
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if also:
        try:
            context.load_verify_locations(also)
        except OSError as error:  # another program may have left the variable naming a deleted file
            log.warning("SSL_CERT_FILE is ignored, as it is no file of PEM certificates (%s)", error.strerror)
    return context
