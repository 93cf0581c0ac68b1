"""Passes a press made in a DM, which only shard 0 hears, to the process that owns its table."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from bot.cogs.context import Context
from bot.cogs.request import Request
from bot.runtime.tasks import Tasks
from bot.storage import tables
from bot.storage.database import StorageError
from bot.storage.ownership import Ownership, Shards
from bot.table.model import Person
from bot.ui.kit import ids
from bot.ui.pages import refusals

PATIENCE = 3


class Relay:
    def __init__(
        self,
        ownership: Ownership,
        shards: Shards,
        tasks: Tasks,
        handle: Callable[[Request], Coroutine[Any, Any, None]],
    ) -> None:
        self._ownership, self._shards, self._tasks, self._handle = ownership, shards, tasks, handle
        self._heard: dict[int, asyncio.Event] = {}

    async def listen(self) -> None:
        await self._ownership.listen(self._hear)

    async def passed_on(self, context: Context) -> bool:
        """False if the press is this process's own to answer."""
        request, pressed = context.request, ids.parse(context.request.custom_id)
        if request.guild or not pressed or not self._shards.ids or pressed.table in context.host.live:
            return False
        guild = await context.host.database.read(tables.guild_of, pressed.table)
        if guild is None or self._shards.own(guild):
            return False
        await context.reply.defer()
        self._heard[request.id] = heard = asyncio.Event()
        try:
            await self._ownership.tell(self._shards.of(guild), json.dumps({"press": asdict(request)}))
            await asyncio.wait_for(heard.wait(), PATIENCE)
        except TimeoutError:
            await context.say(context.t(refusals.NO_ANSWER))
        finally:
            del self._heard[request.id]
        return True

    def _hear(self, text: str) -> None:
        note = json.loads(text)
        if fields := note.get("press"):
            request = Request(
                **fields
                | {"person": Person(**fields["person"]), "values": tuple(fields["values"]), "missing": ()}
            )
            self._tasks.spawn(self._confirm(request))
            self._tasks.spawn(self._handle(request))
        elif heard := self._heard.get(note["heard"]):
            heard.set()

    async def _confirm(self, request: Request) -> None:
        with suppress(StorageError):  # shard 0 then says "try again", and the step keeps a move from doubling
            await self._ownership.tell(0, json.dumps({"heard": request.id}))
