"""Passes a command or a press to the process that it belongs to, whichever one heard it, or to them all."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from pydantic import BaseModel

from bot.delivery.sync.reply import Answer
from bot.routing.context import Context
from bot.routing.request import Request
from bot.runtime.tasks import Tasks
from bot.storage.errors import StorageError
from bot.storage.ownership import Ownership, Shards
from bot.table.refusal import Refusal
from bot.ui.kit import refusals

log = logging.getLogger(__name__)

PATIENCE = 3  # seconds for the owner to call back
PROMPT = 0.5  # an owner that is slower to call back might miss Discord's deadline, so the request is deferred
CHORE_PATIENCE = 60  # seconds for a chore: a call that every process carries out, such as forgetting a person


class CallBack(BaseModel):
    """A process's reply to a call: it is there, or it has done the chore."""

    call: int
    by: int  # the first shard of that process
    failed: bool = False


class Note(BaseModel):
    """What one process tells another: a call, its call back, or a request to answer.

    A call that comes with a request is for a chore, and is returned once that is done.
    """

    call: tuple[int, int] | None = None  # its number, and the shard to call back
    heard: CallBack | None = None
    request: Request | None = None
    given: Answer | None = None


class Relay:
    """Carries requests between processes over PostgreSQL's NOTIFY. With one process it does nothing."""

    def __init__(
        self,
        ownership: Ownership,
        shards: Shards,
        tasks: Tasks,
        handle: Callable[[Request, Answer | None], Coroutine[Any, Any, None]],
        do_chore: Callable[[Request], Coroutine[Any, Any, None]],
    ) -> None:
        self._ownership, self._shards, self._tasks = ownership, shards, tasks
        self._handle, self._do_chore = handle, do_chore
        self._own = shards.ids[0] if shards.ids else 0
        self._calls: dict[int, asyncio.Future[CallBack]] = {}

    async def listen(self) -> None:
        await self._ownership.listen(self._hear)

    async def passed_on(self, context: Context) -> bool:
        """Hands the request to the process that owns it, or returns False if that is this one.

        The request is handed on unanswered, so that the owner can still answer in public or with a form.
        It is sent only after the owner has called back, so that "try again" means that nothing was done.
        """
        if not self._shards.ids or self._shards.own(server := await _server_of(context)):
            return False
        shard = self._shards.of(server)
        async with self._calling(shard) as heard:
            if not await _within(PROMPT, heard):
                await context.reply.defer()
            if not await _within(PATIENCE, heard):
                await context.say(context.t(refusals.NO_ANSWER))
                return True
        async with context.reply.handing_over() as given:
            await self._ownership.tell(shard, Note(request=context.request, given=given).model_dump_json())
        return True

    async def roll_call(self) -> set[int]:
        """A shard of each other process. It refuses unless all of them answer."""
        own = self._shards.ids
        others = [shard for shard in range(self._shards.count or 1) if own and shard not in own]
        present = await asyncio.gather(*(self._ask(shard, PATIENCE) for shard in others))
        if not all(present):
            raise Refusal(refusals.NOT_ALL_ANSWER)
        return {heard.by for heard in present if heard}

    async def everywhere(self, chore: Request) -> None:
        """Has every process do the request's call, which gives no answer and may be done twice."""
        asked = [self._ask(shard, CHORE_PATIENCE, chore) for shard in await self.roll_call()]
        if not all(await asyncio.gather(self._done(chore), *asked)):
            raise Refusal(refusals.FAILED)

    async def _ask(self, shard: int, seconds: float, chore: Request | None = None) -> CallBack | None:
        with suppress(StorageError):
            async with self._calling(shard, chore) as heard:
                if await _within(seconds, heard) and not heard.result().failed:
                    return heard.result()
        return None

    @asynccontextmanager
    async def _calling(
        self, shard: int, chore: Request | None = None
    ) -> AsyncIterator[asyncio.Future[CallBack]]:
        number = secrets.randbits(62)
        self._calls[number] = heard = asyncio.get_running_loop().create_future()
        try:
            await self._ownership.tell(shard, Note(call=(number, self._own), request=chore).model_dump_json())
            yield heard
        finally:
            self._calls.pop(number, None)

    async def _done(self, chore: Request) -> bool:
        try:
            await self._do_chore(chore)
        except StorageError:
            return False
        except Exception:
            log.exception("A chore failed")
            return False
        return True

    def _hear(self, text: str) -> None:
        note = Note.model_validate_json(text)
        if note.call:
            self._tasks.spawn(self._call_back(*note.call, note.request))
        elif note.request:
            self._tasks.spawn(self._handle(note.request, note.given))
        elif note.heard and (call := self._calls.pop(note.heard.call, None)):
            call.set_result(note.heard)

    async def _call_back(self, number: int, shard: int, chore: Request | None) -> None:
        heard = CallBack(call=number, by=self._own, failed=bool(chore and not await self._done(chore)))
        with suppress(StorageError):  # the caller then says "try again"
            await self._ownership.tell(shard, Note(heard=heard).model_dump_json())


async def _server_of(context: Context) -> int | None:
    call, place = context.request.call, None
    if call.event:
        place = await context.events.place_of(call.event)
    elif call.table:
        place = await context.host.place_of(call.table)
    return None if call.central else (place or context.place).server


async def _within(seconds: float, heard: asyncio.Future[CallBack]) -> bool:
    await asyncio.wait([heard], timeout=seconds)
    return heard.done()
