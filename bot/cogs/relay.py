"""Passes a press made in a DM, which only shard 0 hears, to the process that owns its table."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from bot.cogs.context import Context
from bot.cogs.request import Request
from bot.runtime.tasks import Tasks
from bot.storage.errors import StorageError
from bot.storage.ownership import Ownership, Shards
from bot.ui.kit import ids
from bot.ui.pages import refusals

PATIENCE = 3


class Note(BaseModel):
    """What one process tells another: a press to answer, or that it has heard one."""

    press: Request | None = None
    heard: int | None = None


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
        if request.place.server or not pressed or not self._shards.ids:
            return False
        place = await context.host.place_of(pressed.table)
        if place is None or self._shards.own(place.server):
            return False
        await context.reply.defer()
        self._heard[request.id] = heard = asyncio.Event()
        try:
            await self._ownership.tell(self._shards.of(place.server), Note(press=request).model_dump_json())
            await asyncio.wait_for(heard.wait(), PATIENCE)
        except TimeoutError:
            await context.say(context.t(refusals.NO_ANSWER))
        finally:
            del self._heard[request.id]
        return True

    def _hear(self, text: str) -> None:
        note = Note.model_validate_json(text)
        if note.press:
            self._tasks.spawn(self._confirm(note.press))
            self._tasks.spawn(self._handle(note.press))
        elif note.heard in self._heard:
            self._heard[note.heard].set()

    async def _confirm(self, request: Request) -> None:
        with suppress(StorageError):  # shard 0 then says "try again", and the step keeps a move from doubling
            await self._ownership.tell(0, Note(heard=request.id).model_dump_json())
