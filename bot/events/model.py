"""An event and its parts. They are stored as JSON, so a new field needs a default.

A user appears only as a `Person`, which is the shape that forgetting looks for.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, wraps
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from bot.engine.cards import Move
from bot.engine.rules import Value
from bot.table.model import Person
from bot.table.place import Place
from bot.table.setup import Setup

T = TypeVar("T")

MOST_ENTRANTS = 256
NUMBERS = range(10**12, 10**13)  # no table has one, so tables and events can share the message store


class Format(StrEnum):
    KNOCKOUT = "knockout"
    SWISS = "swiss"
    LEAGUE = "league"
    DAILY = "daily"
    CHALLENGE = "challenge"


class Stage(StrEnum):
    ENTERING = "entering"
    CHECKING_IN = "checking-in"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called-off"


class Decision(StrEnum):
    """The way in which a fixture was decided."""

    PLAYED = "played"
    BYE = "bye"
    WALKOVER = "walkover"  # the other side did not come, or withdrew
    NO_SHOW = "no-show"  # neither came, and both lose
    UNFINISHED = "unfinished"  # nobody won it, and all of its sides lose
    RULED = "ruled"  # by the organiser


class Deed(StrEnum):
    """What an `Announcement` reports."""

    MORE_TIME = "more-time"
    SUBSTITUTED = "substituted"
    WITHDREW = "withdrew"
    RULED = "ruled"
    CALLED_OFF = "called-off"
    REPLAY = "replay"  # a table was closed or its result voided, so another opens
    DECLINED = "declined"  # to be the partner of someone who asked
    DECLINED_PLACE = "declined-place"  # to be a substitute
    INHERITED = "inherited"  # from an organiser who has been forgotten
    LEFT_OUT = "left-out"  # at the start: no partner was left for them, or they did not check in
    STOPPED_REPEATING = "stopped-repeating"


@dataclass(frozen=True)
class Offer:
    """An organiser asks `comer` to play in the place of `gone`. The offer stands until that round is over."""

    by: Person
    gone: Person
    comer: Person
    round: int
    at: float


@dataclass(frozen=True, slots=True)
class Entrant:
    """One side in an event: a player, a pair, or at duplicate boards the computer."""

    id: int  # from 1
    players: tuple[Person, ...]
    asked: Person | None = None  # was asked to be the partner, and has not answered
    offer: Offer | None = None
    former: tuple[Person, ...] = ()  # who were replaced by substitutes after the start
    checked_in: tuple[Person, ...] = ()
    seed: int = 0  # from 1, by rating, once the event runs
    withdrawn: bool = False
    absent: bool = False  # from a Swiss match, so left out of its rounds until one of them presses to return
    mark: str = ""  # a hash of the user while boards are open, so that being forgotten gives no second try
    streak: int = 0  # the days in a row, before this one, on which they played every board
    shared: bool = False  # they have posted their score

    def has(self, user: int) -> bool:
        return any(player.id == user for player in self.players)


@dataclass(frozen=True, slots=True)
class FixtureResult:
    how: Decision
    winner: int | None = None  # an entrant
    points: tuple[int, ...] = ()  # by side of the table
    tricks: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()  # of the computer's own play of a board, which has no table
    void: bool = False  # its match was voided too late to be played again


@dataclass(frozen=True)
class Overruled:
    """A match as it was before a correction set it aside. It comes back if the correction is undone."""

    sides: tuple[int, ...]
    table: int | None
    result: FixtureResult | None  # None if it was in play


@dataclass(frozen=True, slots=True)
class Fixture:
    """One table of the schedule, or a bye."""

    id: int  # from 1
    round: int  # from 1; or the board
    slot: int  # its place in the round
    sides: tuple[int, ...]  # entrants, in seat order
    table: int | None = None  # committed before the table is made
    due_at: float | None = None  # until its table starts: when whoever has not come loses
    replays: int = 0
    result: FixtureResult | None = None
    overruled: Overruled | None = None
    edition: int = 1  # of the computers that last played at this board


@dataclass(frozen=True)
class Announcement:
    """Something to announce. `by` is None if it followed from the rules."""

    id: int  # from 1
    deed: Deed
    at: float
    by: Person | None = None
    people: tuple[Person, ...] = ()  # for a substitution, who went and who came
    fixture: int | None = None


@dataclass(frozen=True)
class Series:
    """What one edition of a repeating tournament knows of the series."""

    days: int  # between editions
    local_start: str  # of this edition as scheduled, such as 2027-03-28T20:00:00, whatever time was added
    zone: str  # in which that is read
    empty: int = 0  # the editions in a row, before this one, that nobody entered
    stopped: bool = False  # this is the last
    next_at: float | None = None  # the next edition's start, once that has been opened


class Standing(NamedTuple):
    entrant: int
    rank: int
    wins: int
    buchholz: int = 0
    points: float = 0


@dataclass(frozen=True)
class Event:
    """A tournament, a daily deal or a challenge: its entrants, its schedule and its announcements."""

    id: int
    format: Format
    place: Place  # of its public message. Its realm is the event's, and its server decides the owner
    organiser: Person
    choices: Mapping[str, Value]  # those of `setup`
    opened_at: float
    name: str = ""
    language: str | None = None
    rounds: int | None = None  # of a Swiss, if the organiser chose; or the number of boards
    round_days: int = 7  # of a league
    starts_at: float | None = None
    closes_at: float | None = None  # of boards
    day: str = ""  # of a daily deal, as YYYY-MM-DD
    edition: int = 1  # of the computers with which boards began
    stage: Stage = Stage.ENTERING
    round_from: float = 0  # when its round, or its time for entries, began; later by any time that was added
    credited_to: float = 0  # its deadlines have been moved for every outage before this moment
    ended_at: float | None = None
    check_in_from: float = 0  # when its check-in last opened
    moved_at: float = 0  # when it was last brought to another channel
    crowned_by: int = 0  # the news of the last correction that changed its champions
    opener_mark: str = ""  # a hash of a forgotten opener, until it is over, so that their limit still holds
    series: Series | None = None  # if it repeats
    entrants: tuple[Entrant, ...] = field(default=(), repr=False)
    fixtures: tuple[Fixture, ...] = field(default=(), repr=False)
    news: tuple[Announcement, ...] = field(default=(), repr=False)

    @cached_property
    def setup(self) -> Setup:
        return Setup().changed(self.choices)

    @property
    def realm(self) -> int:
        return self.place.realm

    @property
    def side_size(self) -> int:
        return self.setup.rules.players // self.setup.rules.sides

    @property
    def taking_entries(self) -> bool:
        return self.stage in (Stage.ENTERING, Stage.CHECKING_IN)

    @property
    def over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.CALLED_OFF)

    @property
    def round(self) -> int:
        return self.fixtures[-1].round if self.fixtures else 0

    @cached_property
    def undecided(self) -> list[Fixture]:
        return [] if self.over else [one for one in self.fixtures if one.result is None]

    @cached_property
    def by_id(self) -> Mapping[int, Entrant]:
        return {one.id: one for one in self.entrants}

    @cached_property
    def named(self) -> Mapping[int, Person]:
        people = [
            self.organiser,
            *(person for news in self.news for person in (news.by, *news.people)),
            *(person for one in self.entrants for person in (one.asked, *one.former, *one.players)),
            *(
                person
                for one in self.entrants
                if (made := one.offer)
                for person in (made.by, made.gone, made.comer)
            ),
        ]
        return {person.id: person for person in people if person}

    @cached_property
    def _by_user(self) -> Mapping[int, Entrant]:
        return {player.id: one for one in reversed(self.entrants) for player in one.players}

    @cached_property
    def _by_round(self) -> Mapping[int, list[Fixture]]:
        rounds: dict[int, list[Fixture]] = {}
        for number, fixtures in groupby(self.fixtures, attrgetter("round")):
            rounds.setdefault(number, []).extend(fixtures)
        return rounds

    @cached_property
    def worked_out(self) -> dict[object, Any]:
        """What `once_for_each` keeps."""
        return {}

    def entrant_of(self, user: int) -> Entrant | None:
        return self._by_user.get(user)

    def in_round(self, number: int) -> list[Fixture]:
        return list(self._by_round.get(number, ()))

    def fixture(self, number: int) -> Fixture:
        return self.fixtures[number - 1]

    def with_entrant(self, entrant: Entrant, **changes: Any) -> "Event":
        changed = (replace(one, **changes) if one.id == entrant.id else one for one in self.entrants)
        return replace(self, entrants=tuple(changed))

    def with_fixture(self, fixture: Fixture, **changes: Any) -> "Event":
        return self.with_fixtures([replace(self.fixture(fixture.id), **changes)])

    def with_fixtures(self, changed: Collection[Fixture]) -> "Event":
        """Puts each in the place of the one that has its id. The schedule, which can be long, is copied once."""
        if not changed:
            return self
        fixtures = list(self.fixtures)
        for one in changed:
            fixtures[one.id - 1] = one
        return replace(self, fixtures=tuple(fixtures))

    def telling(
        self,
        deed: Deed,
        now: float,
        by: Person | None,
        people: Iterable[Person] = (),
        fixture: int | None = None,
    ) -> "Event":
        return replace(
            self, news=(*self.news, Announcement(len(self.news) + 1, deed, now, by, tuple(people), fixture))
        )


def once_for_each(work: Callable[[Event], T]) -> Callable[[Event], T]:
    """Keeps the result with the event, which never changes. A league has up to 32,640 fixtures to go through."""

    @wraps(work)
    def kept(event: Event) -> T:
        if work not in event.worked_out:
            event.worked_out[work] = work(event)
        result: T = event.worked_out[work]
        return result

    return kept
