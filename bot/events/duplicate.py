"""Duplicate Hokm: everyone plays the same boards alone, and is ranked against the others who did."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import replace

from bot.engine.rules import Value
from bot.engine.terms import Outcome
from bot.events import ranking
from bot.events.format_rules import Seeding, derived
from bot.events.model import Decision, Entrant, Event, Fixture, FixtureResult, Format, Stage, Standing
from bot.locales.voice import N_
from bot.table.model import Conditions, Ending, Person, Seat
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.table.setup import Level
from bot.table.snapshot import Snapshot
from bot.table.spec import TableSpec

BOARDS = {Format.DAILY: 4, Format.CHALLENGE: 8}
DAY = 24 * 3600
CHALLENGE_LIFE = 3 * DAY
LAST_MINUTES, OVERTIME = 10 * 60, 3600  # of a daily deal
MOST_CHALLENGES = 3  # open at once in a realm, each by another person
COMPUTER = 1  # the entrant who is always in the field
CONDITIONS = Conditions(strangers=False, reveals_deals=False, counts=False, posted=False)
CLOSED = N_("These boards have closed.")


def opened(
    number: int,
    kind: Format,
    place: Place,
    by: Person,
    level: Level,
    edition: int,
    now: float,
    closes_at: float,
    day: str = "",
) -> Event:
    # Every hand scores, so a board is one hand.
    choices: dict[str, Value] = {"target": 1, "clock": "off", "level": level.value}
    field = (Entrant(COMPUTER, ()),)
    event = Event(number, kind, place, by, choices, now, rounds=BOARDS[kind], closes_at=closes_at, day=day)
    return replace(event, stage=Stage.RUNNING, entrants=field, edition=edition)


def mark(secret: str, user: int) -> str:
    """Recognises a user who has been forgotten, without storing their id."""
    return derived(secret, f"user {user}")


def next_board(
    event: Event, now: float, person: Person, user_mark: str, edition: int, streak: int = 0
) -> Event:
    """Deals the person their first unplayed board, unless they are at one or have played all."""
    if event.over or now >= (event.closes_at or 0):
        return event
    if (entrant := event.entrant_of(person.id)) is None:
        if any(one.mark == user_mark for one in event.entrants):
            raise Refusal(N_("You have already played these boards, before your data was deleted."))
        entrant = Entrant(len(event.entrants) + 1, (person,), mark=user_mark, streak=streak)
        event = replace(event, entrants=(*event.entrants, entrant))
    begun = boards_of(event, entrant.id)
    if len(begun) == event.rounds or not all(one.result for one in begun):
        return event
    return _with_fixture(event, len(begun) + 1, entrant.id, edition)


def under_edition(event: Event, now: float, edition: int) -> Event:
    """After an upgrade, records that boards in play continue with this edition of the computer players."""
    for fixture in event.undecided:
        if fixture.edition != edition:
            event = event.with_fixture(fixture, edition=edition)
    return event


def boards_of(event: Event, entrant: int) -> list[Fixture]:
    return sorted((one for one in event.fixtures if one.sides == (entrant,)), key=lambda one: one.round)


def fixture_of(event: Event, entrant: int, board: int) -> Fixture | None:
    return next((one for one in boards_of(event, entrant) if one.round == board), None)


def played_out(event: Event, entrant: int, board: int) -> Fixture | None:
    attempt = fixture_of(event, entrant, board)
    return attempt if attempt and attempt.result and attempt.result.how is Decision.PLAYED else None


def may_see(event: Event, user: int, board: int) -> bool:
    """Until the event closes, only someone who has finished a board may see anything of it."""
    entrant = event.entrant_of(user)
    played = boards_of(event, entrant.id) if entrant else []
    return event.over or any(one.round == board and one.result for one in played)


def need_sight(event: Event, user: int, board: int) -> None:
    if not (event.in_round(board) and may_see(event, user, board)):
        raise Refusal(N_("Play that board first. Then you can see how it went."))


def is_through(event: Event, user: int) -> bool:
    """Whether the user has finished every board, or the event is over."""
    return may_see(event, user, event.rounds or 0)


def is_midway(event: Event, user: int) -> bool:
    return event.entrant_of(user) is not None and not is_through(event, user)


def sharer(event: Event, user: int) -> Entrant:
    entrant = event.entrant_of(user)
    if entrant is None or not is_through(event, user):
        raise Refusal(N_("Play every board first. Then you can share your score."))
    return entrant


def share(event: Event, now: float, user: int) -> Event:
    if (entrant := sharer(event, user)).shared:
        raise Refusal(N_("You have already shared this score."))
    return event.with_entrant(entrant, shared=True)


def streak(event: Event, entrant: int) -> int:
    """The days in a row, up to this one, on which the entrant played every board to its end."""
    whole = event.day and all(
        played_out(event, entrant, board) for board in range(1, BOARDS[event.format] + 1)
    )
    return event.by_id[entrant].streak + 1 if whole else 0


def with_table(event: Event, table: Snapshot) -> Event:
    """The event as it will be once it has recorded that table's result."""
    fixture = next((one for one in event.undecided if one.table == table.table.id), None)
    return Duplicate().judge(event, fixture, table, 0) if fixture else event


def lacking_computer(event: Event) -> list[Fixture]:
    """One fixture of each board that someone has begun, and the computer has not played."""
    begun = {one.round: one for one in event.fixtures}
    return [
        begun[board] for board in sorted(begun.keys() - {one.round for one in boards_of(event, COMPUTER)})
    ]


def with_computer(event: Event, now: float, board: int, result: FixtureResult, edition: int) -> Event:
    return (
        event
        if fixture_of(event, COMPUTER, board)
        else _with_fixture(event, board, COMPUTER, edition, result)
    )


def result_of(outcome: Outcome) -> FixtureResult:
    """A board's result. The entrant's side comes first."""
    points = tuple(outcome.points * (side == outcome.winner) for side in range(2))
    return FixtureResult(Decision.PLAYED, points=points, tricks=outcome.tricks)


def merit(result: FixtureResult) -> tuple[int, ...]:
    """Points, then tricks won less tricks lost. An unfinished board is below any other."""
    if result.how is not Decision.PLAYED:
        return ()
    return result.points[0] - result.points[1], result.tricks[0] - result.tricks[1]


def matchpoints(event: Event, board: int) -> dict[int, float]:
    """By entrant: the percentage of the others on that board whom they beat, a tie counting half."""
    merits = {one.sides[0]: merit(one.result) for one in event.in_round(board) if one.result}
    field = sorted(merits.values())

    def share(own: tuple[int, ...]) -> float:
        beaten_and_not_above = bisect_left(field, own) + bisect_right(field, own) - 1
        return 50 * beaten_and_not_above / (len(field) - 1) if len(field) > 1 else 50

    return {entrant: share(own) if own else 0 for entrant, own in merits.items()}


def shares_of(event: Event, entrant: int) -> dict[int, float]:
    """The entrant's matchpoints, by finished board."""
    return {
        one.round: matchpoints(event, one.round)[entrant] for one in boards_of(event, entrant) if one.result
    }


class Duplicate:
    """The `FormatRules` of the daily deal and of a challenge."""

    def advance(self, event: Event, now: float, seeding: Seeding) -> Event:
        if event.over or now < (event.closes_at or 0):
            return event
        fixtures = (
            one if one.result else replace(one, result=FixtureResult(Decision.UNFINISHED))
            for one in event.fixtures
        )
        entrants = tuple(replace(one, mark="") for one in event.entrants)
        return replace(event, stage=Stage.FINISHED, ended_at=now, fixtures=tuple(fixtures), entrants=entrants)

    def due_at(self, event: Event) -> float | None:
        return None if event.over else event.closes_at

    def after_outage(self, event: Event, now: float, lost: float) -> Event:
        """A challenge gets the time back. A daily deal belongs to its date, so it only lets people finish.

        It stays open if the outage took its last minutes from someone, unless the next day is over too.
        """
        if event.closes_at is None:
            return event
        if not event.day:
            return replace(event, closes_at=event.closes_at + lost) if lost else event
        too_late = min(event.closes_at, event.opened_at + DAY) + DAY
        cut_short = event.closes_at - LAST_MINUTES < now < too_late
        if cut_short and any(is_midway(event, user) for user in event.named if user > 0):
            return replace(event, closes_at=now + OVERTIME)
        return event

    def table(self, event: Event, fixture: Fixture, secret: str) -> TableSpec:
        [person] = event.by_id[fixture.sides[0]].players
        dealt_by = derived(secret, f"board {fixture.round}")
        spec = TableSpec(event.realm, event.place, person, event.setup, dealt_by, (Seat(person),), CONDITIONS)
        return replace(spec, started=True, event=event.id, board=fixture.round)

    def judge(self, event: Event, fixture: Fixture, table: Snapshot, now: float) -> Event:
        if table.table.ending is None:
            return event
        played = table.table.ending is Ending.PLAYED
        result = result_of(table.view(None).outcomes[0]) if played else FixtureResult(Decision.UNFINISHED)
        return event.with_fixture(fixture, result=result)

    def standings(self, event: Event) -> list[Standing]:
        """Ranks by mean matchpoints over all boards. `wins` counts hands won, and is 0 until the event is over."""
        total: dict[int, float] = dict.fromkeys(event.by_id, 0)
        for board in range(1, (event.rounds or 0) + 1):
            for entrant, share in matchpoints(event, board).items():
                total[entrant] += share / (event.rounds or 1)
        told = event.fixtures if event.over else ()
        won = Counter(one.sides[0] for one in told if one.result and merit(one.result) > (0,))
        rows = (Standing(entrant, 0, won[entrant], points=round(mean, 2)) for entrant, mean in total.items())
        return ranking.ranked(rows, lambda row: row.points)


def _with_fixture(
    event: Event, board: int, entrant: int, edition: int, result: FixtureResult | None = None
) -> Event:
    fixture = Fixture(len(event.fixtures) + 1, board, 0, (entrant,), result=result, edition=edition)
    return replace(event, fixtures=(*event.fixtures, fixture))
