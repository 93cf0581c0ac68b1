"""An event's messages: the one that is kept up to date, and the notices that are posted once."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.delivery.painter import Painter
from bot.delivery.sync.access import Access
from bot.delivery.sync.kind import Kind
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
    face: EventDisplay
    settings: Held[RealmSettings]
    access: Access
    changed_at: float

    @property
    def pen(self) -> Pen:
        return Pen(voice_for(Preferences(self.event.language), self.settings.value, public=True))


@dataclass
class OfEvent(Kind):
    showing: EventSubject

    def names(self) -> list[str]:
        return [person.name for person in self.showing.event.named.values()]


@dataclass
class PublicEvent(OfEvent):
    painter: Painter
    gap_between: Callable[[], float]
    discard: Callable[[Handle], None]
    _booked: float | None = None  # when its next picture may be drawn

    def render(self, handle: Handle) -> Screen:
        showing, event, pen = self.showing, self.showing.event, self.showing.pen
        screen = showing.face.screen(pen, event)
        dated = showing.changed_at if event.place.tokens_only and not event.over else None
        box, *rest = screen.parts
        return screen._replace(
            parts=[box | {"components": [*box["components"], foot(pen, event, dated)]}, *rest]
        )

    def ready_at(self, outbox: Outbox) -> float:
        now = outbox.time.now()
        if self._booked is None and self._drawing():
            self._booked = self.painter.book(now, self.showing.event.id)
        return self._booked or now

    async def dress(self, screen: Screen, handle: Handle) -> Screen:
        self._booked = None
        if (drawing := self._drawing()) is None:
            return screen
        return pictured(screen, drawing, await self.painter.event(drawing.draw))

    def home(self, handle: Handle) -> Handle | None:
        event = self.showing.event
        return None if event.stage is Stage.CALLED_OFF else replace(handle, place=event.place)

    def urgent(self, handle: Handle) -> bool:
        return not handle.exists

    def gap(self) -> float:
        return self.gap_between()

    def hurried(self) -> bool:
        return False

    def lasting(self) -> bool:
        return not self.showing.event.over

    def abandon(self, handle: Handle) -> None:
        self.discard(handle)  # it would mislead

    def _drawing(self) -> Drawing | None:
        showing = self.showing
        possible = showing.access.may_attach and self.painter.draws_tables
        return showing.face.drawing(showing.pen, showing.event) if possible else None


@dataclass
class EventNotice(OfEvent):
    words: Callable[[Pen], Screen]
    passing: bool  # it is deleted once it is no longer due
    due: bool = True
    rests: int = 3

    def render(self, handle: Handle) -> Screen:
        return self.words(self.showing.pen)

    def wanted(self, handle: Handle) -> bool:
        return self.due or not self.passing

    def home(self, handle: Handle) -> Handle | None:
        return replace(handle, place=self.showing.event.place) if self.due and not handle.posts else None

    def spare(self, aim: Handle, access: Access) -> Handle | None:
        return None if aim.exists else access.spare()
