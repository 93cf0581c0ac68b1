"""Passes a press made in a DM, which only shard 0 hears, to the process that owns its table."""

import asyncio
import json
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from bot.cogs.call import Call
from bot.cogs.visit import Visit
from bot.hosting.table import Person
from bot.storage import tables
from bot.storage.database import StorageError
from bot.storage.ownership import Ownership, Shards
from bot.tasks import Tasks
from bot.ui import ids, refusals

PATIENCE = 3


class Relay:
    def __init__(
        self,
        ownership: Ownership,
        shards: Shards,
        tasks: Tasks,
        handle: Callable[[Call], Coroutine[Any, Any, None]],
    ) -> None:
        self._ownership, self._shards, self._tasks, self._handle = ownership, shards, tasks, handle
        self._heard: dict[int, asyncio.Event] = {}

    async def listen(self) -> None:
        await self._ownership.listen(self._hear)

    async def passed_on(self, visit: Visit) -> bool:
        """False if the press is this process's own to answer."""
        call, pressed = visit.call, ids.parse(visit.call.custom_id)
        if call.guild or not pressed or not self._shards.ids or pressed.table in visit.host.live:
            return False
        guild = await visit.host.database.read(tables.guild_of, pressed.table)
        if guild is None or self._shards.own(guild):
            return False
        await visit.reply.defer()
        self._heard[call.id] = heard = asyncio.Event()
        try:
            await self._ownership.tell(self._shards.of(guild), json.dumps({"press": asdict(call)}))
            await asyncio.wait_for(heard.wait(), PATIENCE)
        except TimeoutError:
            await visit.say(visit.t(refusals.NO_ANSWER))
        finally:
            del self._heard[call.id]
        return True

    def _hear(self, text: str) -> None:
        note = json.loads(text)
        if fields := note.get("press"):
            call = Call(
                **fields
                | {"person": Person(**fields["person"]), "values": tuple(fields["values"]), "missing": ()}
            )
            self._tasks.spawn(self._confirm(call))
            self._tasks.spawn(self._handle(call))
        elif heard := self._heard.get(note["heard"]):
            heard.set()

    async def _confirm(self, call: Call) -> None:
        with suppress(StorageError):  # shard 0 then says "try again", and the step keeps a move from doubling
            await self._ownership.tell(0, json.dumps({"heard": call.id}))
