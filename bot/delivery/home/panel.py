"""Keeps a home's one panel current, and near the end of its channel.

Without the message intents, Discord tells the bot of no new message and no deletion. So it looks.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.delivery.home.subject import PING_BUTTON, HomeSubject
from bot.delivery.requests.api import Posted
from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync.kind import Recovery
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.public import PublicKind, PublicMessage
from bot.delivery.sync.store import MessageStore
from bot.runtime.time import Timer
from bot.storage.matches.messages import Handle
from bot.table.place import Place
from bot.ui.kit.components import Screen

BURIED_UNDER = 6  # messages
FIRST_LOOK = 10  # seconds after a start
LOOK_SOON, LOOK_SELDOM = 180, 900  # seconds between looks, while something happens and when nothing does


@dataclass
class PanelKind(PublicKind):
    """The panel. One that a moderator has pinned is never posted anew while it exists."""

    subject: HomeSubject
    pinned: bool = False
    usual_gap = 3.0  # merges a rush of players

    @property
    def place(self) -> Place:
        return self.subject.place

    def render(self, handle: Handle) -> Screen:
        return self.subject.display.panel(self.subject.pen, self.subject.overview())

    def names(self) -> list[str]:
        return [person.name for table in self.subject.tables.values() for person in table.named.values()]

    def may_post(self) -> bool:
        return self.subject.usable

    def wanted(self, handle: Handle) -> bool:
        return bool(self.place.channel)

    def silent(self, handle: Handle) -> bool:
        return True

    def edited_often(self) -> bool:
        return False

    def refused(self, failure: Failed, handle: Handle) -> Recovery:
        if self.pinned and failure.code == Code.TOO_MANY_OLD_EDITS:
            return Recovery.RETRY
        return super().refused(failure, handle)


class Panel:
    """Edits the panel, and posts it anew once it is deleted, buried, or left behind in a former home."""

    def __init__(self, subject: HomeSubject, store: MessageStore) -> None:
        self._subject, self._store, self._outbox = subject, store, store.services.outbox
        self._public = PublicMessage(store, partial(PanelKind, store, subject))
        self._newest = 0  # the channel's newest message, at the last look
        self._wait: float = FIRST_LOOK
        self._timer: Timer | None = None
        self._looks_at = self._probed_at = 0.0

    @property
    def message(self) -> SyncedMessage:
        return self._public.current

    def show(self) -> None:
        posted_in, home = self.message.handle.place, self._subject.place
        if home.channel and posted_in and posted_in != home:
            self._public.replace()
        self._store.delete_retired()
        self.message.want()
        self._plan_look(min(self._wait, LOOK_SOON))

    def repost(self) -> None:
        self._store.channels[self._subject.place.channel].end_cooldown()
        self._public.replace()
        self.show()

    def keep_digest(self) -> None:
        """Stores what the panel shows, so that a restart costs no edit."""
        if not self.message.busy:
            self._store.keep_digest(self._store.public, 0, self.message)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _plan_look(self, wait: float) -> None:
        """A look that is planned for sooner stays as it is."""
        at = self._outbox.time.now() + wait
        if self._outbox.closed or not self._subject.place.channel or (self._timer and self._looks_at <= at):
            return
        self.close()
        self._wait, self._looks_at = max(wait, LOOK_SOON), at
        self._timer = self._outbox.time.call_later(wait, lambda: self._outbox.tasks.spawn(self._look()))

    async def _look(self) -> None:
        self._timer, newest = None, self._newest
        try:
            if self._subject.usable:
                with suppress(Failed):
                    await self._mend()
                self.message.want()
        finally:
            self._plan_look(LOOK_SOON if self._newest != newest else min(2 * self._wait, LOOK_SELDOM))

    async def _mend(self) -> None:
        api, home, panel = self._outbox.api, self._subject.place, self.message
        number = panel.handle.message_id
        if not number or self._store.channels[home.channel].cooldown_until:
            return
        if not api.may_read_history(home):
            self._probe()
            return
        async with self._outbox.budget.place(("look", home.channel), urgent=False):
            newest = await api.newest_messages(home.channel, BURIED_UNDER)
        self._newest = newest[0].id if newest else 0
        in_sight = next((one for one in newest if one.id == number), None)
        found = in_sight or await self._fetch(home.channel, number)
        if panel is not self.message or panel.handle.message_id != number:  # it was reposted meanwhile
            return
        assert isinstance(panel.kind, PanelKind)
        panel.kind.pinned = bool(found and found.pinned)
        if not (in_sight or panel.kind.pinned):
            self._public.replace()
        for copy in newest:  # a kill between posting a panel and storing its id leaves one
            if PING_BUTTON in copy.buttons and copy.id != number:
                async with self._outbox.budget.place((home.channel, True, False), urgent=False):
                    await api.delete(home.channel, copy.id)

    async def _fetch(self, channel: int, message: int) -> Posted | None:
        async with self._outbox.budget.place(("look", channel), urgent=False):
            try:
                return await self._outbox.api.message(channel, message)
            except Failed as failure:
                if failure.code != Code.UNKNOWN_MESSAGE:
                    raise
        return None

    def _probe(self) -> None:
        """Where the bot may not read the channel, only an edit finds out that the panel has been deleted."""
        if (now := self._outbox.time.now()) >= self._probed_at + LOOK_SELDOM:
            self._probed_at = now
            self.message.want(afresh=True)
