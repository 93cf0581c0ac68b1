"""The registry of the events that this process owns."""

import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress

from bot.events.forgetting import costs
from bot.events.formats import TOURNAMENTS
from bot.events.model import NUMBERS, Event, Stage
from bot.hosting.events.live_event import LOST, LiveEvent
from bot.hosting.outages.uptime import EVENT_BEATS, IDLE_BEATS
from bot.hosting.registry import RETRY_SECONDS, Registry
from bot.hosting.services import Services
from bot.hosting.tables.host import Host
from bot.runtime.backoff import Backoff
from bot.runtime.time import Timer
from bot.storage.errors import StorageError
from bot.storage.matches import events
from bot.storage.matches.events import StoredEvent
from bot.storage.matches.states import Unreadable
from bot.table.forgetting import Cost
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.table.snapshot import Snapshot

log = logging.getLogger(__name__)

KEPT_AFTER_END = (
    24 * 3600
)  # seconds for which an event that is over stays in memory, and its message up to date
LONGEST_RETRY = 600


class EventHost(Registry[LiveEvent, Event]):
    """Opens, finds and loads events, and has each recheck itself when one of its tables starts or ends."""

    def __init__(self, services: Services, host: Host) -> None:
        super().__init__(services)
        self._host = host
        self._settling: dict[int, Timer] = {}
        self.on_settled: Callable[[int], None] = lambda _: None
        self.after_forgetting: list[Callable[[int], Awaitable[None]]] = []  # awaited with a user's id
        host.subscribe(self._table_changed)
        host.on_voided.append(self._table_changed)
        host.before_leaving.append(self.leave_server)
        services.outages.on_resume.append(self._resume)
        services.uptime.on_gap.append(self._resume)
        services.uptime.event_is_running = lambda: any(_is_timed(live.event) for live in self.live.values())

    def new_number(self) -> int:
        return self._services.chance.choice(NUMBERS)

    async def open(self, event: Event, *, by_itself: bool = False) -> LiveEvent:
        """Creates the event once, however often its number is asked for. `by_itself`, no ban stands in its way."""
        if not self._owned(event.place):
            raise ValueError(f"Event {event.id} is another process's to make")
        async with self._lock_of(event.id):
            try:
                if known := await self._load(event.id):
                    return known
            except Unreadable:
                raise Refusal(LOST) from None
            if not by_itself:
                await self._services.admission.need_allowed(event.realm, event.organiser)
            stored = StoredEvent(event, self._services.chance.randbytes(32).hex())
            try:
                await self._database.write(events.create, event, stored.secret)
            except StorageError:
                self._later(RETRY_SECONDS, lambda: self.find(event.id))  # it may have been committed
                raise
            self._announce(live := self._admit(stored))
            live.recheck()
            return live

    async def _open_edition(self, event: Event) -> Event:
        return (await self.open(event, by_itself=True)).event

    async def find(self, number: int) -> LiveEvent | None:
        """None if the event is missing, unreadable or another process's."""
        async with self._lock_of(number):
            try:
                return await self._load(number)
            except Unreadable as error:
                log.error("%s, and is left as it is", error)
                return None

    async def place_of(self, number: int) -> Place | None:
        """Works for any process's event."""
        if live := self.live.get(number):
            return live.event.place
        return await self._database.read(events.place_of, number)

    def in_realm(self, realm: int) -> list[LiveEvent]:
        return [live for live in self.live.values() if live.event.realm == realm]

    async def restore(self) -> None:
        """Loads this process's events and reloads those in doubt. They move on when the outage ends."""
        await self.read_back()
        for number, place in (await self._database.read(events.unsettled)).items():
            if place is None or (self._owned(place) and number not in self.live):
                try:
                    if stored := await self._database.read(events.load, number):
                        self.live.setdefault(number, self._known(number) or self._admit(stored))
                except Unreadable as error:
                    log.error("%s, and is left as it is", error)

    async def costs_of_forgetting(self, user: int) -> list[Cost]:
        """In any process's events. Only another's are read, since a big league is slow to load."""
        found = []
        for number in await self._database.read(events.unsettled_naming, user):
            if live := self.live.get(number):
                found += costs(live.event, user)
            elif stored := await self._database.read(events.readable, number):
                found += costs(stored.event, user)
        return found

    async def forget(self, user: int, dms: Collection[int]) -> None:
        """Forgets the user in this process's unsettled events."""
        for number in await self._database.read(events.unsettled_naming, user):
            with suppress(Refusal):  # it is damaged, so `storage/people/privacy.py` does the forgetting
                if live := await self.find(number):
                    await live.forget(user, dms)
        for listener in self.after_forgetting:
            await listener(user)

    async def leave_server(self, server: int) -> None:
        for live in self.in_realm(server):
            with suppress(Refusal):
                await live.leave_server()

    def _resume(self) -> None:
        for live in list(self.live.values()):
            self._announce(live)
            live.recheck(after_outage=True)

    def _table_changed(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        begun = table.in_play and not snapshot.step and not table.kind.duplicate
        if (live := self.live.get(table.event or 0)) and (table.ending or begun):
            live.recheck()
        elif table.ending and table.kind.run_by_players:
            # A match that played on without its tournament may have got its place back by a correction.
            for live in self.in_realm(table.realm):
                if any(one.table == table.id for one in live.event.undecided):
                    live.recheck()

    async def _load(self, number: int) -> LiveEvent | None:
        """An event that is not in memory has settled, or its creation only seemed to fail."""
        if live := self._known(number):
            if live.settled:
                await live.read_back()
            return live
        stored = await self._database.read(events.load, number)
        if stored is None or not self._owned(stored.event.place):
            return None
        if (live := self._known(number)) is None and not (live := self._admit(stored)).settled:
            self._announce(live)
            live.recheck(after_outage=True)
        return live

    def _admit(self, stored: StoredEvent) -> LiveEvent:
        live = LiveEvent(self._services, self._host, stored, self._announce, self._open_edition)
        (self.live if stored.live else self._ended)[stored.event.id] = live
        return live

    def _announce(self, live: LiveEvent) -> None:
        event = live.event
        if timer := self._settling.pop(event.id, None):
            timer.cancel()
        if live.vanished:
            self._unload(live)
            return
        self.live[event.id] = live
        self._services.uptime.hurry(EVENT_BEATS if _is_timed(event) else IDLE_BEATS)
        if event.over and live.in_step:
            delay = max(60, (event.ended_at or 0) + KEPT_AFTER_END - self._services.time.now())
            self._settling[event.id] = self._later(delay, lambda: self._settle(live))
        self._tell_listeners(event.id, event)

    async def _settle(self, live: LiveEvent) -> None:
        with suppress(Refusal):
            if await live.settle():
                self._settling.pop(live.event.id, None)
                self._ended[live.event.id] = live
                self._unload(live)

    def _unload(self, live: LiveEvent) -> None:
        if self.live.pop(live.event.id, None):
            self.on_settled(live.event.id)

    def _later(self, delay: float, work: Callable[[], Awaitable[object]]) -> Timer:
        """Tries until the database takes the work. After an outage, `restore` and `_resume` do it instead."""
        services, backoff = self._services, Backoff(2 * delay, LONGEST_RETRY)

        async def attempt() -> None:
            try:
                if services.outages.playable:
                    await work()
            except StorageError:
                schedule(backoff.delay())

        def schedule(wait: float) -> Timer:
            return services.time.call_later(wait, lambda: services.tasks.spawn(attempt()))

        return schedule(delay)


def _is_timed(event: Event) -> bool:
    """Whether the event has waits so short that an outage must be timed to within minutes."""
    return event.stage is Stage.RUNNING and event.format in TOURNAMENTS
