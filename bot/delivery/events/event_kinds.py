"""An event's messages: the one that is kept up to date, and the notices that are posted once."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.delivery.sync.access import ChannelAccess
from bot.delivery.sync.kind import MessageKind
from bot.delivery.sync.public import PublicKind
from bot.events.model import Event, Stage
from bot.hosting.preference_cache import Held, voice_for
from bot.storage.matches.messages import Handle
from bot.storage.people.preferences import Preferences, RealmSettings
from bot.table.place import Place
from bot.ui.events.display import Drawing, EventDisplay, foot, pictured
from bot.ui.kit.components import Screen
from bot.ui.kit.pen import Pen


@dataclass
class EventSubject:
    """What an event's messages are drawn from."""

    event: Event
    display: EventDisplay
    settings: Held[RealmSettings]
    changed_at: float

    @property
    def pen(self) -> Pen:
        return Pen(voice_for(Preferences(self.event.language), self.settings.value, public=True))


@dataclass
class EventMessageKind(MessageKind):
    """The base of the messages that show one event."""

    subject: EventSubject

    def names(self) -> list[str]:
        return [person.name for person in self.subject.event.named.values()]


@dataclass
class PublicEvent(PublicKind, EventMessageKind):
    """The event as its chat sees it: the entrants, and then the bracket or the standings."""

    usual_gap = 2.0  # merges a rush of entries or results

    @property
    def place(self) -> Place:
        return self.subject.event.place

    def render(self, handle: Handle) -> Screen:
        subject, event, pen = self.subject, self.subject.event, self.subject.pen
        screen, last = subject.display.screen(pen, event), foot(pen, event, self.as_of(subject.changed_at))
        box, *rest = screen.parts
        return screen._replace(parts=[box | {"components": [*box["components"], last]}, *rest])

    def has_picture(self) -> bool:
        return self._drawing() is not None

    async def draw(self, screen: Screen) -> Screen:
        drawing = self._drawing()
        return (
            pictured(screen, drawing, await self.store.services.painter.picture(drawing.draw))
            if drawing
            else screen
        )

    def may_post(self) -> bool:
        return self.subject.event.stage is not Stage.CALLED_OFF

    def edited_often(self) -> bool:
        return False

    def still_changing(self) -> bool:
        return not self.subject.event.over

    def _drawing(self) -> Drawing | None:
        return self.subject.display.drawing(self.subject.pen, self.subject.event)


@dataclass
class EventNotice(EventMessageKind):
    """A message that is posted once when it falls due, such as the call to a round."""

    words: Callable[[Pen], Screen]
    temporary: bool  # it is deleted once it is no longer due
    due: bool = True
    cooldown_retries: int = 3  # no later change would prompt another try

    def render(self, handle: Handle) -> Screen:
        return self.words(self.subject.pen)

    def wanted(self, handle: Handle) -> bool:
        return self.due or not self.temporary

    def destination(self, handle: Handle) -> Handle | None:
        return replace(handle, place=self.subject.event.place) if self.due and not handle.posts else None

    def posting_token(self, target: Handle, access: ChannelAccess) -> Handle | None:
        return None if target.exists else access.follow_up_token()
