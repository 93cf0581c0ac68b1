"""Everything about a table except its cards. It is stored as JSON, so a new field needs a default."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from bot.engine.cards import Card, Move
from bot.engine.presets import full_target
from bot.engine.rules import Rules
from bot.table import kinds, stored_form
from bot.table.lobby.computer_names import Cast
from bot.table.phrases import Said
from bot.table.place import Place
from bot.table.setup import Clock, Pace

# The version of the rules in results/figures.py. Raise it when they change: each ended match stores its own, so
# that rebuilding the statistics keeps old ratings.
EDITION = 2
MOST_MISSES = 2  # timeouts in a row, after which a player is covered, or overdue at a slow table
ELSEWHERE = -1  # replaces a guest's realm when the table ends, since a DM's id would identify its person


class Presence(StrEnum):
    HERE = "here"
    COVERED = "covered"  # a computer plays for them until they come back
    LEFT = "left"


class Ending(StrEnum):
    """Why a table ended."""

    PLAYED = "played"
    CONCEDED = "conceded"
    FORFEITED = "forfeited"  # the winners took the win, as every opponent had gone
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    REMOVED = "removed"  # the bot was removed from the server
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
    AUTO = "a"  # for a person who had no other move. Screens show it as their own
    CLAIM = "r"  # after The rest are mine: for the claimer, and for each person who is there


@dataclass(frozen=True, slots=True)
class Person:
    """The only form in which a table or an event names anyone, so that `names.renamed` finds them."""

    id: int
    name: str
    username: str = ""  # on Discord, for a picture whose fonts lack the name


@dataclass(frozen=True, slots=True)
class Absence:
    """When a seat's player went away, and what their opponents had done by then. See play/absence.py."""

    since: float
    after: tuple[int, ...] = ()  # the opponents' seats that had gone first
    stranded: bool = False  # every opponent had left, so the win was theirs to take


@dataclass(frozen=True, slots=True)
class Seat:
    """Who sits in one seat, and whether they are there and keeping time."""

    person: Person | None = None  # None is an empty seat in a lobby, and a computer's after Start
    held_for: Person | None = None
    cut: str = ""  # their word for the shuffle
    presence: Presence = Presence.HERE
    misses: int = 0  # timeouts in a row
    timeouts: int = 0  # in the whole match
    probation: int = 0  # timely moves still owed before the clock is normal again
    missed: Move | None = None  # what the clock last played for them
    absence: Absence | None = None
    walked_out: bool = (
        False  # they left before any opponent went. An opponent's move after their return clears it
    )
    back_at: float | None = None  # when they last showed up, where a table waits to have everyone there
    asked_until: float | None = None  # by when they must say that they are still there. See lobby/pickup.py
    wants_to_start: bool = False  # they pressed Start, and the lobby starts once all have answered
    came_late: bool = False  # they are overdue for returning after a pause ran out, and not for missed moves
    guest_from: int | None = None  # the realm in which they play, if it is not the table's
    said: Said | None = None  # their last phrase, while it is shown or held
    removed: bool = False  # by a moderator, in mid-match. The seat keeps their name, but is no longer theirs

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
        """The person who sits here, unless they have left."""
        return None if self.removed or self.presence is Presence.LEFT else self.person


@dataclass(frozen=True, slots=True)
class Tenure:
    """A person's time in a seat, from `step` until someone else takes it."""

    person: Person
    seat: int
    step: int = 0
    late: bool = False  # they joined after Start
    guest: bool = False  # from another realm, so on none of this realm's leaderboards


@dataclass(frozen=True)
class Vote:
    seat: int
    ending: Ending | Respite
    of_all: bool = False  # everyone who holds a seat must agree, present or not


@dataclass(frozen=True)
class Dropped:
    """A proposal that came to nothing."""

    vote: Vote
    refused_by: int | None = None  # a seat; None if it lapsed


@dataclass(frozen=True, slots=True)
class Conditions:
    """What may differ between two tables of one `Kind`, or change during a table's life."""

    strangers: bool = True  # false if an event made it, and still once it is detached. Only `kind` reads this
    reveals_deals: bool = True  # a finished hand at once, and the secret at the end; if not, nothing
    counts: bool = True  # in statistics and ratings
    posted: bool = True  # it has a public table and result; if not, only its players' own views
    pickup: bool = False  # Play opened it. Only `kind` reads this
    rated_if_drawn: bool = False  # its server rates only the matches whose partners were drawn


@dataclass(frozen=True, slots=True)
class Lobby:
    """How people come by their seats before Start."""

    code: str = ""  # seats whoever types it
    invited: tuple[Person, ...] = ()  # the people whom Invite has mentioned
    held_until: float = 0  # when the seats that a rematch holds are freed
    amended: bool = False  # the rules changed after someone besides the opener sat down
    open_since: float | None = None  # when the table was opened to anyone. It stays set after Start
    by_newcomer: bool = False  # Play opened it for someone who has never played
    draws_partners: bool = False  # at Start, wherever people sat. It stays set after Start

    def closed(self) -> "Lobby":
        """Codes and invitations last only as long as the lobby."""
        return replace(self, code="", invited=())


@dataclass(frozen=True, slots=True)
class Series:
    """What a rematch keeps of the matches before it."""

    tally: tuple[int, ...] = ()  # the matches that each side has won; empty while nobody has won one
    lineup: tuple[Person | None, ...] = ()  # who sat where in the last match; empty after Start

    def counting(self, winners: tuple[int, ...], sides: int, wins: int = 1) -> "Series":
        """Adds that many wins to each winner's tally. A negative number takes wins back."""
        before = self.tally or (0,) * sides
        tally = tuple(max(0, won + wins * (side in winners)) for side, won in enumerate(before))
        return replace(self, tally=tally if any(tally) else ())


@dataclass(frozen=True, slots=True)
class Start:
    """What Start settles. `at` is None before then."""

    at: Annotated[float | None, Field(alias="started_at")] = None
    rated: bool = False
    replayable: bool = False  # by anyone who can see the result. Matches of earlier releases are not
    cuts: tuple[str, ...] = ()  # the players' words that went into the shuffle
    draw: tuple[Card, ...] = ()  # the cards that were turned up to find the first hakem
    cast: Cast = Cast.IRAN  # the computers' names


@dataclass(frozen=True, slots=True)
class Proposals:
    """The players' votes to concede, cancel or pause."""

    votes: tuple[Vote, ...] = ()
    dropped: Dropped | None = None  # shown until its proposer's next move

    def with_vote(self, vote: Vote) -> "Proposals":
        """A seat has one vote, so a new one replaces its last."""
        return Proposals((*(other for other in self.votes if other.seat != vote.seat), vote))

    def dropping(self, votes: Sequence[Vote], refused_by: int | None) -> "Proposals":
        return Proposals(tuple(one for one in self.votes if one not in votes), Dropped(votes[0], refused_by))

    def closed(self) -> "Proposals":
        return replace(self, votes=())


@dataclass(frozen=True, slots=True)
class End:
    """How a table ended. `ending` is None while it is open."""

    ending: Ending | None = None
    at: Annotated[float | None, Field(alias="ended_at")] = None
    by: Annotated[Person | None, Field(alias="ended_by")] = None
    winner: int | None = None  # a side
    level_with_winner: int | None = None  # of three, when one concedes and the other two are level
    edition: int = 1  # see `EDITION`

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(side for side in (self.winner, self.level_with_winner) if side is not None)


@dataclass(frozen=True)
class Table:
    """One table from its lobby to its result: who sits where, how it is set up, and how far it has got."""

    id: int
    # The server or chat whose statistics, house rules and live seats apply.
    realm: Annotated[int, Field(alias="guild")]
    place: Place  # of its public messages. The process that has this place's server owns the table
    opener: Person
    setup: stored_form.StoredSetup
    seats: tuple[Seat, ...]
    commitment: str  # the published hash of the shuffle's secret
    opened_at: float
    active_at: float
    title: str = ""
    language: str | None = None  # the opener's at Start; until then, in a rematch, the last match's
    conditions: Conditions = Conditions()
    event: int | None = None  # the id of the event that made the table
    board: int | None = None  # its number among a duplicate event's boards, from 1
    lobby: Lobby = Lobby()
    series: Series = Series()
    start: Start = Start()
    tenures: tuple[Tenure, ...] = ()
    asks: tuple[Tenure, ...] = ()  # latecomers who wait for a yes
    kept_out: tuple[str, ...] = ()  # a mark for each person who was removed, until the end. See removal.py
    excused: tuple[Person, ...] = ()  # for whom the match no longer counts, as a moderator took a seat away
    proposals: Proposals = Proposals()
    paused_at: float | None = None  # from an agreed pause until its players are at the table together again
    turn_from: float | None = None  # when the mover's daily clock began
    waited_for: int | None = None  # the seat on turn, if an opponent has come back to it while it sat idle
    end: End = End()

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def ending(self) -> Ending | None:
        return self.end.ending

    @property
    def winner(self) -> int | None:
        return self.end.winner

    @property
    def winners(self) -> tuple[int, ...]:
        return self.end.winners

    @property
    def in_lobby(self) -> bool:
        return self.start.at is None and self.ending is None

    @cached_property
    def in_play(self) -> bool:
        return self.start.at is not None and self.ending is None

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
        return kinds.SLOW if self.setup.clock is Clock.DAILY or self.paused_at is not None else kinds.LIVE

    @cached_property
    def kind(self) -> kinds.Kind:
        if self.board:
            return kinds.BOARD
        if self.event is not None:
            return kinds.TOURNAMENT_MATCH
        if self.conditions.pickup:
            return kinds.PICKUP
        return kinds.ORDINARY if self.conditions.strangers else kinds.DETACHED_MATCH

    @property
    def takes_live_seat(self) -> bool:
        return self.kind.takes_live_seat and self.tempo.takes_live_seat

    @property
    def posted(self) -> bool:
        """Whether it has public messages. One in the bot's DM, or among strangers, has only private views."""
        return self.conditions.posted and not self.place.private

    @property
    def revealed(self) -> bool:
        """Whether the secret may be shown."""
        return self.ending is not None and self.conditions.reveals_deals

    @property
    def occupants(self) -> set[int]:
        return set() if self.ending else {seat.occupant.id for seat in self.seats if seat.occupant}

    @property
    def awaited(self) -> list[Person]:
        """The people for whom seats are held."""
        return [seat.held_for for seat in self.seats if seat.held_for]

    @property
    def expected(self) -> list[Person]:
        """The people whose seats are held only for a while, as by a rematch and not by an invitation."""
        invited = {person.id for person in self.lobby.invited}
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
        return self.kind.allows_hints and (self.setup.hints or self.solo)

    @property
    def pace_in_force(self) -> Pace:
        return self.setup.pace or (Pace.QUICK if self.solo else Pace.NORMAL)

    @property
    def has_partners(self) -> bool:
        return self.rules.players > self.rules.sides

    @property
    def drawn(self) -> bool:
        """Whether chance picks the partners, or has picked them."""
        return self.lobby.draws_partners and self.has_partners

    @property
    def lacks_draw(self) -> bool:
        """Whether its server would rate it only with drawn partners, and it has none."""
        return self.conditions.rated_if_drawn and not self.drawn

    @property
    def free_seats(self) -> list[int]:
        """The seats of a lobby that are neither taken nor held."""
        return [n for n, seat in enumerate(self.seats) if not (seat.person or seat.held_for)]

    @property
    def could_be_rated(self) -> bool:
        """Whether the match will be rated if a person takes every seat."""
        fair = not (self.setup.hints or self.has_guests or self.lacks_draw)
        return self.conditions.counts and fair and self.rules.target >= full_target(self.rules)

    @cached_property
    def named(self) -> dict[int, Person]:
        people = [
            *self.lobby.invited,
            self.opener,
            self.end.by,
            *self.series.lineup,
            *(person for seat in self.seats for person in (seat.held_for, seat.person)),
            *(tenure.person for tenure in (*self.asks, *self.tenures)),
        ]
        return {person.id: person for person in people if person}

    def seat_of(self, user: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.person and seat.person.id == user and not seat.removed:
                return number
        return None

    def counts_on(self, user: int) -> bool:
        """Whether the user has a seat, even one that they left, or runs the lobby."""
        return self.seat_of(user) is not None or self.is_run_by(user)

    def is_run_by(self, user: int) -> bool:
        kind = self.kind
        return self.in_lobby and self.opener.id == user and kind.run_by_players and not kind.runs_itself

    def realm_of(self, user: int) -> int:
        """The realm from which the user plays at this table."""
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

    def with_lobby(self, **changes: Any) -> "Table":
        return replace(self, lobby=replace(self.lobby, **changes))

    def without_winner(self) -> "Table":
        return replace(self, end=replace(self.end, winner=None, level_with_winner=None))

    def to_json(self) -> str:
        return stored_form.write(_CODEC, self)

    @staticmethod
    def from_json(text: str) -> "Table":
        return stored_form.read(_CODEC, text)


_CODEC = TypeAdapter(Table)
