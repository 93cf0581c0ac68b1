"""The answer to one command or press."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from enum import IntEnum
from functools import partial
from typing import Any

from bot.delivery.requests.api import EPHEMERAL, ORIGINAL
from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync.fallbacks import Fallbacks
from bot.delivery.sync.outbox import Outbox
from bot.runtime import metrics
from bot.runtime.tasks import Tasks
from bot.storage.matches.messages import Handle
from bot.table.place import Place
from bot.ui.kit.components import Part, Screen

DEFER_AFTER = 1.8  # Discord allows 3 seconds for the first answer, including the network both ways


class Answer(IntEnum):
    """Discord's types of first answer to an interaction."""

    MESSAGE = 4
    THINKING = 5
    ACKNOWLEDGED = 6
    UPDATE = 7
    MODAL = 9


class Reply:
    """Answers one interaction by whichever request is still allowed. If nothing is ready in time, it defers."""

    def __init__(
        self,
        outbox: Outbox,
        place: Place,
        interaction: int,
        token: str,
        at: float,
        *,
        pressed: bool,
        given: Answer | None = None,
    ) -> None:
        self._api, self._interaction, self._token, self._at = outbox.api, interaction, token, at
        self._place, self._pressed, self.given = place, pressed, given
        self.fallbacks, self._follow_ups = Fallbacks(outbox.refusals), outbox.follow_ups
        self.wants_pressed = False  # the token must reach the pressed message, so anything new is a follow-up
        self.rewrote = (
            False  # the pressed message has been replaced or deleted, or is left to another process
        )
        self._lock = asyncio.Lock()
        self._received = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None

    def watch(self, tasks: Tasks) -> None:
        if self.given is None:
            self._timer = asyncio.get_running_loop().call_later(
                DEFER_AFTER, lambda: tasks.spawn(self._defer_quietly())
            )

    def handle(self, message: int | None, *, original: bool = True) -> Handle:
        return Handle(
            self._place, message_id=message, token=self._token, token_at=self._at, original=original
        )

    async def defer(self) -> None:
        async with self._lock:
            await self._defer()

    @asynccontextmanager
    async def handing_over(self) -> AsyncIterator[Answer | None]:
        """Yields the answer given so far. Unless the block fails, another process does the rest."""
        async with self._lock:
            yield self.given
            self.given, self.rewrote = self.given or Answer.THINKING, True

    async def can_be_public(self) -> bool:
        """False once a command has been deferred, because a deferral is private. If true, send at once."""
        async with self._lock:
            return self.given is None

    async def send(
        self, screen: Screen, *, private: bool = True, fallbacks: Fallbacks | None = None
    ) -> Handle:
        """Sends a new message. One that is kept up to date brings its own `fallbacks`."""
        async with self._lock:
            send = partial(self._send, private=private)
            return await (fallbacks or self.fallbacks).offer(screen, self._place.realm, send)

    async def update(self, screen: Screen, fallbacks: Fallbacks | None = None) -> None:
        """Replaces the message that was pressed."""
        async with self._lock:
            await (fallbacks or self.fallbacks).offer(screen, self._place.realm, self._update)
            self.rewrote = True

    async def edit(self, sent: Handle, screen: Screen) -> None:
        edit = partial(self._api.edit_by_token, self._token, message_ref(sent))
        await self.fallbacks.offer(screen, self._place.realm, edit)

    async def remove(self) -> None:
        """Deletes the message that was pressed. Anything sent before it needs `wants_pressed`."""
        await self.defer()
        await self._api.delete_by_token(self._token, ORIGINAL)
        self.rewrote = True

    async def ask(self, question: Part) -> None:
        async with self._lock:
            await self._first(Answer.MODAL, question)

    async def _send(self, screen: Screen, *, private: bool) -> Handle:
        if self.given is None and not (
            screen.file or self.wants_pressed or ((private or self._place.private) and self._late)
        ):
            report = await self._first(
                Answer.MESSAGE, self._api.content(screen, private=private), report=True
            )
            made = report and report["interaction"].get("response_message_id")
            return self.handle(int(made) if made else None)
        await self._defer()  # an upload could outlast the 3 seconds
        if self.given is Answer.THINKING and (private or self._place.private):
            made = await self._api.edit_by_token(self._token, ORIGINAL, screen)
            self.given = Answer.MESSAGE
            return self.handle(made)
        made = await self._follow_ups.send(self._place, self._token, self._at, screen, private=private)
        return self.handle(made, original=False)

    async def _update(self, screen: Screen) -> None:
        if self.given is None and not (screen.file or self._late):
            await self._first(Answer.UPDATE, self._api.content(screen))
        else:
            await self._defer()
            await self._api.edit_by_token(self._token, ORIGINAL, screen)

    @property
    def _late(self) -> bool:
        """Whether refused forms have used up the time. The timer was cancelled when the first was sent."""
        return time.monotonic() - self._received > DEFER_AFTER

    async def _defer(self) -> None:
        if self.given is None and self._pressed:
            await self._first(Answer.ACKNOWLEDGED)
        elif self.given is None:
            # In the bot's DM the answer may be a view, which must last.
            await self._first(Answer.THINKING, {"flags": 0 if self._place.private else EPHEMERAL})

    async def _defer_quietly(self) -> None:
        with suppress(Failed):  # the real answer will meet the same fault, and reports it
            await self.defer()

    async def _first(self, answer: Answer, data: Any = None, *, report: bool = False) -> Any:
        if self._timer:
            self._timer.cancel()
        for last_try in (False, True):
            try:
                made = await self._api.answer(self._interaction, self._token, answer, data, report=report)
                break
            except Failed as failure:
                if failure.code == Code.ALREADY_ANSWERED:  # it was the answer to a try that was lost
                    made = None
                    break
                if last_try or not failure.temporary:
                    raise
        self.given = answer
        metrics.ANSWER_SECONDS.observe(time.monotonic() - self._received)
        return made


def message_ref(handle: Handle) -> int | str:
    """How the handle's token names its message."""
    return ORIGINAL if handle.original or handle.message_id is None else handle.message_id
