"""One event in memory."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from typing import Concatenate, NamedTuple, ParamSpec

from bot.events import forgetting
from bot.events.format_rules import derived
from bot.events.formats import TOURNAMENTS
from bot.events.model import Event, Fixture
from bot.events.tournaments import organising, repeating, substitutes
from bot.hosting.events.event_tables import EventTables, at_another_table
from bot.hosting.events.reconciler import Reconciler
from bot.hosting.registry import Live
from bot.hosting.services import Services
from bot.hosting.tables.host import Host
from bot.hosting.tables.live_table import LiveTable
from bot.locales.voice import N_
from bot.storage.matches import events
from bot.storage.matches.events import StoredEvent
from bot.storage.people import privacy
from bot.table.model import Ending, Person
from bot.table.naming import NUMBERS, told_from
from bot.table.place import Place
from bot.table.refusal import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")

LOST = N_("This event's data is lost or damaged. Tell whoever runs the bot.")


class _Asked(NamedTuple):
    act: Callable[[Event], Event]
    done: "asyncio.Future[None]"


class LiveEvent(Live):
    """Applies what organisers and entrants do to one event. Its `Reconciler` sees to what follows."""

    def __init__(
        self,
        services: Services,
        host: Host,
        stored: StoredEvent,
        changed: Callable[["LiveEvent"], None],
        open_event: Callable[[Event], Awaitable[Event]],
    ) -> None:
        super().__init__()
        self._services, self._host, self._changed = services, host, changed
        self.event, self.secret = stored.event, stored.secret
        self.settled = not stored.live  # it is over, and has nothing more to do or say
        self.in_step = self.settled  # its tables match its schedule
        self._now, self._tables = services.time.now, EventTables(host, stored.secret)
        self._reconciler = Reconciler(services, host, self, self._tables, lambda: changed(self), open_event)
        self._asked: list[_Asked] = []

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
        await self.change(organising.start, await self._reconciler.seeding())

    async def offer_place(self, by: Person, user: int, comer: Person) -> None:
        await self._substitute(substitutes.offer, user, comer, by, user, comer)

    async def take_place(self, comer: Person, entrant: int) -> None:
        gone = substitutes.offer_to(self.event, comer.id, entrant).gone
        await self._substitute(substitutes.accept, gone.id, comer, comer, entrant)

    async def move_to(self, place: Place) -> None:
        """Moves the tables first, so that after a kill the event is still in its old place and can be moved again."""
        async with self.locked():
            moved = organising.move_to(self.event, self._now(), place)
            await self._tables.move_to(await self._open_tables(), place)
            await self.commit(moved)

    def was_opened_by(self, user: int) -> bool:
        """True even if the user has been forgotten since, so that forgetting resets no limit."""
        event = self.event
        return event.opener_mark == self._mark(user) if event.opener_mark else event.organiser.id == user

    async def table_of(self, fixture: Fixture) -> LiveTable | None:
        """The fixture's table, opened now if need be, and with any substitute in their seat."""
        for _ in range(2):
            if self.in_doubt:
                await self.read_back()
            if (fixture := self.event.fixture(fixture.id)).result or self.event.over:
                return await self._host.find(fixture.table or 0)
            if live := await self._tables.open(self.event, fixture):
                if (present := self.event.fixture(fixture.id)).table != live.table.id or present.result:
                    self.recheck()  # the fixture changed while its table opened, so the table must close
                else:
                    await self._tables.reseat(live, self.event, present)
                return live
            await self.change(_with_new_table, fixture)
        return None

    async def record_result(self, fixture: Fixture) -> None:
        """Records the result of the fixture's table now, without waiting for a recheck."""
        async with self.locked():
            if not (fixture := self.event.fixture(fixture.id)).result:
                await self.commit(await self._tables.judged(self.event, fixture, self._now()))

    async def forget(self, user: int, dms: Collection[int]) -> None:
        """Withdraws the user and erases them. A settled event is left to `storage/people/privacy.py`."""
        await self.caught_up()  # a result that they have just earned stands
        async with self.locked():
            if self.settled:
                return
            new = forgetting.forget(self.event, self._now(), user, privacy.new_alias(), dms)
            if self.event.organiser.id == user and not new.opener_mark:
                new = replace(new, opener_mark=self._mark(user))
            if new.name != self.event.name:
                await self._tables.untitle(await self._open_tables())
            await self.commit(new)
        await self.caught_up()

    async def leave_server(self) -> None:
        """Calls a tournament off, or it would reopen its tables in a server where nobody can reach them."""
        if self.event.format in TOURNAMENTS and not self.event.place.tokens_only:
            async with self.locked():
                if not self.event.over:
                    await self.commit(organising.call_off(repeating.stopped(self.event), self._now(), None))
                await self._tables.close(await self._open_tables(), Ending.REMOVED)

    async def settle(self) -> bool:
        """Marks the event as finished for good. False if a correction has reopened it."""
        async with self.locked():
            if self.event.over and self.in_step:
                await self._services.database.write(events.settle, self.event.id)
                self.settled = True
            return self.settled

    async def commit(self, new: Event) -> bool:
        """The caller holds the lock. Returns whether anything changed.

        A fixture is committed with its table's number before the table is created, so none is created twice.
        """
        taken, numbered = [one.table for one in new.undecided if one.table], []
        for fixture in new.undecided:
            if fixture.table is None:
                taken.append(told_from(taken, self._services.chance.randrange(NUMBERS.start, NUMBERS.stop)))
                numbered.append(replace(fixture, table=taken[-1]))
        new = new.with_fixtures(numbered)
        if new.over and new.opener_mark:
            new = replace(new, opener_mark="")
        if new is self.event:
            return False
        try:
            with self._committing():
                await self._services.database.write(events.save, self.event, new)
        except BaseException:
            self.recheck()  # which reloads
            raise
        self._become(new)
        return True

    def recheck(self, *, after_outage: bool = False) -> None:
        self._reconciler.recheck(after_outage=after_outage)

    async def caught_up(self) -> None:
        await self._reconciler.caught_up()

    async def _substitute(
        self, act: Callable[..., Event], gone: int, comer: Person, *arguments: object
    ) -> None:
        async with self.locked():
            new = act(self.event, self._now(), *arguments)
            await self._services.admission.check_event(self.event, new)
            await self._tables.need_replaceable(self.event, gone, comer, self._now())
            await self.commit(new)

    def _mark(self, user: int) -> str:
        return derived(self.secret, f"opener {user}")

    async def _apply(self) -> None:
        asked: list[_Asked] = []
        failure: Exception | None = None
        try:
            async with self.locked():
                asked, self._asked, event = self._asked, [], self.event
                for act, done in asked:
                    try:
                        new = event if done.cancelled() else act(event)
                        await self._services.admission.check_event(event, new)
                        event = new
                    except Exception as refusal:
                        if not done.done():
                            done.set_exception(refusal)
                await self.commit(event)
        except Exception as error:
            failure = error
            if not asked:
                asked, self._asked = self._asked, []
        for _, done in asked:
            if not done.done():
                done.set_exception(failure) if failure else done.set_result(None)

    async def _open_tables(self) -> list[int]:
        statuses = await self._services.database.read(events.statuses, self.event.id, ())
        return [number for number, status in statuses.items() if status.live]

    @property
    def _may_be_stale(self) -> bool:
        return self.in_doubt or self.settled  # any process may forget a person in a settled event's rows

    async def _reload(self) -> None:
        stored = await self._services.database.read(events.readable, self.event.id)
        if stored is None:
            if not self.vanished:
                log.error("Event %s is no longer in the database, or cannot be read", self.event.id)
            self.vanished = True
            self._changed(self)
            raise Refusal(LOST)
        self.in_doubt = False
        if stored.live or not self.settled:
            self._reconciler.news_seen = 0
            self._become(stored.event, settled=not stored.live)
        else:
            self.event = stored.event

    def _become(self, event: Event, *, settled: bool = False) -> None:
        self.event, self.settled, self.in_step = event, settled, False
        self._changed(self)
        self.recheck()


def _with_new_table(event: Event, now: float, fixture: Fixture) -> Event:
    return at_another_table(event, fixture, now) if fixture in event.undecided else event
