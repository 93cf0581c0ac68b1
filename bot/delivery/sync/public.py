"""The one message that a whole chat watches, such as a table or a tournament.

To add another, give a subclass of `PublicKind` its `place` and `render`, make a `PublicMessage` of it
with a `MessageStore`, and call `current.want()` after each change.
"""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bot.delivery.sync.kind import MessageKind
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.reply import Answer, Reply
from bot.delivery.sync.store import MessageStore
from bot.storage.matches.messages import Handle
from bot.table.place import Place
from bot.ui.kit.components import Screen


@dataclass
class PublicKind(MessageKind):
    """A message that is edited for as long as its subject lasts, and posted anew when it gets out of reach."""

    store: MessageStore
    usual_gap = 1.0  # seconds between edits, which keeps within a channel's own rate limit
    first_post: int = field(default=0, init=False)  # the handle's count of posts, when the chat first sees it
    _booked: float | None = field(default=None, init=False)  # when its next picture may be drawn

    @property
    @abstractmethod
    def place(self) -> Place: ...

    def may_post(self) -> bool:
        return True

    def has_picture(self) -> bool:
        """Whether there is something to draw at this stage."""
        return False

    def chooses_picture(self, now: float) -> bool:
        """Asked only when there is a picture, and it could be drawn and attached."""
        return True

    async def draw(self, screen: Screen) -> Screen:
        """The screen with its picture."""
        return screen

    def as_of(self, changed_at: float) -> float | None:
        """The age to show. Where only tokens work, any edit may be the last, so each copy says how old it is."""
        return changed_at if self.place.tokens_only and self.still_changing() else None

    def picture_ready_at(self, now: float) -> float:
        """A pictured message waits for its picture, so that the two never disagree."""
        painter = self.store.services.painter
        possible = self.store.channels[self.place.channel].may_attach and painter.draws_tables
        if not (possible and self.has_picture() and self.chooses_picture(now)):
            self._booked = None
        elif self._booked is None:
            self._booked = painter.book(now, self.store.owner)
        return self._booked or now

    async def add_picture(self, screen: Screen) -> Screen:
        booked, self._booked = self._booked, None
        return screen if booked is None else await self.draw(screen)

    def destination(self, handle: Handle) -> Handle | None:
        return replace(handle, place=self.place) if self.may_post() else None

    def silent(self, handle: Handle) -> bool:
        return handle.posts > self.first_post  # a repost is no news

    def urgent(self, handle: Handle) -> bool:
        return not handle.exists

    def gap(self) -> float:
        return self.usual_gap * self.store.services.pace

    def still_changing(self) -> bool:
        return True

    def abandon(self, handle: Handle) -> None:
        self.store.discard(handle)  # a copy that is out of date would mislead


class PublicMessage:
    """Keeps one current copy of a public message, through reposts and presses on stale copies."""

    def __init__(
        self, store: MessageStore, kind: Callable[[], PublicKind], new: Handle | None = None
    ) -> None:
        """`kind` is called for each copy. `new` is the handle to begin with if none is stored."""
        self._store, self._new_kind, self._kind = store, kind, kind()
        self.current = store.restore(store.public, 0, self._kind, new)

    def replace(self) -> None:
        """Deletes the current copy. The next `want` posts another, if its kind may post."""
        old, self.current = self.current, self._next()
        self._store.retire(old)

    async def post(self, reply: Reply, *, as_follow_up: bool = False) -> Handle:
        """Makes the answer to a command the current copy, and deletes the older one.

        An interaction that has had an answer is used only with `as_follow_up`. Otherwise the channel
        gets an ordinary message, or where it takes none, the next token posts it.
        """
        old, self.current = self.current, (new := self._next())
        with new.held():
            self._store.retire(old)
            new.want()
            if await reply.can_be_public() or (as_follow_up and reply.given is not Answer.THINKING):
                await new.send_as(reply)
                new.want(afresh=self._kind.has_picture())  # an answer goes without its picture
        return new.handle

    async def pressed(self, reply: Reply, message: int) -> None:
        """Acknowledges a press, to get a token that can edit the current copy. A stale copy is deleted."""
        current = self.current
        with current.held():
            await reply.defer()
            if current.handle.message_id in (message, None) and current is self.current:
                current.adopt(reply.handle(message))
                current.want()
            else:
                self._store.discard(reply.handle(message))

    def retire_copy(self, copy: Handle, *, keep: bool) -> None:
        """Leaves one copy, after a press on a second. With `keep`, the pressed copy stays.

        An interaction's answer has no nonce, so a crash before it is stored can leave such a second copy.
        """
        old = self.current
        lost = old.handle.message_id is None and not old.busy
        if (keep or lost) and copy.place and copy.place.channel == self._kind.place.channel:
            self.current = self._next()
            self.current.adopt(copy)
            self.current.want()
            if not lost:
                self._store.retire(old)
        elif not keep:
            self._store.discard(copy)

    def _next(self) -> SyncedMessage:
        last = self.current.handle
        unseen = not last.exists and last.posts == self._kind.first_post
        self._kind = self._new_kind()
        handle = Handle(self._kind.place, posts=last.posts + 1)
        self._kind.first_post = handle.posts if unseen else 0
        return self._store.make(self._store.public, 0, self._kind, handle)
