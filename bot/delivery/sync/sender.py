"""Brings one message up to date in the background, by whichever route is open to it."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.delivery.requests.budget import Ticket
from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync.access import Channels
from bot.delivery.sync.kind import Recovery
from bot.delivery.sync.late_picture import LatePicture
from bot.delivery.sync.outbox import Outbox
from bot.delivery.sync.pacer import Pacer
from bot.delivery.sync.reply import message_ref
from bot.delivery.sync.shown import hash_of
from bot.delivery.sync.state import MessageState
from bot.delivery.sync.write_queue import Priority
from bot.storage.matches.messages import Handle
from bot.ui.kit.components import Screen

log = logging.getLogger(__name__)

REFUSED_GAP = 60  # seconds between tries at a message whose every form Discord refuses
TIMER_SLACK = 0.001
SLOW_UPLOAD = 3  # seconds; a late picture that takes longer is given up, since the next edit waits behind it


class Sender(Pacer):
    """Chooses between a token, the bot's own routes and a follow-up, and recovers from a refusal."""

    def __init__(
        self,
        outbox: Outbox,
        name: str,
        message: MessageState,
        channels: Channels,
        on_idle: Callable[[], None],
        *,
        maybe_posted: bool,
    ) -> None:
        super().__init__(outbox, name, on_idle)
        self._message, self._channels = message, channels
        self._counted_cooldown = 0.0  # the end of the last cooldown that used up a retry
        self._ticket: Ticket | None = None
        self._maybe_posted = maybe_posted
        self._last_id = 0  # the newest message id that it has had
        self.only_picture_due = False  # the text is up to date, so the next write is not urgent

    def leave_queue(self) -> None:
        if self._ticket:
            self._outbox.budget.withdraw(self._ticket)

    @contextmanager
    def writing(self, content_hash: int, sent: Screen, late: LatePicture | None) -> Iterator[None]:
        """Notes what a write leaves the message showing, and asks for another if that is unsure or lacks its picture."""
        shown, attachment = self._message.shown, self._message.attachment
        with self.held():
            try:
                with attachment.writing(sent), shown.writing(content_hash):
                    yield
            finally:
                self.dirty |= shown.content_hash is None
                self.only_picture_due = not self.dirty and attachment.is_behind(late)
                self.dirty |= self.only_picture_due

    def _urgent(self) -> bool:
        return not self.only_picture_due and self._message.kind.urgent(self._message.handle)

    def _priority(self) -> Priority:
        if self._urgent():
            return Priority.URGENT
        return Priority.SPARE if self.only_picture_due else self._message.kind.usual_priority

    async def _draw_late_picture(self) -> None:
        """Draws before the message is rendered, as a press may change it meanwhile. An urgent text goes first."""
        message = self._message
        handle = message.handle
        reachable = handle.exists and (message.token or handle.channel) and message.wanted
        if not (reachable and (late := message.late_picture(handle)) and message.attachment.is_behind(late)):
            return
        if not (self._urgent() if message.behind else message.shown.is_restored):
            await message.attachment.draw(late)

    async def _write(self) -> None:
        """Makes one request if one is needed: by token where there is one, else within the budget."""
        await self._draw_late_picture()
        if self.holds:  # a press is being answered
            return
        message = self._message
        handle, kind = message.handle, message.kind
        self._last_id = handle.message_id or self._last_id
        access = self._channels[handle.place.channel] if handle.place and kind.still_changing() else None
        if (
            access
            and access.is_about_to_expire(handle, message.since if kind.edited_often() else None)
            and message.behind
        ):
            message.give_up()
        elif (token := message.token) and not (access and access.should_probe(handle)):
            self.dirty = False
            await self._attempt(token, handle)
        elif handle.exists and handle.message_id is None:  # only its dead token knew it
            message.forget()
        else:
            await self._without_token()

    async def _without_token(self) -> None:
        message = self._message
        if (target := message.target) is None or target.place is None:
            self.dirty = False
            return
        access = self._channels[target.place.channel]
        if target.channel and not access.cooldown_until:
            await self._within_budget(self._lane(target))
        elif not (target.channel or message.wanted):  # nothing can delete it
            message.forget()
        elif carrier := message.kind.posting_token(target, access):
            await self._post_with(carrier, target)
        elif target.channel and (until := access.cooldown_until):
            self._wait_out_cooldown(until)
        else:
            self.dirty = False

    async def _post_with(self, carrier: Handle, target: Handle) -> None:
        """Posts as a follow-up, where the bot itself cannot. That has no nonce, so a lost answer can double it."""
        self.dirty = False
        if not target.exists:
            await self._attempt(carrier.token, replace(target, token_at=carrier.token_at))
        elif not self._message.wanted or self._message.behind:
            self._message.give_up()
            self.dirty = True

    def _wait_out_cooldown(self, cooldown_ends: float) -> None:
        kind = self._message.kind
        if cooldown_ends != self._counted_cooldown:
            self._counted_cooldown = cooldown_ends
            kind.cooldown_retries -= 1
        self.dirty = kind.cooldown_retries >= 0
        self.not_before = cooldown_ends if self.dirty else 0

    def _lane(self, target: Handle) -> tuple[int | None, bool, bool]:
        """Posting, editing and deleting each have a bucket in each channel."""
        return target.channel, target.exists, self._message.wanted

    async def _within_budget(self, lane: tuple[int | None, bool, bool]) -> None:
        budget, message = self._outbox.budget, self._message
        self._ticket = ticket = budget.queue(lane, self._urgent)
        if not await ticket.granted:
            return
        used = False
        try:
            if not self.holds and (target := message.target) and self._lane(target) == lane:
                self.dirty, used = False, True
                used = await self._attempt(None, target)
        finally:
            budget.release(ticket, used=used)

    async def _attempt(self, token: str | None, target: Handle) -> bool:
        """Writes or deletes the message. Returns False if no request was made."""
        message = self._message
        if not message.wanted:
            await self._delete(token)
            return True
        urgent, attachment = self._urgent(), message.attachment
        rendered, late = message.render(target)
        content_hash = hash_of(rendered)
        has_text = message.shown.holds(content_hash) and target.exists
        if has_text and (message.shown.is_restored or not attachment.is_behind(late)):
            return False
        upload = late if target.exists and (has_text or not urgent) else None
        screen = sent = rendered = attachment.fit(rendered, upload)
        if has_text and not screen.file:  # the picture has changed since it was drawn
            self.dirty = True
            return False
        realm, fallbacks = target.place.realm if target.place else 0, message.fallbacks
        if (may_picture := fallbacks.takes_pictures(realm)) and self._waits_for_picture():
            return False
        try:
            with self.held():
                pictured = await message.kind.add_picture(rendered) if may_picture else rendered
                if fallbacks.takes_pictures(realm):  # its server may have refused one meanwhile
                    screen = pictured
                sent = fallbacks.fit(screen, realm)
                with self.writing(content_hash, sent, late), self._timing(upload if sent.file else None):
                    await self._send(sent, token, target)
                self.not_before = self._outbox.time.now() + message.kind.gap()
        except Failed as failure:
            if failure.temporary:
                raise
            overtaken = attachment.fit(sent) != sent  # an answer has dropped the file that this names
            has_plainer_form = overtaken or fallbacks.learn(failure, screen, sent, realm)
            self.dirty = has_plainer_form or self._recover(failure, token, target)
        else:
            if not token and target.channel:
                self._channels[target.channel].note_success()
        return True

    @contextmanager
    def _timing(self, upload: LatePicture | None) -> Iterator[None]:
        """Gives up a late picture whose upload is slow or is lost, so that a bad line still carries the text."""
        began, lost = self._outbox.time.now(), False
        try:
            yield
        except Failed as failure:
            lost = failure.temporary
            raise
        finally:
            if upload and (lost or self._outbox.time.now() > began + SLOW_UPLOAD):
                self._message.attachment.missed = upload.occasion
                self.dirty = True

    def _waits_for_picture(self) -> bool:
        now = self._outbox.time.now()
        ready = self._message.kind.picture_ready_at(now)
        if early := ready > now + TIMER_SLACK:
            self.dirty, self.not_before = True, ready
        return early

    async def _send(self, screen: Screen, token: str | None, target: Handle) -> None:
        api, message = self._outbox.api, self._message
        screen = screen._replace(silent=not target.exists and message.kind.silent(target))
        if token and target.place and not target.exists:
            made = await self._outbox.follow_ups.send(
                target.place, token, target.token_at, screen, private=target.ephemeral
            )
            message.set(replace(target, message_id=made, token=token))
        elif token:
            made = await api.edit_by_token(token, message_ref(target), screen)
            if message.handle.message_id is None:
                message.change(message_id=made)
        elif target.channel and target.message_id:
            await api.edit(target.channel, target.message_id, screen)
        elif target.channel:
            # The nonce survives a restart, so a crash between sending and storing cannot post twice.
            name = f"{self._name}:{target.posts}" + ("" if target.topic is None else f":{target.topic}")
            if self._maybe_posted:  # a repeated nonce returns the first message as it was
                message.shown.spoil()
            self._maybe_posted = True
            made = await api.send(
                target.channel, screen, hashlib.blake2b(name.encode(), digest_size=12).hexdigest()
            )
            self._maybe_posted = False
            # If a kill lost the count of posts, the nonce returns an older message, or a deleted one.
            if made < self._last_id:
                message.shown.spoil()
            message.set(replace(target, message_id=made))

    async def _delete(self, token: str | None) -> None:
        api, handle = self._outbox.api, self._message.handle
        try:
            if token:
                await api.delete_by_token(token, message_ref(handle))
            elif handle.channel and handle.message_id:
                await api.delete(handle.channel, handle.message_id)
        except Failed as failure:
            if failure.temporary:
                raise
            if not token and handle.channel and failure.code == Code.MISSING_ACCESS:
                self._channels[handle.channel].block(failure)
        self._message.forget()
        self.dirty = True

    def _recover(self, failure: Failed, token: str | None, target: Handle) -> bool:
        """Learns from a request that cannot work as it is. Returns whether there is another way to try."""
        message = self._message
        if failure.of_content and not failure.shut_out:  # more 403s would count towards a ban
            log.warning("Discord takes no form of the message %s (%s)", self._name, failure)
            self.not_before = self._outbox.time.now() + REFUSED_GAP
            return False
        if token and target.place and not target.exists:
            self._channels[target.place.channel].distrust(token, failure)
            return True
        if token and failure.status not in (400, 429):
            if token == message.handle.token:
                message.change(token=None)
            return True
        if not (failure.gone or failure.shut_out):
            log.error("Discord refused the message %s (%s)", self._name, failure)
            return False
        match message.kind.refused(failure, target):
            case Recovery.RETRY:
                raise failure
            case Recovery.FORGET if failure.code == Code.UNKNOWN_MESSAGE:
                message.forget()
            case Recovery.FORGET:
                message.give_up()
            case Recovery.COOL_DOWN if target.place:
                self._channels[target.place.channel].block(failure)
        return True
