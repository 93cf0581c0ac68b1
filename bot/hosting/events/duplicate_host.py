"""Runs the daily deal and challenges."""

import asyncio
import hashlib
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo
from functools import reduce

from bot import ai
from bot.engine.match import Match
from bot.events import duplicate
from bot.events.formats import RULES_OF
from bot.events.model import NUMBERS, Event, Fixture, Format
from bot.hosting.computers import NotReady
from bot.hosting.events.event_host import EventHost
from bot.hosting.events.live_event import LiveEvent
from bot.hosting.registry import RETRY_SECONDS
from bot.hosting.services import Services
from bot.hosting.tables.live_table import LiveTable
from bot.locales.voice import N_
from bot.storage.errors import StorageError
from bot.table.model import Mover, Person, Seat
from bot.table.place import Place
from bot.table.play import endings
from bot.table.play.moves import match_of
from bot.table.refusal import CLOSED, Refusal
from bot.table.results.past import PastMatch, SecondOpinion, decisions, past_match
from bot.table.setup import Level
from bot.table.state import TableState

DAY = timedelta(days=1)


class TooMany(Exception):
    """No other challenge may be opened while those in `running` are open."""

    def __init__(self, running: list[Event]) -> None:
        self.running = running


class DuplicateHost:
    """Opens duplicate events, deals each person their next board, and has the computer play it too."""

    def __init__(self, services: Services, events: EventHost) -> None:
        self._services, self._events, self._now = services, events, services.time.now
        self._playing: dict[int, asyncio.Task[None]] = {}  # by event
        self._challenging = asyncio.Lock()
        events.subscribe(self._event_changed)

    async def daily(self, place: Place, person: Person, zone: tzinfo) -> LiveEvent:
        """A date has one set of boards in a realm, in whichever time zone it is asked for.

        If the time zone has moved west, today's boards may have closed, and tomorrow's then open early.
        If an outage has kept yesterday's open, whoever began them finishes them first.
        """
        day = datetime.fromtimestamp(self._now(), zone).date()
        before = self._events.live.get(daily_number(place.realm, day - DAY))
        if before and duplicate.is_midway(before.event, person.id):
            return before
        while True:
            number = daily_number(place.realm, day)
            if not await self._events.find(number):  # the computer would begin to play its boards
                self._services.need_time_to_spare()
            event = self._new(number, Format.DAILY, place, person, _end_of(day, zone), day.isoformat())
            live = await self._events.open(event)
            if self._now() < (live.event.closes_at or 0):
                return live
            day += DAY

    async def day_before(self, event: Event) -> Event | None:
        if not event.day:
            return None
        return await self.of_day(event.realm, date.fromisoformat(event.day) - DAY)

    async def of_day(self, realm: int, day: date) -> Event | None:
        """That date's daily deal, if anyone opened it."""
        live = await self._events.find(daily_number(realm, day))
        return live.event if live else None

    def next_day_at(self, event: Event, zone: tzinfo) -> float | None:
        """When the next daily deal opens. None for a challenge, or if it has opened already."""
        at = _end_of(date.fromisoformat(event.day), zone) if event.day else 0
        return at if at > self._now() else None

    async def challenge(self, place: Place, person: Person, language: str | None = None) -> LiveEvent:
        async with self._challenging:
            there = self._events.in_realm(place.realm)
            running = [one for one in there if one.event.format is Format.CHALLENGE and not one.event.over]
            if len(running) >= duplicate.MOST_CHALLENGES or any(
                one.was_opened_by(person.id) for one in running
            ):
                raise TooMany([one.event for one in running])
            self._services.need_time_to_spare()
            closes_at = self._now() + duplicate.CHALLENGE_LIFE
            event = self._new(self._events.new_number(), Format.CHALLENGE, place, person, closes_at)
            return await self._events.open(replace(event, language=language))

    async def next_board(self, live: LiveEvent, person: Person) -> LiveTable | None:
        """The person's first unfinished board, or None once they have played all or the boards have closed."""
        mark, streak = duplicate.mark(live.secret, person.id), 0
        if live.event.entrant_of(person.id) is None:
            self._services.need_time_to_spare()
            if (before := await self.day_before(live.event)) and (earlier := before.entrant_of(person.id)):
                streak = duplicate.streak(before, earlier.id)
        while not duplicate.is_through(live.event, person.id):
            self._need_computers(live.event)
            await live.change(duplicate.next_board, person, mark, ai.EDITION, streak)
            entrant = live.event.entrant_of(person.id)
            if entrant is None or (latest := duplicate.boards_of(live.event, entrant.id)[-1]).result:
                break
            if (table := await live.table_of(latest)) and not table.table.ending:
                return table
            await live.record_result(latest)  # the board ended, and the event has not heard of it yet
        return None

    async def replay(self, live: LiveEvent, attempt: Fixture) -> tuple[PastMatch, list[SecondOpinion] | None]:
        """One entrant's finished board with every card, and the computer's choice at each of their decisions."""
        state, choose = await self._state_of(live, attempt), self._services.computers.choose_steadily
        if attempt.table is None:
            return _face_up(state), []
        [person] = live.event.by_id[attempt.sides[0]].players
        with suppress(NotReady):
            return _face_up(state), [
                SecondOpinion(
                    len(view.tricks), move, await choose(view, state.table.setup.level, state.secret)
                )
                for view, move in decisions(state, person.id)
            ]
        return _face_up(state), None

    async def face_up(self, live: LiveEvent, attempt: Fixture) -> PastMatch:
        return _face_up(await self._state_of(live, attempt))

    async def _state_of(self, live: LiveEvent, attempt: Fixture) -> TableState:
        if attempt.table is None:
            return self._computers_attempt(live, attempt)
        if (table := await live.table_of(attempt)) is None:
            raise Refusal(CLOSED)
        return table.state

    async def computer_has_played(self, live: LiveEvent, patience: float) -> None:
        if playing := self._playing.get(live.event.id):
            await asyncio.wait([playing], timeout=patience)

    def _new(
        self, number: int, kind: Format, place: Place, by: Person, closes_at: float, day: str = ""
    ) -> Event:
        level = self._services.computers.best_level
        return duplicate.opened(number, kind, place, by, level, ai.EDITION, self._now(), closes_at, day)

    def _need_computers(self, event: Event) -> None:
        if event.setup.level is Level.EXPERT and self._services.computers.best_level is not Level.EXPERT:
            raise Refusal(
                N_("These boards need the expert player, which is not running here now. Try again later.")
            )

    def _event_changed(self, event: Event) -> None:
        if event.format not in duplicate.BOARDS or event.id in self._playing:
            return
        if duplicate.lacking_computer(event) or _upgraded(event):
            self._playing[event.id] = task = asyncio.create_task(self._play_all(self._events.live[event.id]))
            self._services.tasks.follow(task)

    async def _play_all(self, live: LiveEvent) -> None:
        try:
            with suppress(NotReady, StorageError):
                if _upgraded(live.event):
                    await live.change(duplicate.under_edition, ai.EDITION)
                while lacking := duplicate.lacking_computer(live.event):
                    match = await self._play(live, lacking[0])
                    result = replace(duplicate.result_of(match.outcomes[0]), moves=match.hands[0].moves)
                    await live.change(duplicate.with_computer, lacking[0].round, result, ai.EDITION)
                return
            if not live.event.over:
                self._services.time.call_later(RETRY_SECONDS * 5, lambda: self._event_changed(live.event))
        finally:
            del self._playing[live.event.id]

    async def _play(self, live: LiveEvent, board: Fixture) -> Match:
        dealt = self._dealt(live, board)
        match = match_of(dealt)
        while match.turn is not None:
            view = match.view(match.turn)
            match = match.play(
                await self._services.computers.choose_steadily(view, dealt.table.setup.level, dealt.secret)
            )
        return match

    def _dealt(self, live: LiveEvent, board: Fixture) -> TableState:
        """The board as dealt, before any move."""
        return RULES_OF[live.event.format].table(live.event, board, live.secret).make(0, self._now())

    def _computers_attempt(self, live: LiveEvent, attempt: Fixture) -> TableState:
        assert attempt.result is not None
        dealt = self._dealt(
            live, next(one for one in live.event.in_round(attempt.round) if one.sides != attempt.sides)
        )
        table = replace(dealt.table, seats=(Seat(),) * len(dealt.table.seats), tenures=())
        match = reduce(Match.play, attempt.result.moves, match_of(dealt))
        return dealt._replace(table=table, match=match, movers=Mover.COMPUTER * match.step)


def daily_number(realm: int, day: date) -> int:
    return NUMBERS[int.from_bytes(hashlib.sha256(f"{realm} {day}".encode()).digest()) % len(NUMBERS)]


def _end_of(day: date, zone: tzinfo) -> float:
    return datetime.combine(day + DAY, time(), zone).timestamp()


def _upgraded(event: Event) -> bool:
    return any(one.edition != ai.EDITION for one in event.undecided)


def _face_up(state: TableState) -> PastMatch:
    return past_match(state._replace(table=endings.revealed(state.table)))
