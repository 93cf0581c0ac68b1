"""One Discord message, kept equal to the newest content that is wanted for it."""

import hashlib
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from bot.delivery.api import Code, Failed
from bot.delivery.budget import Ticket
from bot.delivery.reply import Reply, target
from bot.storage import messages
from bot.storage.database import StorageError
from bot.storage.messages import Handle
from bot.table.clocks import Timer
from bot.ui.kit.components import Screen

if TYPE_CHECKING:
    from bot.delivery.table_messages import TableMessages

log = logging.getLogger(__name__)

TOKEN_LIFE = 15 * 60 - 30
TOKEN_SAVED_EVERY = 60  # each press brings a token, and any live one serves after a restart
SAVE_RETRY = 2
FIRST_RETRY, LAST_RETRY = 0.5, 60
_GONE = (Code.UNKNOWN_MESSAGE, Code.TOO_MANY_OLD_EDITS, Code.ARCHIVED)


class SyncedMessage(ABC):
    """Subclasses say what the message should hold and where it belongs; this gets it there."""

    kind: ClassVar[str]

    def __init__(self, stage: "TableMessages", user: int = 0, handle: Handle | None = None) -> None:
        self.stage, self.user = stage, user
        self.handle = self._saved = handle or Handle()
        self.retired = False  # a newer message has taken its place
        self._delivery = stage.delivery
        self._shown: Screen | None = None  # None whenever that is not known for sure
        self._tried: Screen | None = None  # the last one sent, whatever became of it
        self._dirty = False  # the content may have changed since it was last rendered
        self._pumping = False  # the background writer is running
        self._holds = self._flying = 0  # see `held` and `_writing`
        self._clashed = False
        self._maybe_sent = stage.restored  # an earlier try may have posted it
        self._ticket: Ticket | None = None
        self._timer: Timer | None = None
        self._backoff = self._not_before = 0.0

    @abstractmethod
    def content(self) -> Screen: ...

    def wanted(self) -> bool:
        """Whether the message should exist. One that should not is deleted."""
        return not self.retired

    def home(self) -> int | None:
        """The channel to post it in, or None if the bot cannot post it unasked."""
        return self.stage.snapshot.table.channel

    def urgent(self) -> bool:
        return True

    def gap(self) -> float:
        """The least time between two edits."""
        return 0

    async def dress(self, screen: Screen) -> Screen:
        """Adds what is worth making only for a screen that is about to be sent."""
        return screen

    def shut_out(self, failure: Failed) -> bool:
        """Hears that the channel refuses the bot. True to look for another way."""
        self.stage.block(self.handle.channel_id or self.stage.snapshot.table.channel, failure)
        return True

    def outwaits_block(self) -> bool:
        """Whether to try again when a refusing channel's rest is over, with no new change to prompt it."""
        return False

    @property
    def exists(self) -> bool:
        return self.handle.message_id is not None or self.handle.token is not None

    @property
    def token(self) -> str | None:
        alive = self._delivery.time.now() < self.handle.token_at + TOKEN_LIFE
        return self.handle.token if alive else None

    @property
    def busy(self) -> bool:
        return self._pumping or self._holds > 0 or self._timer is not None

    def want(self, *, afresh: bool = False) -> None:
        self._dirty = True
        if afresh:
            self._shown = None
        self._kick()

    def start_over(self) -> None:
        """After an outage: nobody knows what Discord holds, and there is no more reason to wait."""
        self._shown, self._backoff, self._not_before = None, 0, 0
        self._stop_timer()
        self._kick()

    def adopt(self, handle: Handle) -> None:
        """Takes the token of an interaction that has been answered."""
        old = self.handle
        self._set(
            replace(
                handle,
                channel_id=handle.channel_id or old.channel_id,
                in_dm=handle.in_dm or old.in_dm,
                serial=old.serial,
            )
        )
        self._backoff = self._not_before = 0
        if self._ticket:
            self._delivery.budget.withdraw(self._ticket)
        self._stop_timer()
        self._kick()

    async def answer(self, reply: Reply, message: int) -> None:
        """Answers a press on this message with its newest content."""
        try:
            with self._writing() as screen:
                await reply.update(screen)
                self.adopt(reply.handle(message))
        except Failed as failure:
            if not self._delivery.card_emoji.distrust(failure, self._tried):
                raise
            await self.answer(reply, message)

    async def send_as(self, reply: Reply, place: Handle, *, private: bool) -> None:
        """Makes the message by answering an interaction. `place` gives its channel."""
        try:
            with self._writing() as screen:
                sent = await reply.send(screen, private=private)
                self.adopt(replace(sent, channel_id=place.channel_id, in_dm=place.in_dm))
        except Failed as failure:
            if not self._delivery.card_emoji.distrust(failure, self._tried):
                raise
            await self.send_as(reply, place, private=private)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps the background writer off the message while someone else is about to write it."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self._kick()

    @contextmanager
    def _writing(self, screen: Screen | None = None) -> Iterator[Screen]:
        """If two writes overlap, or one fails, nobody knows what Discord holds, so the newest goes again."""
        if screen is None:
            screen, self._dirty = self.content(), False
        self._clashed = self._flying > 0
        self._flying += 1
        self._tried = screen._replace(file=None)
        with self.held():
            try:
                yield screen
            except BaseException:
                self._clashed = True
                raise
            finally:
                self._flying -= 1
                self._shown = None if self._clashed else screen._replace(file=None)
                self._dirty |= self._clashed

    def _kick(self) -> None:
        if self.busy or self._delivery.closed:
            return
        if not self._dirty:
            self.stage.settle()
        elif (wait := self._not_before - self._delivery.time.now()) > 0:
            self._timer = self._delivery.time.call_later(wait, self._wake)
        else:
            self._pumping = True
            self._delivery.tasks.spawn(self._pump())

    def _wake(self) -> None:
        self._timer, self._not_before = None, 0
        self._kick()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def _pump(self) -> None:
        try:
            if self._dirty and not self._holds:
                await self._route()
                self._backoff = 0
        except Failed as failure:
            self._backoff = min(LAST_RETRY, self._backoff * 2 or FIRST_RETRY)
            self._not_before = self._delivery.time.now() + self._backoff
            self._dirty = True
            log.debug("Table %s: its %s will be sent again (%s)", self.stage.id, self.kind, failure)
        except Exception:
            self._dirty = False
            log.exception("Table %s: its %s could not be drawn", self.stage.id, self.kind)
        finally:
            self._pumping = False
            self._kick()

    async def _route(self) -> None:
        """Makes one request if one is needed: by token where there is one, else within the budget."""
        wanted, exists = self.wanted(), self.exists
        if exists and (token := self.token):
            self._dirty = False
            await self._attempt(token, None)
            return
        channel = self.handle.channel_id if exists else self.home() if wanted and not self.retired else None
        if exists and self.handle.message_id is None:  # only its dead token knew it
            self._lose()
            return
        if channel is None:
            self._dirty = False
            return
        if until := self.stage.blocked_until(channel):
            self._dirty = self.outwaits_block()
            self._not_before = until if self._dirty else 0
            return
        self._ticket = ticket = self._delivery.budget.queue((channel, exists, wanted), self.urgent)
        if not await ticket.granted:
            return
        used = False
        try:
            if not self._holds and (wanted, exists) == (self.wanted(), self.exists):
                self._dirty, used = False, True
                used = await self._attempt(None, channel)
        finally:
            self._delivery.budget.release(ticket, used=used)

    async def _attempt(self, token: str | None, channel: int | None) -> bool:
        """False if there was nothing to send."""
        try:
            if not self.wanted():
                await self._delete(token, channel)
                return True
            screen = self.content()
            if screen == self._shown:
                return False
            with self.held():
                await self._write(await self.dress(screen), token, channel)
            self._not_before = self._delivery.time.now() + self.gap()
        except Failed as failure:
            if failure.passing:
                raise
            self._dirty = self._recover(failure, token)
        return True

    async def _write(self, screen: Screen, token: str | None, channel: int | None) -> None:
        api, handle = self._delivery.api, self.handle
        with self._writing(screen):
            if token:
                message = await api.edit_by_token(token, target(handle), screen)
                if self.handle.message_id is None:
                    self._set(replace(self.handle, message_id=message))
            elif channel and handle.message_id:
                await api.edit(channel, handle.message_id, screen)
            elif channel:
                name = f"{self.stage.id}:{self.kind}:{self.user}:{handle.serial}"
                nonce = hashlib.blake2b(name.encode(), digest_size=12).hexdigest()
                again, self._maybe_sent = self._maybe_sent, True
                message = await api.send(channel, screen, nonce)
                self._set(replace(handle, channel_id=channel, message_id=message))
                # A repeated nonce returns the first message as it was.
                self._clashed, self._maybe_sent = self._clashed or again, False

    async def _delete(self, token: str | None, channel: int | None) -> None:
        try:
            if token:
                await self._delivery.api.delete_by_token(token, target(self.handle))
            elif channel and self.handle.message_id:
                await self._delivery.api.delete(channel, self.handle.message_id)
        except Failed as failure:
            if failure.passing:
                raise
        self._lose()
        self._dirty = True

    def _recover(self, failure: Failed, token: str | None) -> bool:
        """Learns from a request that cannot work as it is. True if there is another way to try."""
        if self._delivery.card_emoji.distrust(failure, self._tried):
            return True
        if token and failure.status != 400:
            if token == self.handle.token:
                self._set(replace(self.handle, token=None))
            return True
        if failure.code in _GONE and self.exists:
            self.lost(failure)
            return True
        if failure.status in (403, 404) or failure.code in _GONE or failure.code == Code.LOCKED:
            return self.shut_out(failure)
        log.error("Table %s: Discord refused its %s (%s)", self.stage.id, self.kind, failure)
        return False

    def lost(self, failure: Failed) -> None:
        """Hears that the message can no longer be edited. Raising the failure tries it again later."""
        self._lose()

    def _lose(self) -> None:
        self._shown = None
        self._set(Handle(in_dm=self.handle.in_dm, serial=self.handle.serial + 1))

    def _set(self, handle: Handle) -> None:
        self.handle, saved = handle, self._saved
        newer_token = handle.token_at >= saved.token_at + TOKEN_SAVED_EVERY
        changed = handle.message_id != saved.message_id or bool(handle.token) != bool(saved.token)
        if (changed or newer_token) and not (self.retired or self.stage.settled or self._delivery.closed):
            self._saved = handle
            self._delivery.tasks.spawn(self._save(handle))

    async def _save(self, handle: Handle) -> None:
        try:
            await self._delivery.database.write(messages.save, self.stage.id, self.kind, self.user, handle)
        except StorageError:
            self._saved = Handle(message_id=-1)  # unlike any handle, so the next one is saved
            self._delivery.time.call_later(SAVE_RETRY, lambda: self._set(self.handle))
