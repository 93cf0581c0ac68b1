"""Serves the demo's page beside the simulated Discord's routes, and refuses requests from other sites."""

import re
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.demo.club import Club
from bot.demo.simulation.commands import LOCALES
from bot.demo.tab import Tab

PAGE = Path(__file__).with_name("page")
# Not left to `mimetypes`, which on Windows may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")  # any port, as a tunnel may change it


def add_to(club: Club) -> None:
    files = {path.name: path.read_bytes() for path in PAGE.iterdir() if path.suffix in _TYPES}

    async def file(request: web.Request) -> web.Response:
        if (name := request.match_info.get("file", "index.html")) not in files:
            raise web.HTTPNotFound
        kind = _TYPES[Path(name).suffix]
        return web.Response(body=files[name], content_type=kind, charset="utf-8", headers=_HEADERS)

    async def emoji(request: web.Request) -> web.Response:
        if (image := club.discord.api.emoji_images.get(request.match_info["id"])) is None:
            raise web.HTTPNotFound
        return web.Response(body=image, content_type="image/png", headers={"Cache-Control": "max-age=86400"})

    async def socket(request: web.Request) -> web.WebSocketResponse:
        await (opened := web.WebSocketResponse(compress=False, max_msg_size=1 << 16)).prepare(request)
        person = club.people[request.match_info.get("who", club.guest.address)]
        spoken = request.headers.get("Accept-Language", "").replace(",", "-").partition("-")[0]
        # The browser stands for their Discord app.
        person.user.locale = spoken if spoken in LOCALES else "en-US"
        await Tab(club, person, opened).serve()
        return opened

    who = "{who:" + "|".join(club.people) + "}"
    club.discord.app.middlewares.append(_guard)
    club.discord.app.add_routes(
        [
            *(web.get(path, file) for path in ("/", f"/{who}", "/page/{file}")),
            *(web.get(path, socket) for path in ("/socket/", f"/socket/{who}")),
            web.get("/emojis/{id}.png", emoji),
        ]
    )


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuses other sites, which can make a browser call loopback by this address or a name of their own."""
    host = request.headers.get("Host", "")
    if not _LOOPBACK.fullmatch(host) or request.headers.get("Origin") not in (None, f"http://{host}"):
        raise web.HTTPForbidden(text="The demo answers only its own page, at 127.0.0.1 or localhost.\n")
    return await handler(request)
