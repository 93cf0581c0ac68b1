"""Stops discord.py from retrying where that cures nothing, or would make a thread twice."""

import re
import time
from contextlib import suppress
from types import SimpleNamespace

import aiohttp
from discord.utils import snowflake_time

from bot.delivery.requests.failure import Code, Failed

EDITS_CAPPED_AFTER = 3600  # seconds of a message's age, after which Discord limits its edits
CLOUDFLARE = 40333  # the code with which it refuses in JSON

_MESSAGE = re.compile(r"/channels/\d+/messages/(\d+)$")


async def is_blocked(response: aiohttp.ClientResponse) -> bool:
    """Whether any other request would be refused too: by Cloudflare, by a filter, or by Discord's global limit."""
    if response.ok:
        return False
    if "json" not in response.content_type or "X-RateLimit-Global" in response.headers:
        return True
    if response.status == 429:
        return "Via" not in response.headers  # only Discord's own servers add that
    return await code_of(response) == CLOUDFLARE


async def code_of(response: aiohttp.ClientResponse) -> int:
    """Discord's code for a refusal, or 0."""
    with suppress(aiohttp.ContentTypeError, ValueError, TypeError, LookupError):
        return 0 if response.ok else int((await response.json())["code"])
    return 0


async def cut_short(
    _: aiohttp.ClientSession, __: SimpleNamespace, done: aiohttp.TraceRequestEndParams
) -> None:
    """A trace hook, which sees each answer before discord.py does and raises to prevent a retry."""
    if done.response.status >= 500 and _makes_thread(done):
        raise Failed(done.response.status, text="not repeated")
    if done.response.status == 403 and await is_blocked(done.response):
        done.response.raise_for_status()  # as a network failure, so that no channel or token takes the blame
    if done.response.status != 429:
        return
    try:
        said = await done.response.json()
    except (aiohttp.ContentTypeError, ValueError):
        return
    if said.get("code") in (Code.TOO_MANY_OLD_EDITS, Code.UPLOADS_LIMITED):
        raise Failed(429, said["code"], "not waited for")
    ordinary = said.get("global") or done.response.headers.get("X-RateLimit-Remaining") == "0"
    edited = _MESSAGE.search(done.url.path) if done.method == "PATCH" and not ordinary else None
    if edited and time.time() - snowflake_time(int(edited[1])).timestamp() > EDITS_CAPPED_AFTER:
        raise Failed(429, Code.TOO_MANY_OLD_EDITS, "presumed from the message's age")


async def cut_off(
    _: aiohttp.ClientSession, __: SimpleNamespace, lost: aiohttp.TraceRequestExceptionParams
) -> None:
    """A trace hook. On Windows and macOS, discord.py repeats a request whose connection was reset."""
    if isinstance(lost.exception, OSError) and _makes_thread(lost):
        raise Failed(0, text=type(lost.exception).__name__)


def _makes_thread(sent: aiohttp.TraceRequestEndParams | aiohttp.TraceRequestExceptionParams) -> bool:
    """Making a thread takes no nonce, and may have worked although it seemed to fail."""
    return sent.method == "POST" and sent.url.path.endswith("/threads")
