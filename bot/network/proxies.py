"""Which proxy, if any, carries a connection."""

import ipaddress
import re
from dataclasses import dataclass, field
from urllib.parse import unquote
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from yarl import URL

from bot.settings import BadSettings, Settings

# By hand, since people paste a password as it is, and a URL parser would end it at its first / or #.
_FORM = re.compile(
    r"(?:(?P<scheme>[a-z][a-z0-9]*)://)?(?:(?P<user>[^:]*?)(?::(?P<password>.*))?@)?"
    r"(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?/?",
    re.IGNORECASE,
)
_ALIASES = {"socks": "socks5", "socks5h": "socks5", "socks4a": "socks4"}
_PORTS = {"http": 80, "https": 443, "socks5": 1080, "socks4": 1080}
_DIRECT = ("off", "none")


@dataclass(frozen=True)
class Proxy:
    """A proxy's address and login. As text it omits the login."""

    setting: str  # where it came from
    scheme: str
    host: str
    port: int
    user: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"{self.scheme}://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"

    @staticmethod
    def parse(setting: str, text: str) -> "Proxy":
        found = _FORM.fullmatch(text)
        scheme = (found and found["scheme"] or "http").lower()  # noqa: RUF021
        scheme = _ALIASES.get(scheme, scheme)
        if not found or scheme not in _PORTS or not 0 < int(found["port"] or 1) < 1 << 16:
            raise BadSettings(
                f"{setting}: a proxy looks like socks5://127.0.0.1:1080 or http://user:password@host:8080. "
                "For a VPN app, give the local SOCKS or HTTP port that it opens."
            )
        user, password = (
            unquote(found[part] or "") if found["user"] else None for part in ("user", "password")
        )
        port = int(found["port"] or _PORTS[scheme])
        return Proxy(setting, scheme, found["host"].strip("[]"), port, user, password)


def proxy_for(settings: Settings, url: URL) -> Proxy | None:
    """`DISCORD_PROXY` carries everything. Without it the usual variables apply, as they do for curl."""
    if chosen := settings.discord_proxy:
        return None if chosen.lower() in _DIRECT else Proxy.parse("DISCORD_PROXY", chosen)
    host = url.host or ""
    if _is_loopback(host) or proxy_bypass_environment(f"{host}:{url.port}", {"no": settings.no_proxy}):
        return None
    for name in ("https_proxy" if url.scheme in ("https", "wss") else "http_proxy", "all_proxy"):
        if usual := getattr(settings, name):
            return Proxy.parse(name.upper(), usual)
    return None


def passwords(settings: Settings) -> list[str]:
    given = (settings.discord_proxy, settings.https_proxy, settings.http_proxy, settings.all_proxy)
    typed = [found["password"] for text in given if (found := _FORM.fullmatch(text)) and found["password"]]
    return [*typed, *map(unquote, typed)]


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return f".{host}".endswith(".localhost")
