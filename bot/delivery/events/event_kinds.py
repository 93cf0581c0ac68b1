"""An event's messages: the one that is kept up to date, and the notices that are posted once."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.delivery.painter import Painter
from bot.delivery.sync.access import ChannelAccess
from bot.delivery.sync.kind import MessageKind
from bot.delivery.sync.outbox import Outbox
from bot.events.model import Event, Stage
from bot.hosting.preference_cache import Held, voice_for
from bot.storage.matches.messages import Handle
from bot.storage.people.preferences import Preferences, RealmSettings
from bot.ui.events.display import Drawing, EventDisplay, foot, pictured
from bot.ui.kit.components import Screen
from bot.ui.kit.pen import Pen


@dataclass
class EventSubject:
    """What an event's messages are drawn from."""

    event: Event
    display: EventDisplay
    settings: Held[RealmSettings]
    access: ChannelAccess
    changed_at: float

    @property
    def pen(self) -> Pen:
        return Pen(voice_for(Preferences(self.event.language), self.settings.value, public=True))


@dataclass
class EventMessageKind(MessageKind):
    subject: EventSubject

    def names(self) -> list[str]:
        return [person.name for person in self.subject.event.named.values()]


@dataclass
class PublicEvent(EventMessageKind):
    painter: Painter
    gap_between: Callable[[], float]
    discard: Callable[[Handle], None]
    _booked: float | None = None  # when its next picture may be drawn

    def render(self, handle: Handle) -> Screen:
        subject, event, pen = self.subject, self.subject.event, self.subject.pen
        screen = subject.display.screen(pen, event)
        dated = subject.changed_at if event.place.tokens_only and not event.over else None
        box, *rest = screen.parts
        return screen._replace(
            parts=[box | {"components": [*box["components"], foot(pen, event, dated)]}, *rest]
        )

    def picture_ready_at(self, outbox: Outbox) -> float:
        now = outbox.time.now()
        if self._booked is None and self._drawing():
            self._booked = self.painter.book(now, self.subject.event.id)
        return self._booked or now

    async def add_picture(self, screen: Screen, handle: Handle) -> Screen:
        self._booked = None
        if (drawing := self._drawing()) is None:
            return screen
        return pictured(screen, drawing, await self.painter.event(drawing.draw))

    def destination(self, handle: Handle) -> Handle | None:
        event = self.subject.event
        return None if event.stage is Stage.CALLED_OFF else replace(handle, place=event.place)

    def urgent(self, handle: Handle) -> bool:
        return not handle.exists

    def gap(self) -> float:
        return self.gap_between()

    def edited_often(self) -> bool:
        return False

    def still_changing(self) -> bool:
        return not self.subject.event.over

    def abandon(self, handle: Handle) -> None:
        self.discard(handle)  # it would mislead

    def _drawing(self) -> Drawing | None:
        subject = self.subject
        possible = subject.access.may_attach and self.painter.draws_tables
        return subject.display.drawing(subject.pen, subject.event) if possible else None


@dataclass
class EventNotice(EventMessageKind):
    words: Callable[[Pen], Screen]
    temporary: bool  # it is deleted once it is no longer due
    due: bool = True
    cooldown_retries: int = 3

    def render(self, handle: Handle) -> Screen:
        return self.words(self.subject.pen)

    def wanted(self, handle: Handle) -> bool:
        return self.due or not self.temporary

    def destination(self, handle: Handle) -> Handle | None:
        return replace(handle, place=self.subject.event.place) if self.due and not handle.posts else None

    def posting_token(self, target: Handle, access: ChannelAccess) -> Handle | None:
        return None if target.exists else access.follow_up_token()
