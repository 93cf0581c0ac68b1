"""Every event that this process owns."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.events.formats import TOURNAMENTS
from bot.events.model import Event, Stage
from bot.hosting.events.live_event import LOST, LiveEvent
from bot.hosting.outages.uptime import EVENT_BEATS, IDLE_BEATS
from bot.hosting.services import Services
from bot.hosting.tables.host import Host, Overseer
from bot.hosting.tables.live_table import RETRY_SECONDS
from bot.runtime.time import Timer
from bot.storage.errors import StorageError
from bot.storage.matches import events
from bot.storage.matches.events import StoredEvent
from bot.storage.matches.states import Unreadable
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.table.snapshot import Snapshot

log = logging.getLogger(__name__)

NUMBERS = range(10**12, 10**13)  # none is a table's, so the two can share the store of messages
LAST_WORDS = 24 * 3600  # for which an event that is over stays in memory, and its message up to date


class EventHost(Overseer):
    def __init__(self, services: Services, host: Host) -> None:
        self._services, self._host, self._database = services, host, services.database
        self.live: dict[int, LiveEvent] = {}
        self._settled: WeakValueDictionary[int, LiveEvent] = WeakValueDictionary()
        self._loading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._settling: dict[int, Timer] = {}
        self._listeners: list[Callable[[Event], None]] = []
        self.on_settled: Callable[[int], None] = lambda _: None
        host.subscribe(self._hear)
        host.overseer = self
        services.uptime.event_is_running = lambda: any(_is_timed(live.event) for live in self.live.values())

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        """It hears of every commit, and of every event once play can go on after a restart. It must not wait."""
        self._listeners.append(listener)

    def new_number(self) -> int:
        return self._services.chance.choice(NUMBERS)

    async def open(self, event: Event) -> LiveEvent:
        """Makes it once, however often its number is asked for."""
        if not self._owned(event.place):
            raise ValueError(f"Event {event.id} is another process's to make")
        async with self._lock_of(event.id):
            try:
                if known := await self._load(event.id):
                    return known
            except Unreadable:
                raise Refusal(LOST) from None
            stored = StoredEvent(event, self._services.chance.randbytes(32).hex())
            try:
                await self._database.write(events.create, event, stored.secret)
            except StorageError:
                self._later(RETRY_SECONDS, lambda: self.find(event.id))  # it may have landed
                raise
            self._announce(live := self._admit(stored))
            live.recheck()
            return live

    async def find(self, number: int) -> LiveEvent | None:
        """None if there is none, or it is unreadable or another process's."""
        async with self._lock_of(number):
            try:
                return await self._load(number)
            except Unreadable as error:
                log.error("%s, and is left as it is", error)
                return None

    async def place_of(self, number: int) -> Place | None:
        """That of any process's event."""
        if live := self.live.get(number):
            return live.event.place
        return await self._database.read(events.place_of, number)

    def in_realm(self, realm: int) -> list[LiveEvent]:
        return [live for live in self.live.values() if live.event.realm == realm]

    async def restore(self) -> None:
        """Loads its events, and reads back those in doubt. They are shown and move on when the host resumes."""
        for live in list(self.live.values()):
            with suppress(Refusal):
                await live.read_back()
        for number, place in (await self._database.read(events.unsettled)).items():
            if place is None or (self._owned(place) and number not in self.live):
                try:
                    if stored := await self._database.read(events.load, number):
                        self.live.setdefault(number, self._known(number) or self._admit(stored))
                except Unreadable as error:
                    log.error("%s, and is left as it is", error)

    async def forget(self, user: int, dms: Collection[int]) -> None:
        """In those that this process owns and are not settled."""
        for number in await self._database.read(events.unsettled_naming, user):
            with suppress(Refusal):  # it is damaged, so `storage/privacy.py` sees to it
                if live := await self.find(number):
                    await live.forget(user, dms)

    def resumed(self) -> None:
        for live in list(self.live.values()):
            self._announce(live)
            live.recheck(after_outage=True)

    def doubt(self) -> None:
        for live in self.live.values():
            live.doubt()

    def voided(self, snapshot: Snapshot) -> None:
        self._hear(snapshot)

    async def leave_server(self, server: int) -> None:
        for live in self.in_realm(server):
            with suppress(Refusal):
                await live.leave_server()

    def _hear(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        begun = table.in_play and not snapshot.step and not table.board
        if (live := self.live.get(table.event or 0)) and (table.ending or begun):
            live.recheck()
        elif (
            table.ending and not table.event
        ):  # it played on, and a correction may have given it back its place
            for live in self.in_realm(table.realm):
                if any(one.table == table.id for one in live.event.undecided):
                    live.recheck()

    def _owned(self, place: Place) -> bool:
        return self._services.shards.own(place.server)

    def _known(self, number: int) -> LiveEvent | None:
        return self.live.get(number) or self._settled.get(number)

    def _lock_of(self, number: int) -> asyncio.Lock:
        return self._loading.setdefault(number, asyncio.Lock())

    async def _load(self, number: int) -> LiveEvent | None:
        """One that is not in memory has settled, or its making was committed though it seemed to fail."""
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
        live = LiveEvent(self._services, self._host, stored, self._announce)
        (self.live if stored.live else self._settled)[stored.event.id] = live
        return live

    def _announce(self, live: LiveEvent) -> None:
        event = live.event
        if timer := self._settling.pop(event.id, None):
            timer.cancel()
        if live.vanished:
            self._let_go(live)
            return
        self.live[event.id] = live
        self._services.uptime.hurry(EVENT_BEATS if _is_timed(event) else IDLE_BEATS)
        if event.over and live.in_step:
            delay = max(60, (event.ended_at or 0) + LAST_WORDS - self._services.time.now())
            self._settling[event.id] = self._later(delay, lambda: self._settle(live))
        for listener in self._listeners:
            try:
                listener(event)
            except Exception:  # it is committed, and the other listeners must hear of it
                log.exception("A listener failed at event %s", event.id)

    async def _settle(self, live: LiveEvent) -> None:
        with suppress(Refusal):
            if await live.settle():
                self._settling.pop(live.event.id, None)
                self._settled[live.event.id] = live
                self._let_go(live)

    def _let_go(self, live: LiveEvent) -> None:
        if self.live.pop(live.event.id, None):
            self.on_settled(live.event.id)

    def _later(self, delay: float, work: Callable[[], Awaitable[object]]) -> Timer:
        """Tries until the database takes it. An outage ends that, as `restore` and `resumed` then see to it."""

        async def attempt() -> None:
            try:
                if self._host.playable:
                    await work()
            except StorageError:
                self._later(min(2 * delay, 600), work)

        return self._services.time.call_later(delay, lambda: self._services.tasks.spawn(attempt()))


def _is_timed(event: Event) -> bool:
    """Whether it has waits so short that an outage must be timed to within minutes."""
    return event.stage is Stage.RUNNING and event.format in TOURNAMENTS
