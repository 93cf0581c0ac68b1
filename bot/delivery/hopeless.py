"""Stops discord.py from waiting out a 429 that waiting does not cure."""

import re
import time
from types import SimpleNamespace

import aiohttp
from discord.utils import snowflake_time

from bot.delivery.api import Code, Failed

EDITS_CAPPED_AFTER = 3600

_MESSAGE = re.compile(r"/channels/\d+/messages/(\d+)$")


async def cut_short(
    _: aiohttp.ClientSession, __: SimpleNamespace, done: aiohttp.TraceRequestEndParams
) -> None:
    """For a session's trace, which sees each answer before discord.py does."""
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
