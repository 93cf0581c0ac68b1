"""Keeps an event's tables in step with its schedule."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from datetime import tzinfo
from random import Random
from typing import Protocol

from bot.events.format_rules import Seeding, derived
from bot.events.formats import RULES_OF, TOURNAMENTS
from bot.events.model import NUMBERS, Deed, Event, Fixture
from bot.events.tournaments import repeating
from bot.hosting.events import series
from bot.hosting.events.event_tables import AT_ONCE, EventTables, at_another_table, together
from bot.hosting.registry import RETRY_SECONDS
from bot.hosting.services import Services
from bot.hosting.tables.host import Host
from bot.runtime.time import Timer
from bot.storage.errors import StorageError
from bot.storage.matches import events
from bot.storage.people import preferences

log = logging.getLogger(__name__)

POLL_SECONDS = 6 * 3600  # between rechecks with no news, since a table damaged in its sleep sends none


class _LiveEvent(Protocol):
    event: Event
    secret: str
    in_step: bool
    vanished: bool

    def locked(self) -> AbstractAsyncContextManager[None]: ...
    async def commit(self, new: Event) -> bool: ...


class Reconciler:
    """Compares the schedule with the stored tables, and opens, judges or closes whatever differs.

    It does so after each change, result, outage and restart, and never relies on having heard of something.
    So a kill loses nothing and doubles nothing.
    """

    def __init__(
        self,
        services: Services,
        host: Host,
        live: _LiveEvent,
        tables: EventTables,
        changed: Callable[[], None],
        open_event: Callable[[Event], Awaitable[Event]],
    ) -> None:
        self._open_event = open_event
        self._services, self._host, self._live, self._tables = services, host, live, tables
        self._rules, self._now, self._changed = RULES_OF[live.event.format], services.time.now, changed
        self._timer: Timer | None = None
        self._rechecking: asyncio.Task[None] | None = None
        self._after_outage = self._recheck_due = False
        self.news_seen = 0  # the substitutes in this many items of the event's news have their seats

    def recheck(self, *, after_outage: bool = False) -> None:
        self._after_outage |= after_outage
        self._recheck_due = True
        if self._rechecking is None or self._rechecking.done():
            self._rechecking = asyncio.create_task(self._recheck())
            self._services.tasks.follow(self._rechecking)

    async def caught_up(self) -> None:
        """Waits for what follows from the changes so far, unless an outage or a failure puts it off."""
        if self._rechecking:
            await asyncio.wait([self._rechecking])

    async def seeding(self) -> Seeding:
        rated = await self._services.database.read(
            events.ratings_of, self._live.event.realm, list(self._live.event.named)
        )
        users = list(self._live.event.named)
        return Seeding(
            rated, self._services.chance.shuffle, await self._services.admission.apart(users, users)
        )

    async def _recheck(self) -> None:
        """Lets go of the lock after each step, so that presses get their turn."""
        while self._recheck_due and self._services.outages.playable and not self._live.vanished:
            self._recheck_due, now = False, self._now()
            due = (self._due_at() or float("inf")) <= now
            try:
                if due:  # nobody may forfeit during an outage, so the step uses `now`, from before this check
                    await self._services.check_connection()
                await self._services.uptime.check()
                async with self._live.locked():
                    if self._services.outages.playable:
                        await self._step(now)
            except Exception as error:
                transient = isinstance(error, StorageError)
                if not (transient or self._live.vanished):
                    log.exception("Event %s could not move on", self._live.event.id)
                self._after_outage |= due and transient  # a player's arrival could not be stored either
                return self._set_timer(self._now() + RETRY_SECONDS * (1 if transient else 30))
        poll_at = self._now() + POLL_SECONDS if self._live.event.undecided else None
        return self._set_timer(min(filter(None, (self._due_at(), poll_at)), default=None))

    async def _step(self, now: float) -> None:
        """Makes one pass over the tables and the schedule, and asks for another if there may be more to do."""
        if self._after_outage:
            await self._give_time_back()
            self._after_outage = False
        event, awaited = self._live.event, {one.table: one for one in self._live.event.undecided if one.table}
        statuses = await self._services.database.read(events.statuses, event.id, list(awaited))
        for fixture in self._live.event.fixtures:
            if (status := statuses.get(fixture.table or 0)) and self._tables.has_news(
                event, fixture, status, now
            ):
                event = await self._tables.judged(event, fixture, now, void=status.void)
        drawing = event.taking_entries and (self._rules.due_at(event) or now) <= now
        seeding = await self.seeding() if drawing else Seeding({}, self._services.chance.shuffle)
        if await self._live.commit(await asyncio.to_thread(self._rules.advance, event, now, seeding)):
            return
        overtaken = [number for number, status in statuses.items() if status.live and number not in awaited]
        await self._tables.concede(event, overtaken)
        await self._tables.overtake(event, overtaken)
        if unopened := [fixture for number, fixture in awaited.items() if number not in statuses]:
            await self._open(unopened[:AT_ONCE], now)
            self.recheck()
            return
        await self._seat_substitutes()
        if event.over and repeating.goes_on(event):
            await self._repeat(now)
            return
        if not self._live.in_step:
            if event.over and event.format not in TOURNAMENTS:
                await self._host.reveal(event.id)
            self._live.in_step = True
            self._changed()

    async def _repeat(self, now: float) -> None:
        """Opens the next edition. Its number follows from this one's secret, so a second try finds the first's."""
        event = self._live.event
        assert event.series is not None
        if repeating.empty_editions(event) >= repeating.MOST_EMPTY:
            await self._live.commit(repeating.stop(event, now, None))
            return
        number = Random(derived(self._live.secret, "next edition")).choice(NUMBERS)
        schedule = series.following(event.series, now, await self._zone())
        opened = await self._open_event(repeating.next_edition(event, now, number, *schedule))
        await self._live.commit(repeating.handed_on(event, opened.starts_at))

    async def _zone(self) -> tzinfo:
        return (await self._services.database.read(preferences.of_realm, self._live.event.realm)).zone

    async def _give_time_back(self) -> None:
        if series.is_missed(self._live.event, self._now()):
            await self._live.commit(series.moved_on(self._live.event, self._now(), await self._zone()))
        event, now = self._live.event, self._now()
        since = max(event.opened_at, event.credited_to or event.round_from)
        lost = self._services.uptime.lost_since(event.place.server, since)
        if not event.over and (given := self._rules.after_outage(event, now, lost)) is not event:
            await self._live.commit(replace(given, credited_to=now))

    async def _open(self, fixtures: list[Fixture], now: float) -> None:
        event = self._live.event
        opened = await together(self._tables.open(event, fixture) for fixture in fixtures)
        for fixture, live in zip(fixtures, opened, strict=True):
            event = event if live else at_another_table(event, fixture, now)
        await self._live.commit(event)

    async def _seat_substitutes(self) -> None:
        event = self._live.event
        come = {one.people[-1].id for one in event.news[self.news_seen :] if one.deed is Deed.SUBSTITUTED}
        sides = {entrant.id for user in come if (entrant := event.entrant_of(user))}
        for fixture in event.undecided:
            if sides.intersection(fixture.sides) and (live := await self._host.find(fixture.table or 0)):
                await self._tables.reseat(live, event, fixture)
        self.news_seen = len(event.news)

    def _due_at(self) -> float | None:
        moments = (
            self._rules.due_at(self._live.event),
            *(fixture.due_at for fixture in self._live.event.undecided),
        )
        return min(filter(None, moments), default=None)

    def _set_timer(self, at: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if at is not None and self._services.outages.playable and not self._live.vanished:
            self._timer = self._services.time.call_later(max(at - self._now(), 0.05), self.recheck)
