"""Hears of every commit to an event, and keeps its messages up to date."""

from collections.abc import Iterable, Mapping

from bot.delivery.events.event_messages import EventMessages
from bot.delivery.services import DeliveryServices
from bot.delivery.sync.store import Stored
from bot.events.model import Event, Format
from bot.storage.matches import messages
from bot.storage.matches.messages import Handle
from bot.ui.events.display import EventDisplay
from bot.ui.kit import ids


class EventDelivery:
    """Holds an `EventMessages` for each event in memory that has something to show in a chat."""

    def __init__(self, services: DeliveryServices, displays: Mapping[Format, EventDisplay]) -> None:
        self._services, self._displays = services, displays
        self.newest: dict[int, Event] = {}
        self.messages: dict[int, EventMessages] = {}

    def show(self, event: Event) -> None:
        self.newest[event.id] = event
        if event.place.channel < 0:  # its chat has been forgotten
            self._close(event.id)
        elif event.format in self._displays:
            if event.id not in self.messages:
                self.messages[event.id] = self._messages_of(event, None)
            self.messages[event.id].show(event)

    def url(self, event: Event) -> str:
        return self.messages[event.id].url if event.id in self.messages else ids.place_url(event.place)

    def add_token(self, event: int | None, answered: Handle) -> None:
        if known := self.messages.get(event or 0):
            known.add_token(answered)

    def redraw(self, realm: int) -> None:
        for one in self.messages.values():
            if one.event.realm == realm:
                one.show()

    def start_over(self) -> None:
        for one in self.messages.values():
            one.start_over()

    async def restore(self, events: Iterable[Event]) -> None:
        """Loads the stored messages of these events. Nothing is sent until the next `show`."""
        for event in list(events):
            self.newest.setdefault(event.id, event)
            if event.format in self._displays and event.place.channel > 0 and event.id not in self.messages:
                handles = (await self._services.database.read(messages.load, event.id)).get(event.id, {})
                self.messages.setdefault(event.id, self._messages_of(event, handles))
        await self._services.preferences.load([], {one.event.realm for one in self.messages.values()})

    def unload(self, event: int) -> None:
        self.newest.pop(event, None)
        self._close(event)

    def _messages_of(self, event: Event, stored: Stored | None) -> EventMessages:
        return EventMessages(event, self._displays[event.format], stored, self._services)

    def _close(self, event: int) -> None:
        if gone := self.messages.pop(event, None):
            gone.close()
