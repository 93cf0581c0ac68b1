"""All the messages of one event."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.delivery.events.event_kinds import EventNotice, EventSubject, PublicEvent
from bot.delivery.painter import Painter
from bot.delivery.sync.access import ChannelPermissions, Channels
from bot.delivery.sync.kind import MessageKind, Unwanted
from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.outbox import Outbox
from bot.delivery.sync.reply import Answer, Reply
from bot.delivery.tables.message_store import Stored
from bot.events.model import Event
from bot.hosting.preference_cache import PreferenceCache
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.matches import messages
from bot.storage.matches.messages import Handle
from bot.ui.events.display import REQUEST, EventDisplay
from bot.ui.kit import ids
from bot.ui.kit.pen import Pen

PUBLIC, OLD = "event", "old-event"  # as they are stored; an old one under its count of posts


class EventMessages:
    def __init__(
        self,
        event: Event,
        display: EventDisplay,
        stored: Stored | None,
        *,
        outbox: Outbox,
        database: Database,
        preferences: PreferenceCache,
        painter: Painter,
        gap: Callable[[], float],
    ) -> None:
        """`stored` is None for a new event. Nothing is sent until `show`."""
        self._outbox, self._database, self._channels = outbox, database, Channels(outbox)
        settings, access = preferences.realm(event.realm), self._channels[event.place.channel]
        self._subject = EventSubject(event, display, settings, access, outbox.time.now())
        self._kind = partial(PublicEvent, self._subject, painter, gap, self._discard)
        handles = dict(stored or {})
        self._told = {key for key, handle in handles.items() if handle.exists or handle.posts}
        self._notices = {
            key: self._make(*key, EventNotice(self._subject, lambda pen: pen.say(""), temporary=True), handle)
            for key, handle in handles.items()
            if handle.exists and _is_temporary(key)
        }
        self._old = [handle for (category, _), handle in handles.items() if category == OLD and handle.exists]
        self.public = self._make(
            PUBLIC,
            0,
            self._kind(),
            handles.get((PUBLIC, 0), Handle(event.place)),
            maybe_posted=stored is not None,
        )
        for handle in handles.values():
            self._channels.add_token(handle)

    @property
    def event(self) -> Event:
        return self._subject.event

    @property
    def pen(self) -> Pen:
        return self._subject.pen

    @property
    def url(self) -> str:
        return ids.place_url(self.event.place, self.public.handle.message_id)

    @property
    def out_of_reach(self) -> bool:
        """Whether its channel is gone, or refuses the bot."""
        return self._subject.access.blocked or self._outbox.api.has_lost(self.event.place)

    def show(self, event: Event | None = None) -> None:
        if event and event is not self.event:
            self._subject.event, self._subject.changed_at = event, self._outbox.time.now()
            self._subject.access = self._channels[event.place.channel]
        if (posted_in := self.public.handle.place) and posted_in.channel != self.event.place.channel:
            old, self.public = self.public, self._next()
            self._retire(old)
        while self._old:
            self._discard(self._old.pop())
        self.public.want()
        self._show_notices()

    async def post(self, reply: Reply) -> None:
        """Makes the answer to a command the public message, and deletes any older one."""
        old, self.public = self.public, (new := self._next())
        with new.held():
            self._retire(old)
            new.want()
            # Else the channel gets an ordinary message, or where it cannot, the next token posts it.
            if await reply.can_be_public() or reply.given is not Answer.THINKING:
                await new.send_as(reply)
                new.want(afresh=bool(self._subject.display.drawing(self._subject.pen, self.event)))
                self._channels.add_token(new.handle)

    async def pressed(self, reply: Reply, message: int) -> None:
        """Acknowledges a press on the public message, for a token to edit it with. A stale copy is deleted."""
        public = self.public
        with public.held():
            await reply.defer()
            if public.handle.message_id in (message, None) and public is self.public:
                public.adopt(reply.handle(message))
                public.want()
            else:
                self._discard(reply.handle(message))

    def observe(self, permissions: ChannelPermissions) -> None:
        """Takes the bot's standing in the event's channel from an interaction there."""
        if self._subject.access.observe(permissions):
            self._try_again()

    def lend(self, answered: Handle) -> None:
        """Takes the token of an interaction that has had its answer, for wherever the bot's own routes are shut."""
        place = answered.place
        if place and place.channel == self.event.place.channel:
            self._channels.add_token(answered)
            if place.tokens_only or self._subject.access.blocked:
                self._try_again()

    def start_over(self) -> None:
        self.public.start_over()
        for notice in self._notices.values():
            notice.hurry()

    def close(self) -> None:
        """Its stored handles have been deleted."""
        for message in (self.public, *self._notices.values()):
            message.stop_storing()

    def _show_notices(self) -> None:
        due = self._subject.display.notices(self.event, self._outbox.time.now())
        for key in [key for key in due if key not in self._told and key not in self._notices]:
            self._notices[key] = self._make(
                *key, EventNotice(self._subject, due[key], _is_temporary(key)), Handle()
            )
        for key, message in list(self._notices.items()):
            notice, handle = message.kind, message.handle
            assert isinstance(notice, EventNotice)
            notice.due = key in due
            if handle.exists and notice.temporary:
                if not notice.due:
                    message.want()
            elif handle.exists or handle.posts:
                self._told.add(key)
                del self._notices[key]
            elif notice.due and not message.busy:
                notice.words = due[key]
                message.want()
            elif notice.temporary and not notice.due:  # it may be on its way, and is then deleted
                message.want()

    def _try_again(self) -> None:
        for message in (self.public, *self._notices.values()):
            message.hurry()
        self.show()

    def _next(self) -> SyncedMessage:
        return self._make(
            PUBLIC, 0, self._kind(), Handle(self.event.place, posts=self.public.handle.posts + 1)
        )

    def _retire(self, old: SyncedMessage) -> None:
        old.retire(Unwanted())
        old.want()

    def _discard(self, handle: Handle) -> None:
        """It is stored until it is deleted, or a kill in between would leave it standing for good."""

        async def keep() -> None:
            with suppress(StorageError):
                await self._save(OLD, handle.posts, handle)
            old.want()

        if (old := self._make(OLD, handle.posts, Unwanted(), handle)).reachable:
            self._outbox.tasks.spawn(keep())

    def _make(
        self, category: str, number: int, kind: MessageKind, handle: Handle, *, maybe_posted: bool = False
    ) -> SyncedMessage:
        name, store = f"{self.event.id}:{category}:{number}", partial(self._save, category, number)
        return SyncedMessage(
            self._outbox, name, kind, handle, self._channels, store=store, maybe_posted=maybe_posted
        )

    async def _save(self, category: str, number: int, handle: Handle) -> None:
        await self._database.write_row(messages.row(self.event.id, category, number, handle))


def _is_temporary(key: tuple[str, int]) -> bool:
    return key[0].startswith(REQUEST)
