"""What a home's messages are drawn from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.delivery.delivery import Delivery
from bot.events.formats import TOURNAMENTS
from bot.events.model import Event
from bot.hosting.preference_cache import Held, voice_for
from bot.storage.people.preferences import Preferences, RealmSettings
from bot.table.model import Table
from bot.table.place import Place
from bot.ui.kit import ids
from bot.ui.kit.components import Screen
from bot.ui.kit.pen import Pen

PING_BUTTON = "home:ping"  # only a panel has it


class Overview(NamedTuple):
    """What the home's readers may know of, each with the link to its public message if it has one."""

    tables: Sequence[tuple[Table, str | None]]
    tournaments: Sequence[tuple[Event, str]]


class HomeDisplay(NamedTuple):
    """The screens of a home, which its feature supplies."""

    panel: Callable[[Pen, Overview], Screen]
    call: Callable[[Pen, Table, Sequence[int]], Screen]  # to these members, for the table's last seat


@dataclass
class HomeSubject:
    """One server's settings and open tables, awake or asleep."""

    server: int
    settings: Held[RealmSettings]
    delivery: Delivery
    display: HomeDisplay
    tables: dict[int, Table] = field(default_factory=dict)

    @property
    def place(self) -> Place:
        """The home. Its channel is 0 if the server has none."""
        return Place.in_server(self.server, self.settings.value.home or 0)

    @property
    def usable(self) -> bool:
        """Whether there is a home, and the bot may write in it."""
        return self.delivery.outbox.api.may_post(self.place)

    @property
    def pen(self) -> Pen:
        return Pen(voice_for(Preferences(), self.settings.value, public=True))

    def shown_tables(self) -> list[Table]:
        return [
            table
            for table in self.tables.values()
            if (table.posted or table.kind.runs_itself or table.place == self.place)
            and self._is_open(table.place)
        ]

    def overview(self) -> Overview:
        events = self.delivery.events
        return Overview(
            [(table, self._url(table)) for table in self.shown_tables()],
            [
                (event, events.url(event))
                for event in events.newest.values()
                if event.realm == self.server and event.format in TOURNAMENTS and not event.over
                if self._is_open(event.place)
            ],
        )

    def _is_open(self, place: Place) -> bool:
        return self.delivery.outbox.api.is_open_to_readers(place, self.place)

    def _url(self, table: Table) -> str | None:
        """A thread is linked as a whole, and so is a sleeper's channel, since those links never need an edit."""
        if not table.posted:
            return None
        messages = None if table.place.parent or table.tempo.sleeps else self.delivery.tables.get(table.id)
        return messages.url if messages else ids.place_url(table.place)
