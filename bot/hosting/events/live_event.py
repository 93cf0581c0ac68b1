"""An event in memory. It has one lock, commits before it shows, and keeps its tables in step with its schedule."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Concatenate, NamedTuple, ParamSpec

from bot.events import forgetting
from bot.events.format_rules import Seeding, derived
from bot.events.formats import RULES_OF, TOURNAMENTS
from bot.events.model import Deed, Event, Fixture
from bot.events.tournaments import organising, substitutes
from bot.hosting.events.event_tables import AT_ONCE, EventTables, at_another_table, together
from bot.hosting.services import Services
from bot.hosting.tables.host import Host
from bot.hosting.tables.live_table import RETRY_SECONDS, LiveTable
from bot.locales.voice import N_
from bot.runtime.time import Timer
from bot.storage.errors import StorageError
from bot.storage.matches import events
from bot.storage.matches.events import StoredEvent
from bot.storage.matches.states import Unreadable
from bot.storage.people import privacy
from bot.table.model import Ending, Person
from bot.table.place import Place
from bot.table.refusal import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")

LOST = N_("This event's data is lost or damaged. Tell whoever runs the bot.")
LOOK_IN = 6 * 3600  # on tables that have said nothing, as one that was damaged in its sleep cannot


class _Asked(NamedTuple):
    act: Callable[[Event], Event]
    done: "asyncio.Future[None]"


class LiveEvent:
    """It never relies on having heard of something: `recheck` compares the schedule with the stored tables."""

    def __init__(
        self, services: Services, host: Host, stored: StoredEvent, changed: Callable[["LiveEvent"], None]
    ) -> None:
        self._services, self._host, self._changed = services, host, changed
        self.event, self.secret = stored.event, stored.secret
        self.settled = not stored.live  # it is over, and has nothing more to do or say
        self.in_step = self.settled  # its tables are as its schedule says
        self.vanished = False  # the database came back without it, or with it damaged
        self._rules, self._now = RULES_OF[stored.event.format], services.time.now
        self._tables = EventTables(host, stored.secret)
        self._lock = asyncio.Lock()
        self._asked: list[_Asked] = []
        self._timer: Timer | None = None
        self._rechecking: asyncio.Task[None] | None = None
        self._doubt = self._after_outage = self._recheck_due = False
        self._news_seen = 0  # the substitutes in so much of its news have their seats

    async def change(
        self, act: Callable[Concatenate[Event, float, P], Event], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Applies a pure function of `events`. What follows from it happens soon after.

        Changes that wait for the lock share one commit, so that a crowd does not queue for the disk.
        """
        done = asyncio.get_running_loop().create_future()
        self._asked.append(_Asked(lambda event: act(event, self._now(), *args, **kwargs), done))
        if len(self._asked) == 1:
            self._services.tasks.spawn(self._apply())
        await done

    async def start(self) -> None:
        await self.change(organising.start, await self._seeding())

    async def offer_place(self, by: Person, user: int, comer: Person) -> None:
        await self._substitute(substitutes.offer, user, comer, by, user, comer)

    async def take_place(self, comer: Person, entrant: int) -> None:
        gone = substitutes.offer_to(self.event, comer.id, entrant).gone
        await self._substitute(substitutes.accept, gone.id, comer, comer, entrant)

    async def move_to(self, place: Place) -> None:
        """Its tables go first, so that after a kill the event is still out of reach, and can be moved again."""
        async with self._locked():
            moved = organising.move_to(self.event, self._now(), place)
            await self._tables.move_to(await self._open_tables(), place)
            await self._commit(moved)

    def was_opened_by(self, user: int) -> bool:
        """Even if they have been forgotten since, so that forgetting resets no limit."""
        event = self.event
        return event.opener_mark == self._mark(user) if event.opener_mark else event.organiser.id == user

    async def table_of(self, fixture: Fixture) -> LiveTable | None:
        """Its table, opened now if it is not yet, and with any substitute in their seat."""
        for _ in range(2):
            if self._doubt:
                await self.read_back()
            if (fixture := self.event.fixture(fixture.id)).result or self.event.over:
                return await self._host.find(fixture.table or 0)
            if live := await self._tables.open(self.event, fixture):
                if (present := self.event.fixture(fixture.id)).table != live.table.id or present.result:
                    self.recheck()  # it was overtaken while it opened, and must be closed
                else:
                    await self._tables.reseat(live, self.event, present)
                return live
            await self.change(_elsewhere, fixture)
        return None

    async def take_in(self, fixture: Fixture) -> None:
        """Judges its table now."""
        async with self._locked():
            if not (fixture := self.event.fixture(fixture.id)).result:
                await self._commit(await self._tables.judged(self.event, fixture, self._now()))

    async def forget(self, user: int, dms: Collection[int]) -> None:
        """They are withdrawn, and it keeps nothing of them. One that is settled is left to `storage/privacy.py`."""
        await self.caught_up()  # a result that they have just earned stands
        async with self._locked():
            if self.settled:
                return
            new = forgetting.forget(self.event, self._now(), user, privacy.new_alias(), dms)
            if self.event.organiser.id == user and not new.opener_mark:
                new = replace(new, opener_mark=self._mark(user))
            if new.name != self.event.name:
                await self._tables.untitle(await self._open_tables())
            await self._commit(new)
        await self.caught_up()

    async def leave_server(self) -> None:
        """Else each of its tables would be opened again, in a server where nobody can reach it."""
        if self.event.format in TOURNAMENTS and not self.event.place.tokens_only:
            async with self._locked():
                if not self.event.over:
                    await self._commit(organising.call_off(self.event, self._now(), None))
                await self._tables.close(await self._open_tables(), Ending.REMOVED)

    async def settle(self) -> bool:
        """False if it has come to life again."""
        async with self._locked():
            if self.event.over and self.in_step:
                await self._services.database.write(events.settle, self.event.id)
                self.settled = True
            return self.settled

    def doubt(self) -> None:
        """Has it read back from the database before anything else happens in it."""
        self._doubt = True

    async def read_back(self) -> None:
        async with self._locked():
            pass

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

    @asynccontextmanager
    async def _locked(self) -> AsyncIterator[None]:
        async with self._lock:
            if self._doubt or self.settled:  # any process may forget a person in a settled event's rows
                await self._reload()
            yield

    async def _substitute(
        self, act: Callable[..., Event], gone: int, comer: Person, *arguments: object
    ) -> None:
        async with self._locked():
            new = act(self.event, self._now(), *arguments)
            await self._tables.need_replaceable(self.event, gone, comer, self._now())
            await self._commit(new)

    def _mark(self, user: int) -> str:
        return derived(self.secret, f"opener {user}")

    async def _apply(self) -> None:
        asked: list[_Asked] = []
        failure: Exception | None = None
        try:
            async with self._locked():
                asked, self._asked, event = self._asked, [], self.event
                for act, done in asked:
                    try:
                        event = event if done.cancelled() else act(event)
                    except Exception as refusal:
                        done.set_exception(refusal)
                await self._commit(event)
        except Exception as error:
            failure = error
            if not asked:
                asked, self._asked = self._asked, []
        for _, done in asked:
            if not done.done():
                done.set_exception(failure) if failure else done.set_result(None)

    async def _recheck(self) -> None:
        """It lets go of the lock after each step, so that presses get their turn."""
        while self._recheck_due and self._host.playable and not self.vanished:
            self._recheck_due, now = False, self._now()
            due = (self._due_at() or float("inf")) <= now
            try:
                if due:  # nobody loses by not coming while they could not, so a step knows no later time
                    await self._services.check_line()
                await self._services.uptime.check()
                async with self._locked():
                    if self._host.playable:
                        await self._step(now)
            except Exception as error:
                passing = isinstance(error, StorageError)
                if not (passing or self.vanished):
                    log.exception("Event %s could not move on", self.event.id)
                self._after_outage |= due and passing  # nor could their coming be stored
                return self._wind(self._now() + RETRY_SECONDS * (1 if passing else 30))
        look_in = self._now() + LOOK_IN if self.event.undecided else None
        return self._wind(min(filter(None, (self._due_at(), look_in)), default=None))

    async def _step(self, now: float) -> None:
        """One pass over its tables and its schedule. It asks for another if there may be more to do."""
        if self._after_outage:
            await self._give_time_back()
            self._after_outage = False
        event, awaited = self.event, {one.table: one for one in self.event.undecided if one.table}
        statuses = await self._services.database.read(events.statuses, event.id, list(awaited))
        for fixture in self.event.fixtures:
            if (status := statuses.get(fixture.table or 0)) and self._tables.has_news(
                event, fixture, status, now
            ):
                event = await self._tables.judged(event, fixture, now, void=status.void)
        drawing = event.taking_entries and (self._rules.due_at(event) or now) <= now
        seeding = await self._seeding() if drawing else Seeding({}, self._services.chance.shuffle)
        if await self._commit(await asyncio.to_thread(self._rules.advance, event, now, seeding)):
            return
        overtaken = [number for number, status in statuses.items() if status.live and number not in awaited]
        await self._tables.concede(event, overtaken)
        await self._tables.overtake(event, overtaken)
        if unopened := [fixture for number, fixture in awaited.items() if number not in statuses]:
            await self._open(unopened[:AT_ONCE], now)
            self.recheck()
            return
        await self._seat_substitutes()
        if not self.in_step:
            if event.over and event.format not in TOURNAMENTS:
                await self._host.reveal(event.id)
            self.in_step = True
            self._changed(self)

    async def _give_time_back(self) -> None:
        event, now = self.event, self._now()
        since = max(event.opened_at, event.credited_to or event.round_from)
        lost = self._services.uptime.lost_since(event.place.server, since)
        if not event.over and (given := self._rules.after_outage(event, now, lost)) is not event:
            await self._commit(replace(given, credited_to=now))

    async def _open(self, fixtures: list[Fixture], now: float) -> None:
        event = self.event
        opened = await together(self._tables.open(event, fixture) for fixture in fixtures)
        for fixture, live in zip(fixtures, opened, strict=True):
            event = event if live else at_another_table(event, fixture, now)
        await self._commit(event)

    async def _seat_substitutes(self) -> None:
        event = self.event
        come = {one.people[-1].id for one in event.news[self._news_seen :] if one.deed is Deed.SUBSTITUTED}
        sides = {entrant.id for user in come if (entrant := event.entrant_of(user))}
        for fixture in event.undecided:
            if sides.intersection(fixture.sides) and (live := await self._host.find(fixture.table or 0)):
                await self._tables.reseat(live, event, fixture)
        self._news_seen = len(event.news)

    async def _open_tables(self) -> list[int]:
        statuses = await self._services.database.read(events.statuses, self.event.id, ())
        return [number for number, status in statuses.items() if status.live]

    async def _seeding(self) -> Seeding:
        rated = await self._services.database.read(
            events.ratings_of, self.event.realm, list(self.event.named)
        )
        return Seeding(rated, self._services.chance.shuffle)

    async def _commit(self, new: Event) -> bool:
        """A fixture is committed with the number of its table, which is why no table can be made twice."""
        for fixture in new.undecided:
            if fixture.table is None:
                new = new.with_fixture(fixture, table=self._services.chance.randrange(10**11, 10**12))
        if new.over and new.opener_mark:
            new = replace(new, opener_mark="")
        if new is self.event:
            return False
        try:
            await self._services.database.write(events.save, self.event, new)
        except BaseException:
            self.doubt()  # it may have landed
            self.recheck()
            raise
        self._become(new)
        return True

    async def _reload(self) -> None:
        stored = None
        with suppress(Unreadable):
            stored = await self._services.database.read(events.load, self.event.id)
        if stored is None:
            if not self.vanished:
                log.error("Event %s is no longer in the database, or cannot be read", self.event.id)
            self.vanished = True
            self._changed(self)
            raise Refusal(LOST)
        self._doubt = False
        if stored.live or not self.settled:
            self._news_seen = 0
            self._become(stored.event, settled=not stored.live)
        else:
            self.event = stored.event

    def _become(self, event: Event, *, settled: bool = False) -> None:
        self.event, self.settled, self.in_step = event, settled, False
        self._changed(self)
        self.recheck()

    def _due_at(self) -> float | None:
        moments = (self._rules.due_at(self.event), *(fixture.due_at for fixture in self.event.undecided))
        return min(filter(None, moments), default=None)

    def _wind(self, at: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if at is not None and self._host.playable and not self.vanished:
            self._timer = self._services.time.call_later(max(at - self._now(), 0.05), self.recheck)


def _elsewhere(event: Event, now: float, fixture: Fixture) -> Event:
    return at_another_table(event, fixture, now) if fixture in event.undecided else event
