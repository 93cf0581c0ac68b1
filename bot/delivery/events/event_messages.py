"""All the messages of one event."""

from functools import partial

from bot.delivery.events.event_kinds import EventNotice, EventSubject, PublicEvent
from bot.delivery.services import DeliveryServices
from bot.delivery.sync.access import ChannelAccess, ChannelPermissions, Channels
from bot.delivery.sync.public import PublicMessage
from bot.delivery.sync.reply import Reply
from bot.delivery.sync.store import MessageStore, Stored
from bot.events.model import Event
from bot.storage.matches.messages import Handle
from bot.ui.events.display import REQUEST, EventDisplay
from bot.ui.kit import ids
from bot.ui.kit.pen import Pen

PUBLIC = "event"  # the category of its stored row


class EventMessages:
    """Keeps an event's public message up to date, and posts each of its notices once."""

    def __init__(
        self, event: Event, display: EventDisplay, stored: Stored | None, services: DeliveryServices
    ) -> None:
        """`stored` is None for a new event. Nothing is sent until `show`."""
        self._outbox, self._channels = services.outbox, Channels(services.outbox)
        settings = services.preferences.realm(event.realm)
        self._subject = subject = EventSubject(event, display, settings, self._outbox.time.now())
        self._store = store = MessageStore(event.id, PUBLIC, stored, services, self._channels)
        self._public = PublicMessage(store, partial(PublicEvent, subject, store), Handle(event.place))
        self.pressed = self._public.pressed
        store.maybe_posted = False  # or each later notice would be edited as soon as it is posted
        handles = (stored or {}).items()
        self._told = {key for key, handle in handles if handle.exists or handle.posts}
        self._notices = {
            key: store.restore(*key, EventNotice(subject, lambda pen: pen.say(""), temporary=True))
            for key, handle in handles
            if handle.exists and _is_temporary(key)
        }

    @property
    def event(self) -> Event:
        return self._subject.event

    @property
    def pen(self) -> Pen:
        return self._subject.pen

    @property
    def url(self) -> str:
        return ids.place_url(self.event.place, self._public.current.handle.message_id)

    @property
    def out_of_reach(self) -> bool:
        """Whether the event's channel is gone, or refuses the bot."""
        return self._access.blocked or self._outbox.api.has_lost(self.event.place)

    def show(self, event: Event | None = None) -> None:
        if event and event is not self.event:
            self._subject.event, self._subject.changed_at = event, self._outbox.time.now()
        if (posted_in := self._public.current.handle.place) and posted_in.channel != self.event.place.channel:
            self._public.replace()
        self._store.delete_retired()
        self._public.current.want()
        self._show_notices()

    async def post(self, reply: Reply) -> None:
        """Makes the answer to a command the public message, and deletes any older one."""
        self._channels.add_token(await self._public.post(reply, as_follow_up=True))

    def observe(self, permissions: ChannelPermissions) -> None:
        """Notes the bot's permissions in the event's channel, from an interaction there."""
        if self._access.observe(permissions):
            self._try_again()

    def add_token(self, answered: Handle) -> None:
        """Keeps an answered interaction's token, to post with where the bot itself cannot."""
        place = answered.place
        if place and place.channel == self.event.place.channel:
            self._channels.add_token(answered)
            if place.tokens_only or self._access.blocked:
                self._try_again()

    def start_over(self) -> None:
        self._public.current.start_over()
        for notice in self._notices.values():
            notice.hurry()

    def close(self) -> None:
        """Stops storing, because the event's rows have been deleted."""
        self._store.close((self._public.current, *self._notices.values()))

    @property
    def _access(self) -> ChannelAccess:
        return self._channels[self.event.place.channel]

    def _show_notices(self) -> None:
        due = self._subject.display.notices(self.event, self._outbox.time.now())
        for key in [key for key in due if key not in self._told and key not in self._notices]:
            self._notices[key] = self._store.make(
                *key, EventNotice(self._subject, due[key], _is_temporary(key))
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
        for message in (self._public.current, *self._notices.values()):
            message.hurry()
        self.show()


def _is_temporary(key: tuple[str, int]) -> bool:
    return key[0].startswith(REQUEST)
