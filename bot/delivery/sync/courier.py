"""Brings one message up to date in the background, by whichever way is open to it."""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.delivery.requests.budget import Ticket
from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync.access import Channels
from bot.delivery.sync.kind import Remedy
from bot.delivery.sync.outbox import Outbox
from bot.delivery.sync.pacer import Pacer
from bot.delivery.sync.reply import target
from bot.delivery.sync.shown import mark_of
from bot.delivery.sync.tracked import Tracked
from bot.storage.matches.messages import Handle
from bot.ui.kit.components import Screen

log = logging.getLogger(__name__)

REFUSED_GAP = 60  # between tries at a message of which Discord takes no form
TIMER_SLACK = 0.001


class Courier:
    def __init__(
        self,
        outbox: Outbox,
        name: str,
        message: Tracked,
        channels: Channels,
        on_idle: Callable[[], None],
        *,
        maybe_posted: bool,
    ) -> None:
        self._outbox, self._name, self._message, self._channels = outbox, name, message, channels
        self.pacer = Pacer(outbox, f"The message {name}", self._route, self._urgent, on_idle)
        self._outwaited = 0.0  # the end of the last rest that it has counted
        self._ticket: Ticket | None = None
        self._maybe_posted = maybe_posted
        self._last_id = 0  # of the message that it last had

    def leave_queue(self) -> None:
        if self._ticket:
            self._outbox.budget.withdraw(self._ticket)

    @contextmanager
    def writing(self, mark: int) -> Iterator[None]:
        shown = self._message.shown
        with self.pacer.held():
            try:
                with shown.writing(mark):
                    yield
            finally:
                self.pacer.dirty |= shown.mark is None

    def _urgent(self) -> bool:
        return self._message.kind.urgent(self._message.handle)

    async def _route(self) -> None:
        """Makes one request if one is needed: by token where there is one, else within the budget."""
        message = self._message
        handle, kind = message.handle, message.kind
        self._last_id = handle.message_id or self._last_id
        access = self._channels[handle.place.channel] if handle.place and kind.lasting() else None
        if access and access.is_losing(handle, message.since if kind.hurried() else None) and message.behind:
            message.give_up()
        elif (token := message.token) and not (access and access.should_try(handle)):
            self.pacer.dirty = False
            await self._attempt(token, handle)
        elif handle.exists and handle.message_id is None:  # only its dead token knew it
            message.forget()
        else:
            await self._without_token()

    async def _without_token(self) -> None:
        message = self._message
        if (aim := message.aim) is None or aim.place is None:
            self.pacer.dirty = False
            return
        access = self._channels[aim.place.channel]
        if aim.channel and not access.rests_until:
            await self._within_budget(self._lane(aim))
        elif not (aim.channel or message.wanted):  # nothing can delete it
            message.forget()
        elif spare := message.kind.spare(aim, access):
            await self._post_with(spare, aim)
        elif aim.channel and (until := access.rests_until):
            self._outwait(until)
        else:
            self.pacer.dirty = False

    async def _post_with(self, spare: Handle, aim: Handle) -> None:
        """As a follow-up, where the bot's own routes are shut."""
        self.pacer.dirty = False
        if not aim.exists:
            await self._attempt(spare.token, replace(aim, token_at=spare.token_at))
        elif not self._message.wanted or self._message.behind:
            self._message.give_up()
            self.pacer.dirty = True

    def _outwait(self, rest_ends: float) -> None:
        kind = self._message.kind
        if rest_ends != self._outwaited:
            self._outwaited = rest_ends
            kind.rests -= 1
        self.pacer.dirty = kind.rests >= 0
        self.pacer.not_before = rest_ends if self.pacer.dirty else 0

    def _lane(self, aim: Handle) -> tuple[int | None, bool, bool]:
        """Posting, editing and deleting each have a bucket in each channel."""
        return aim.channel, aim.exists, self._message.wanted

    async def _within_budget(self, lane: tuple[int | None, bool, bool]) -> None:
        budget, message = self._outbox.budget, self._message
        self._ticket = ticket = budget.queue(lane, self._urgent)
        if not await ticket.granted:
            return
        used = False
        try:
            if not self.pacer.holds and (aim := message.aim) and self._lane(aim) == lane:
                self.pacer.dirty, used = False, True
                used = await self._attempt(None, aim)
        finally:
            budget.release(ticket, used=used)

    async def _attempt(self, token: str | None, aim: Handle) -> bool:
        """False if there was nothing to send."""
        message = self._message
        if not message.wanted:
            await self._delete(token)
            return True
        mark = mark_of(rendered := message.kind.render(aim))
        if message.shown.holds(mark) and aim.exists:
            return False
        screen = sent = rendered
        realm, fallbacks = aim.place.realm if aim.place else 0, message.fallbacks
        if (dressing := fallbacks.takes_pictures(realm)) and self._puts_off():
            return False
        try:
            with self.pacer.held():
                dressed = await message.kind.dress(rendered, aim) if dressing else rendered
                if fallbacks.takes_pictures(realm):  # its server may have refused one meanwhile
                    screen = dressed
                with self.writing(mark):
                    sent = fallbacks.fit(screen, realm)
                    await self._send(sent, token, aim)
                self.pacer.not_before = self._outbox.time.now() + message.kind.gap()
        except Failed as failure:
            if failure.passing:
                raise
            plainer = fallbacks.learn(failure, screen, sent, realm)
            self.pacer.dirty = plainer or self._recover(failure, token, aim)
        else:
            if not token and aim.channel:
                self._channels[aim.channel].admit()
        return True

    def _puts_off(self) -> bool:
        ready = self._message.kind.ready_at(self._outbox)
        if early := ready > self._outbox.time.now() + TIMER_SLACK:
            self.pacer.dirty, self.pacer.not_before = True, ready
        return early

    async def _send(self, screen: Screen, token: str | None, aim: Handle) -> None:
        api, message = self._outbox.api, self._message
        if token and aim.place and not aim.exists:
            made = await self._outbox.follow_ups.send(
                aim.place, token, aim.token_at, screen, private=aim.ephemeral
            )
            message.stored.set(replace(aim, message_id=made, token=token))
        elif token:
            made = await api.edit_by_token(token, target(aim), screen)
            if message.handle.message_id is None:
                message.change(message_id=made)
        elif aim.channel and aim.message_id:
            await api.edit(aim.channel, aim.message_id, screen)
        elif aim.channel:
            name = f"{self._name}:{aim.posts}" + ("" if aim.topic is None else f":{aim.topic}")
            if self._maybe_posted:  # a repeated nonce returns the first message as it was
                message.shown.spoil()
            self._maybe_posted = True
            made = await api.send(
                aim.channel, screen, hashlib.blake2b(name.encode(), digest_size=12).hexdigest()
            )
            self._maybe_posted = False
            if (
                made < self._last_id
            ):  # a kill lost the count of posts, so this is an old one, or a deleted one
                message.shown.spoil()
            message.stored.set(replace(aim, message_id=made))

    async def _delete(self, token: str | None) -> None:
        api, handle = self._outbox.api, self._message.handle
        try:
            if token:
                await api.delete_by_token(token, target(handle))
            elif handle.channel and handle.message_id:
                await api.delete(handle.channel, handle.message_id)
        except Failed as failure:
            if failure.passing:
                raise
            if not token and handle.channel and failure.code == Code.MISSING_ACCESS:
                self._channels[handle.channel].refuse(failure)
        self._message.forget()
        self.pacer.dirty = True

    def _recover(self, failure: Failed, token: str | None, aim: Handle) -> bool:
        """Learns from a request that cannot work as it is. True if there is another way to try."""
        message = self._message
        if failure.of_content and not failure.shut_out:  # more 403s would count towards a ban
            log.warning("Discord takes no form of the message %s (%s)", self._name, failure)
            self.pacer.not_before = self._outbox.time.now() + REFUSED_GAP
            return False
        if token and aim.place and not aim.exists:
            self._channels[aim.place.channel].distrust(token, failure)
            return True
        if token and failure.status not in (400, 429):
            if token == message.handle.token:
                message.change(token=None)
            return True
        if not (failure.gone or failure.shut_out):
            log.error("Discord refused the message %s (%s)", self._name, failure)
            return False
        match message.kind.refused(failure, aim):
            case Remedy.WAIT:
                raise failure
            case Remedy.FORGET if failure.code == Code.UNKNOWN_MESSAGE:
                message.forget()
            case Remedy.FORGET:
                message.give_up()
            case Remedy.REST if aim.place:
                self._channels[aim.place.channel].refuse(failure)
        return True
