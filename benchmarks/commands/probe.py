"""`hokm-bot run`, which also notes in a file the routes that it takes, and how long a table would have waited."""

import asyncio
import gc
import json
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from sqlalchemy import Connection

from bot import cli
from bot.cli import serve
from bot.client import HokmBot
from bot.routing.context import Context
from bot.routing.routes import ROUTES, Handler, Scope
from bot.runtime.tasks import Tasks
from bot.storage.people import privacy
from bot.table import clocks
from bot.table.lobby import seating

NOTES = "probe.jsonl"
PERIOD = 0.02
ERASE = "call settings.forgetting.unload"  # after this route, work is left for the background
WAIT = 2  # seconds, in place of the minutes after which some buttons appear
IDLE = 0.15  # of a core: an idle bot uses less, with its probe


def route_name(scope: Scope, name: str) -> str:
    return f"{scope.name.lower()} {name.removeprefix('bot.cogs.')}"


def main(notes: TextIO) -> int:
    watching, answered, flush = Tasks(), Context.answered, privacy.flush
    began, pauses = [0.0], []

    def note(kind: str, value: object) -> None:
        notes.write(json.dumps([kind, value, time.monotonic()]) + "\n")

    async def watch(kind: str, wait: Callable[[], Awaitable[object]]) -> None:
        """Notes how much later than planned `wait` returns."""
        while True:
            due = time.monotonic() + PERIOD
            await asyncio.sleep(PERIOD)
            await wait()
            note(kind, time.monotonic() - due)
            while pauses:
                note("gc", pauses.pop())

    class Probed(HokmBot):
        async def on_ready(self) -> None:
            await super().on_ready()
            watching.spawn(watch("loop", partial(asyncio.sleep, 0)))
            watching.spawn(watch("writer", partial(self.database.write, lambda _: None)))

    async def noted(name: str, handler: Handler, /, *arguments: Any, **named: Any) -> None:
        note("route", name)
        await handler(*arguments, **named)

    @asynccontextmanager
    async def to_the_end(context: Context) -> AsyncIterator[None]:
        async with answered(context):
            yield
        note("handled", context.request.id)

    def collecting(phase: str, _: object) -> None:
        """It may interrupt any thread, even in `note`, so `watch` writes the note."""
        if phase == "start":
            began[0] = time.monotonic()
        elif (took := time.monotonic() - began[0]) > PERIOD:
            pauses.append(took)

    def flushed(connection: Connection) -> None:
        flush(connection)
        note("erased", None)

    for key, route in ROUTES.items():
        ROUTES[key] = replace(route, handler=partial(noted, route_name(*key), route.handler))
    Context.answered, privacy.flush, serve.HokmBot = to_the_end, flushed, Probed
    clocks.STALL = seating.COMPUTERS_AFTER = WAIT
    gc.callbacks.append(collecting)
    return cli.main(["run"])


if __name__ == "__main__":
    with Path(NOTES).open("a", buffering=1) as file:
        sys.exit(main(file))
