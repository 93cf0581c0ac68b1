"""Everything about a table except its cards. It is stored as JSON, so a new field needs a default."""

import json
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator, TypeAdapter

from bot.engine.cards import Card, Move
from bot.engine.presets import chosen_in, full_target, make_rules
from bot.engine.rules import Rules
from bot.table import kinds
from bot.table.lobby.computer_names import Cast
from bot.table.place import Place
from bot.table.setup import Clock, Level, Pace, Setup

# Of the rules by which an ended match is counted. Each match keeps its own, so that it is counted alike for good.
EDITION = 2
MOST_MISSES = 2  # timeouts in a row
ELSEWHERE = -1  # where a guest was from, once a table has ended: a DM's id would name its person for good


class Presence(StrEnum):
    HERE = "here"
    COVERED = "covered"
    LEFT = "left"


class Ending(StrEnum):
    PLAYED = "played"
    CONCEDED = "conceded"
    FORFEITED = "forfeited"  # the winners took the win, as every opponent had gone
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    REMOVED = "removed"  # the bot was, from the server
    LAPSED = "lapsed"  # nobody came back from a pause
    OVERTAKEN = "overtaken"  # its event has decided the match otherwise, or has ended


class Respite(StrEnum):
    """What players may propose besides an ending."""

    PAUSE = "pause"


class Mover(StrEnum):
    """Who made a move. One letter is stored for each."""

    PERSON = "p"
    COMPUTER = "c"  # in its own seat
    CLOCK = "t"  # for a person whose time ran out
    COVER = "v"  # for a person who is away
    AUTO = "a"  # for a person who had no other move. No screen tells it from their own
    CLAIM = "r"  # after The rest are mine: for the claimer, and for each person who is there


@dataclass(frozen=True)
class Person:
    """The only form in which a table names anyone: `without` finds people by this shape."""

    id: int
    name: str
    username: str = ""  # on Discord, for a picture whose fonts lack the name


@dataclass(frozen=True)
class Absence:
    since: float
    after: tuple[int, ...] = ()  # the opponents' seats that had gone first
    stranded: bool = False  # every opponent had left, so the win was theirs to take


@dataclass(frozen=True)
class Seat:
    person: Person | None = None  # None is an empty seat in a lobby, and a computer's after Start
    held_for: Person | None = None
    cut: str = ""
    presence: Presence = Presence.HERE
    misses: int = 0  # timeouts in a row
    timeouts: int = 0
    probation: int = 0  # timely moves still owed before the clock is normal again
    missed: Move | None = None  # what the clock last played for them
    absence: Absence | None = None
    walked_out: bool = False  # they left before any opponent went, and none has moved since they came back
    back_at: float | None = None  # when they last showed up, where a table waits to have everyone there
    guest_from: int | None = None  # the realm in which they play, if it is not the table's

    @property
    def present(self) -> bool:
        return self.person is not None and self.presence is Presence.HERE

    @property
    def away(self) -> bool:
        return self.person is not None and self.presence is not Presence.HERE

    @property
    def overdue(self) -> bool:
        return self.person is not None and self.misses >= MOST_MISSES

    @property
    def stranded(self) -> bool:
        return self.absence is not None and self.absence.stranded

    @property
    def occupant(self) -> Person | None:
        """The person whose one live seat in the realm this is."""
        return None if self.presence is Presence.LEFT else self.person


@dataclass(frozen=True)
class Tenure:
    """A person's hold on a seat, from `step` until someone else's begins."""

    person: Person
    seat: int
    step: int = 0
    late: bool = False
    guest: bool = False  # from another realm, so on none of this one's boards


@dataclass(frozen=True)
class Vote:
    seat: int
    ending: Ending | Respite
    of_all: bool = False  # it takes everyone who holds a seat, present or not


@dataclass(frozen=True)
class Dropped:
    """A proposal that came to nothing."""

    vote: Vote
    refused_by: int | None = None  # a seat; None if it lapsed


@dataclass(frozen=True)
class Conditions:
    """What whoever makes a table may decide about it. The defaults are a lobby's."""

    takes_live_seat: bool = True  # of which a person has one in each realm
    strangers: bool = True  # may sit and join in; if not, a held seat is held for good
    reveals_deals: bool = True  # a finished hand at once, and the secret at the end; if not, nothing
    counts: bool = True  # in statistics and ratings
    posted: bool = True  # it has a public table and result; if not, only its players' own views
    hints: bool = True  # may be had, by the table's choice or by someone alone with computers
    duplicate: bool = (
        False  # others play its deal: the same play meets the same cards, and every trick counts
    )


@dataclass(frozen=True)
class Table:
    id: int
    # Whose statistics, house rules and live seats: a server or a chat.
    realm: Annotated[int, Field(alias="guild")]
    place: Place  # of its public messages. The process that has this place's server owns the table
    opener: Person
    rules: Annotated[Rules, PlainValidator(make_rules), PlainSerializer(chosen_in)]
    seats: tuple[Seat, ...]
    commitment: str
    opened_at: float
    active_at: float
    clock: Clock = Clock.NORMAL
    level: Level = Level.EXPERT
    hints: bool = False
    amended: bool = False  # the rules changed after someone besides the opener sat down
    held_until: float = 0
    tally: tuple[int, ...] = ()  # earlier matches of a run of rematches won by each side
    lineup: tuple[Person | None, ...] = ()  # who sat where in the match before
    started_at: float | None = None
    rated: bool = False
    cuts: tuple[str, ...] = ()
    draw: tuple[Card, ...] = ()
    tenures: tuple[Tenure, ...] = ()
    asks: tuple[Tenure, ...] = ()  # latecomers who wait for a yes
    votes: tuple[Vote, ...] = ()
    ended_at: float | None = None
    ending: Ending | None = None
    ended_by: Person | None = None
    winner: int | None = None
    conditions: Conditions = Conditions()
    edition: int = 1
    dropped: Dropped | None = None  # until its proposer's next move
    waited_for: int | None = None  # the seat on turn, if an opponent has come back to it while it sat idle
    language: str | None = None  # the opener's at Start; until then, in a rematch, the last match's
    level_with_winner: int | None = None  # of three, when one concedes and the other two are level
    pace: Pace | None = None
    replayable: bool = False  # by anyone who can see its result, as earlier releases' matches are not
    paused_at: float | None = None  # from an agreed pause until its players are at the table together again
    turn_from: float | None = None  # when the mover's daily clock began
    title: str = ""
    code: str = ""  # seats whoever types it, while this is a lobby
    open_since: float | None = None  # when it was opened to anyone
    invited: tuple[Person, ...] = ()  # those whom Invite has mentioned, while this is a lobby
    event: int | None = None  # which made it. Its players then cannot change, start, cancel or pause it
    board: int | None = None  # which of its event's it is
    cast: Cast = Cast.IRAN  # its computers' names, chosen at Start

    @property
    def setup(self) -> Setup:
        return Setup(self.rules, self.clock, self.level, self.hints, self.pace)

    @property
    def in_lobby(self) -> bool:
        return self.started_at is None and self.ending is None

    @cached_property
    def in_play(self) -> bool:
        return self.started_at is not None and self.ending is None

    @cached_property
    def paused(self) -> bool:
        """Whether nothing moves, by agreement or because everyone is away."""
        return self.in_play and (self.on_pause or not any(seat.present for seat in self.seats))

    @cached_property
    def on_pause(self) -> bool:
        """Whether someone has still to come back from an agreed pause."""
        return self.paused_at is not None and any(one.present and one.back_at is None for one in self.seats)

    @cached_property
    def tempo(self) -> kinds.Tempo:
        return kinds.SLOW if self.clock is Clock.DAILY or self.paused_at is not None else kinds.LIVE

    @cached_property
    def kind(self) -> kinds.Kind:
        if self.board:
            return kinds.BOARD
        if self.event is not None:
            return kinds.TOURNAMENT_MATCH
        return kinds.ORDINARY if self.conditions.strangers else kinds.DETACHED_MATCH

    # forwarding: ask `tempo`. Likewise ask `kind` for `conditions.takes_live_seat`, `.strangers`, `.hints`
    # and `.duplicate`.
    @cached_property
    def slow(self) -> bool:
        return self.tempo is kinds.SLOW

    @property
    def takes_live_seat(self) -> bool:
        return self.kind.takes_live_seat and self.tempo.takes_live_seat

    @property
    def posted(self) -> bool:
        return self.conditions.posted and not self.place.private

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(side for side in (self.winner, self.level_with_winner) if side is not None)

    @property
    def revealed(self) -> bool:
        """Whether the secret may be shown."""
        return self.ending is not None and self.conditions.reveals_deals

    @property
    def occupants(self) -> set[int]:
        return set() if self.ending else {seat.occupant.id for seat in self.seats if seat.occupant}

    @property
    def awaited(self) -> list[Person]:
        """Those for whom seats are held."""
        return [seat.held_for for seat in self.seats if seat.held_for]

    @property
    def expected(self) -> list[Person]:
        """Those whose seats are held only for a while, as by a rematch. An invitation's hold lasts."""
        invited = {person.id for person in self.invited}
        return [person for person in self.awaited if person.id not in invited]

    @property
    def has_guests(self) -> bool:
        return any(seat.guest_from for seat in self.seats)

    @cached_property
    def solo(self) -> bool:
        """Whether one person alone has played here, with computers."""
        return len({tenure.person.id for tenure in self.tenures} if self.tenures else self.occupants) == 1

    @property
    def hints_on(self) -> bool:
        return self.kind.allows_hints and (self.hints or self.solo)

    @property
    def pace_in_force(self) -> Pace:
        return self.pace or (Pace.QUICK if self.solo else Pace.NORMAL)

    @property
    def could_be_rated(self) -> bool:
        """Whether people in every seat are all that a rating needs."""
        fair = not (self.hints or self.has_guests)
        return self.conditions.counts and fair and self.rules.target >= full_target(self.rules)

    @cached_property
    def named(self) -> dict[int, Person]:
        people = [
            *self.invited,
            self.opener,
            self.ended_by,
            *self.lineup,
            *(person for seat in self.seats for person in (seat.held_for, seat.person)),
            *(tenure.person for tenure in (*self.asks, *self.tenures)),
        ]
        return {person.id: person for person in people if person}

    def seat_of(self, user: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.person and seat.person.id == user:
                return number
        return None

    def counts_on(self, user: int) -> bool:
        """Whether they have a seat, even one that they left, or run the lobby."""
        return self.seat_of(user) is not None or self.is_run_by(user)

    def is_run_by(self, user: int) -> bool:
        return self.in_lobby and self.opener.id == user and self.kind.run_by_players

    def realm_of(self, user: int) -> int:
        """Where they play at this table from."""
        seat = self.seat_of(user)
        theirs = None if seat is None else self.seats[seat].guest_from
        return theirs if theirs and theirs != ELSEWHERE else self.realm

    def has_played(self, user: int) -> bool:
        return any(tenure.person.id == user for tenure in self.tenures)

    def has_asked(self, user: int) -> bool:
        return any(ask.person.id == user for ask in self.asks)

    def with_seat(self, number: int, **changes: Any) -> "Table":
        return self.put(number, replace(self.seats[number], **changes))

    def put(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def to_json(self) -> str:
        return _CODEC.dump_json(self, by_alias=True).decode()

    @staticmethod
    def from_json(text: str) -> "Table":
        fields = json.loads(text)
        if "place" not in fields:  # stored with only its server and channel
            fields["place"] = Place.in_server(fields["guild"], fields.pop("channel"))
        return _CODEC.validate_python(fields)


_CODEC = TypeAdapter(Table)


def without(state: str, user: int, alias: int) -> str:
    """A stored table with a nameless alias wherever the user was. It need not be a readable one."""

    def rename(part: dict[str, Any]) -> dict[str, Any]:
        is_person = part.keys() - {"username"} == {"id", "name"}
        return {"id": alias, "name": ""} if is_person and part["id"] == user else part

    return json.dumps(json.loads(state, object_hook=rename), separators=(",", ":"))
