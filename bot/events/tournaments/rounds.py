"""What knockout, Swiss and league share: rounds of matches between two sides."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.events.format_rules import Seeding, derived
from bot.events.model import Decision, Deed, Event, Fixture, FixtureResult, Stage, Standing
from bot.events.tournaments import entries
from bot.locales.voice import DEFAULT
from bot.table.kinds import DAY
from bot.table.lobby import gathering
from bot.table.model import Conditions, Ending, Seat
from bot.table.setup import Clock
from bot.table.snapshot import Snapshot
from bot.table.spec import TableSpec

WAIT = 10 * 60
MOST_REPLAYS = 1  # of a table that ended with no winner
CONDITIONS = Conditions(strangers=False, posted=False)


@dataclass(frozen=True)
class Tournament:
    """The `FormatRules` of a format that plays in rounds. Each format supplies its pairing and its ranking."""

    rounds: Callable[[Event], int]
    pair: Callable[[Event], list[tuple[int, ...]]]  # the next round's sides by slot; nothing if there is none
    standings: Callable[[Event], list[Standing]]
    in_days: bool = False  # its pairings need no results, so a round opens on time though matches go on
    leaves_out_absent: bool = False  # after a no-show, until they press to return

    def advance(self, event: Event, now: float, seeding: Seeding) -> Event:
        if event.taking_entries and now >= entries.due_at(event):
            event = _on_time(event, now, seeding)
        while event.stage is Stage.RUNNING:
            event = _walkovers(event)
            waiting = any(not self.in_days or one.round == event.round for one in event.undecided)
            if waiting and not (self.in_days and now >= self._round_ends(event)):
                break
            if pairs := self.pair(event):
                event = self._next_round(event, now, pairs)
            elif event.undecided:
                break
            else:
                event = replace(event, stage=Stage.FINISHED, ended_at=now)
        return event

    def due_at(self, event: Event) -> float | None:
        if event.taking_entries:
            return entries.due_at(event)
        more = event.stage is Stage.RUNNING and self.in_days and event.round < self.rounds(event)
        return self._round_ends(event) if more else None

    def after_outage(self, event: Event, now: float, lost: float) -> Event:
        """Every wait gets the time back, and has at least ten minutes left. A set start keeps its hour if it can."""
        if event.taking_entries and event.starts_at and event.starts_at < now + WAIT:
            return replace(event, starts_at=now + WAIT)
        if lost:
            event = replace(event, round_from=max(event.round_from, event.opened_at) + lost)
        for fixture in event.undecided:
            if fixture.due_at and (due_at := max(fixture.due_at + lost, now + WAIT)) != fixture.due_at:
                event = event.with_fixture(fixture, due_at=due_at)
        return event

    def table(self, event: Event, fixture: Fixture, secret: str) -> TableSpec:
        rules, at_once = event.setup.rules, event.setup.clock is Clock.DAILY
        sides = [event.by_id[side].players for side in fixture.sides]
        people = [sides[rules.side(seat)][seat // rules.sides] for seat in range(rules.players)]
        return TableSpec(
            event.realm,
            event.place,
            people[0],
            event.setup,
            derived(secret, f"table {fixture.table}"),
            tuple(Seat(person) if at_once else Seat(held_for=person) for person in people),
            CONDITIONS,
            started=at_once,
            event=event.id,
            title=event.name,
            language=event.language or DEFAULT,
        )

    def judge(self, event: Event, fixture: Fixture, table: Snapshot, now: float) -> Event:
        seen, sides = table.table, range(len(fixture.sides))
        if table.void:
            return (
                self._replay(event, fixture, now)
                if self._may_replay(event, fixture)
                else _noted_void(event, fixture)
            )
        if seen.winner is not None:
            result = FixtureResult(Decision.PLAYED, fixture.sides[seen.winner], table.view(None).score)
        elif seen.in_lobby and len(came := gathering.sides_that_came(seen)) < len(sides):
            result = (
                FixtureResult(Decision.WALKOVER, fixture.sides[came[0]])
                if came
                else FixtureResult(Decision.NO_SHOW)
            )
        elif seen.ending is None:
            return event.with_fixture(fixture, due_at=None) if seen.in_play and fixture.due_at else event
        elif seen.ending is Ending.EXPIRED:
            blamed = {
                seen.rules.side(one.seat)
                for one in seen.tenures
                if one.person.id in table.abandoners and seen.seats[one.seat].person == one.person
            }
            stayed = [fixture.sides[side] for side in sides if side not in blamed]
            result = (
                FixtureResult(Decision.WALKOVER, stayed[0])
                if len(stayed) == 1
                else FixtureResult(Decision.UNFINISHED)
            )
        elif fixture.replays < MOST_REPLAYS or seen.ending is Ending.OVERTAKEN:
            return self._replay(event, fixture, now)
        else:
            result = FixtureResult(Decision.UNFINISHED)
        if self.leaves_out_absent and (seen.in_lobby or seen.ending is Ending.EXPIRED):
            for side in {*fixture.sides} - {result.winner}:
                event = event.with_entrant(event.by_id[side], absent=True)
        return event.with_fixture(fixture, result=result, due_at=None)

    def wait_ends(self, event: Event, now: float) -> float:
        return now + (event.round_days * DAY if self.in_days else WAIT)

    def _round_ends(self, event: Event) -> float:
        return event.round_from + event.round_days * DAY

    def _next_round(self, event: Event, now: float, pairs: list[tuple[int, ...]]) -> Event:
        first, due_at = len(event.fixtures) + 1, self.wait_ends(event, now)
        added = (
            Fixture(first + slot, event.round + 1, slot, sides, due_at=due_at)
            for slot, sides in enumerate(pairs)
        )
        return replace(event, fixtures=(*event.fixtures, *added), round_from=now, credited_to=now)

    def _may_replay(self, event: Event, fixture: Fixture) -> bool:
        """A void result that later pairings were made from stands, until the organiser corrects it."""
        played = fixture.result is None or fixture.result.how is Decision.PLAYED
        return played and event.stage is Stage.RUNNING and (self.in_days or fixture.round == event.round)

    def _replay(self, event: Event, fixture: Fixture, now: float) -> Event:
        again = {"table": None, "result": None, "due_at": self.wait_ends(event, now)}
        event = event.with_fixture(fixture, replays=fixture.replays + 1, **again)
        return event.telling(Deed.REPLAY, now, None, fixture=fixture.id)


def _on_time(event: Event, now: float, seeding: Seeding) -> Event:
    if event.starts_at and event.stage is Stage.ENTERING:
        return replace(
            event, stage=Stage.CHECKING_IN, check_in_from=now, starts_at=max(event.starts_at, now + 60)
        )
    if event.starts_at and entries.can_start(event):
        return entries.draw(event, now, seeding)
    return replace(event, stage=Stage.CALLED_OFF, ended_at=now).telling(Deed.CALLED_OFF, now, None)


def _noted_void(event: Event, fixture: Fixture) -> Event:
    if (result := fixture.result) and result.how is Decision.PLAYED and not result.void:
        return event.with_fixture(fixture, result=replace(result, void=True))
    return event


def _walkovers(event: Event) -> Event:
    """Decides the fixtures that lack two sides who are still in."""
    for fixture in event.undecided:
        left = [side for side in fixture.sides if not event.by_id[side].withdrawn]
        if len(left) < 2:
            how = (
                Decision.NO_SHOW
                if not left
                else Decision.BYE
                if len(fixture.sides) == 1
                else Decision.WALKOVER
            )
            event = event.with_fixture(
                fixture, result=FixtureResult(how, next(iter(left), None)), due_at=None
            )
    return event
