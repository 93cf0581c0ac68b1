"""What an event does to its tables."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.events.formats import RULES_OF, TOURNAMENTS
from bot.events.model import Announcement, Deed, Event, Fixture
from bot.events.tournaments import progress
from bot.hosting.tables.host import Host, NumberTaken
from bot.hosting.tables.live_table import LiveTable
from bot.storage.matches.events import Status
from bot.storage.matches.states import Unreadable
from bot.table.lobby import gathering
from bot.table.model import Ending, Person, Table
from bot.table.place import Place
from bot.table.play import endings
from bot.table.refusal import Refusal
from bot.table.results import fairness

T = TypeVar("T")

AT_ONCE = 16


class EventTables:
    """Opens, reads and closes one event's tables. It commits nothing to the event itself."""

    def __init__(self, host: Host, secret: str) -> None:
        self._host, self._secret = host, secret

    async def open(self, event: Event, fixture: Fixture) -> LiveTable | None:
        """None if the fixture's number is unusable: another table has it, or its own table is damaged."""
        assert fixture.table is not None
        try:
            return await self._host.create(
                fixture.table, RULES_OF[event.format].table(event, fixture, self._secret)
            )
        except (NumberTaken, Unreadable):
            return None

    async def reseat(self, live: LiveTable, event: Event, fixture: Fixture) -> None:
        seats = RULES_OF[event.format].table(event, fixture, self._secret).seats
        people = [person for seat in seats if (person := seat.person or seat.held_for)]

        await live.change(lambda table, now: gathering.reseat(table, now, people, live.snapshot.step))

    async def need_replaceable(self, event: Event, user: int, comer: Person, now: float) -> None:
        """Refuses a substitution that any of that player's matches in play would refuse."""
        entrant = event.entrant_of(user)
        for fixture in progress.to_play(event, entrant) if entrant else ():
            live = await self._read(fixture.table or 0)
            if live and live.table.in_play and (seat := live.table.seat_of(user)) is not None:
                fairness.need_replaceable(live.table, now, seat, comer)

    def has_news(self, event: Event, fixture: Fixture, status: Status, now: float) -> bool:
        if fixture.result or event.over:
            return status.void and (event.format in TOURNAMENTS or not event.over)
        astray = status.awake and fixture.table not in self._host.live  # damaged, or made by a failed commit
        return (
            astray or not status.live or (bool(fixture.due_at) and (status.started or _is_due(fixture, now)))
        )

    async def judged(self, event: Event, fixture: Fixture, now: float, *, void: bool = False) -> Event:
        """The event with that table's outcome. `void` is from the database, as memory may have missed it."""
        if (live := await self._read(fixture.table or 0)) is None:
            return event if fixture.result else at_another_table(event, fixture, now)
        if live.table.in_lobby:
            if not _is_due(fixture, now):
                return event
            await self.reseat(live, event, fixture)
            if all(seat.person for seat in live.table.seats):
                await live.begin()  # all have come, if not within ten minutes of each other
        return RULES_OF[event.format].judge(event, fixture, replace(live.snapshot, void=void), now)

    async def close(self, numbers: Iterable[int], ending: Ending) -> None:
        async def close(number: int) -> None:
            if live := await self._read(number):
                with suppress(Refusal):  # it ended meanwhile
                    await live.change(endings.end, ending)

        await _in_batches(close, numbers)

    async def overtake(self, event: Event, numbers: Iterable[int]) -> None:
        """Closes or detaches the tables whose matches the event no longer waits for."""

        async def overtake(number: int) -> None:
            if live := await self._read(number):
                table, match = live.table, live.state.match
                begun = match is not None and not fairness.never_came(table, match, live.state.movers)
                plays_on = begun and (table.start.rated or _has_forgotten_player(event, number))
                await live.change(fairness.overtaken, plays_on=plays_on)

        await _in_batches(overtake, numbers)

    async def concede(self, event: Event, numbers: Collection[int]) -> None:
        """Concedes the matches that a player left by withdrawing, so that withdrawing erases no loss."""
        quitters = [one.by for one in event.news if one.deed is Deed.WITHDREW and _withdrew_themselves(one)]
        for number in numbers if quitters else ():
            live = await self._read(number)
            for person in quitters:
                if (
                    live
                    and not live.table.kind.run_by_players
                    and live.table.in_play
                    and person
                    and live.table.seat_of(person.id) is not None
                ):
                    with suppress(Refusal):  # it ended meanwhile
                        await live.change(gathering.withdraw, person)

    async def move_to(self, numbers: Iterable[int], place: Place) -> None:
        """Each table loses its public messages, and gets a new thread if the bot may make one there."""

        def moved(table: Table) -> Table:
            return replace(table, place=place, conditions=replace(table.conditions, posted=False))

        for number in numbers:
            if live := await self._read(number):
                await live.amend(moved)

    async def untitle(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            if live := await self._read(number):
                await live.amend(lambda table: replace(table, title=""))

    async def _read(self, number: int) -> LiveTable | None:
        """The table as the database has it, even if its last commit seemed to fail."""
        with suppress(Unreadable, Refusal):
            if live := await self._host.find(number):
                await live.read_back()
                return live
        return None


def at_another_table(event: Event, fixture: Fixture, now: float) -> Event:
    """Replaces a table that was lost through no fault of its players, who get a whole new wait."""
    if (tournament := TOURNAMENTS.get(event.format)) is None:
        return event.with_fixture(fixture, table=None)
    event = event.with_fixture(fixture, table=None, due_at=tournament.wait_ends(event, now))
    return event.telling(Deed.REPLAY, now, None, fixture=fixture.id)


async def together(work: Iterable[Awaitable[T]]) -> list[T]:
    """Runs the work at once, to share a commit. Unlike `gather`, it leaves nothing running after a failure."""
    done = []
    for outcome in await asyncio.gather(*work, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
        done.append(outcome)
    return done


async def _in_batches(work: Callable[[int], Awaitable[None]], numbers: Iterable[int]) -> None:
    waiting = list(numbers)
    for start in range(0, len(waiting), AT_ONCE):
        await together(map(work, waiting[start : start + AT_ONCE]))


def _has_forgotten_player(event: Event, table: int) -> bool:
    """Being forgotten must cost a player's opponents no more than at an ordinary table, rated or not."""
    fixture = progress.at_table(event, table) if event.format in TOURNAMENTS else None
    return bool(fixture and any(player.id < 0 for player in progress.players_of(event, fixture)))


def _withdrew_themselves(news: Announcement) -> bool:
    return news.by is not None and any(person.id == news.by.id for person in news.people)


def _is_due(fixture: Fixture, now: float) -> bool:
    return fixture.due_at is not None and fixture.due_at <= now
