import ssl
import sys

import aiohttp
import pytest
import trustme
import truststore
from aiohttp import web
from yarl import URL

from bot.network import connector
from bot.network.connector import Connector
from bot.network.proxies import Proxy, proxy_for
from bot.network.trouble import diagnose
from bot.settings import BadSettings, Settings
from tests.loopback import proxies
from tests.loopback.server import Discord


@pytest.mark.parametrize(
    ("text", "address", "user", "password"),
    [
        ("127.0.0.1:8080", "http://127.0.0.1:8080", None, None),
        ("SOCKS5H://localhost/", "socks5://localhost:1080", None, None),
        ("socks://[::1]:9050", "socks5://[::1]:9050", None, None),
        ("https://me:p%40ss@proxy.test", "https://proxy.test:443", "me", "p@ss"),
        (
            "http://me@mail.test:a@b/c#d:e@proxy.test:3128",
            "http://proxy.test:3128",
            "me@mail.test",
            "a@b/c#d:e",
        ),
    ],
)
def test_a_proxy_is_read_as_people_write_it(text, address, user, password):
    proxy = Proxy.parse("DISCORD_PROXY", text)
    assert (str(proxy), proxy.user, proxy.password) == (address, user, password)


@pytest.mark.parametrize("text", ["vless://secret@host:443", "http://me:secret@", "me:secret", "host:99999"])
def test_a_bad_proxy_is_named_without_its_value(text):
    with pytest.raises(BadSettings, match="HTTPS_PROXY") as refused:
        Proxy.parse("HTTPS_PROXY", text)
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize(
    ("settings", "url", "chosen"),
    [
        ({"discord_proxy": "a", "https_proxy": "b", "no_proxy": "*"}, "https://discord.test", "a"),
        ({"discord_proxy": "a"}, "http://127.0.0.1:1", "a"),
        ({"discord_proxy": "off", "https_proxy": "b"}, "https://discord.test", None),
        ({"https_proxy": "b", "http_proxy": "c", "all_proxy": "d"}, "wss://discord.test", "b"),
        ({"https_proxy": "b", "http_proxy": "c", "all_proxy": "d"}, "ws://discord.test", "c"),
        ({"http_proxy": "c", "all_proxy": "d"}, "https://discord.test", "d"),
        ({"all_proxy": "d", "no_proxy": "x, .discord.test"}, "wss://gateway.discord.test", None),
        ({"all_proxy": "d"}, "http://127.0.0.2:1", None),
        ({"all_proxy": "d"}, "ws://[::1]:1", None),
        ({"all_proxy": "d"}, "http://localhost:1", None),
    ],
)
def test_our_setting_carries_everything_and_the_usual_ones_spare_loopback(settings, url, chosen):
    proxy = proxy_for(Settings(**settings), URL(url))
    assert (proxy and proxy.host) == chosen


async def status(url, **settings):
    async with (
        aiohttp.ClientSession(connector=Connector(Settings(**settings))) as session,
        session.get(url) as got,
    ):
        return got.status


@pytest.mark.parametrize(("kind", "other"), [("http", "socks5"), ("socks5", "http")])
async def test_each_failure_of_a_proxy_has_its_own_cure(kind, other):
    async def trouble(proxy, url):
        with pytest.raises(aiohttp.ClientError) as failed:
            await status(url, discord_proxy=proxy)
        line = str(diagnose(failed.value))
        assert "DISCORD_PROXY" in line
        assert "wrong-word" not in line
        return line

    async with Discord() as discord, proxies.Proxy(kind, "right") as proxy:
        url = f"{discord.url}/users/@me"
        assert await status(url, discord_proxy=proxy.url) == 401
        assert "password" in await trouble(proxy.url.replace("right", "wrong-word"), url)
        assert "password" in await trouble(f"{kind}://{proxy.address}", url)
        assert "right kind" in await trouble(f"{other}://{proxy.address}", url)
        assert "did not get through" in await trouble(proxy.url, "https://nowhere.test")
    assert "nothing answers" in await trouble(proxy.url, url)


async def test_a_python_with_no_roots_of_its_own_asks_the_system(monkeypatch, tmp_path):
    (authority := trustme.CA()).cert_pem.write_to_path(tmp_path / "root.pem")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        system = connector.trust.__wrapped__(str(tmp_path / "root.pem"))
    assert isinstance(system, truststore.SSLContext)
    monkeypatch.setattr(connector, "trust", lambda _: system)
    await (runner := web.AppRunner(web.Application())).setup()
    await (site := web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context)).start()
    try:
        assert await status(f"https://127.0.0.1:{site.port}") == 404
    finally:
        await runner.cleanup()


@pytest.mark.parametrize(("code", "cure"), [(9, "date and time"), (62, "sign in"), (20, "root certificates")])
def test_a_certificate_failure_names_its_cure(code, cure):
    error = ssl.SSLCertVerificationError()
    error.verify_code = code
    assert cure in diagnose(error).cure
