"""What an ended match adds to each player's figures. The same code counts it live and rebuilds it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from bot.engine.match import Match
from bot.engine.scoring import streaks
from bot.table.model import Ending, Mover, Presence, Table
from bot.table.play import absence
from bot.table.results.together import Together, opponents

HANDS_AWAY = 2  # covered for this many of the last hands is abandoned


class Stake(StrEnum):
    """What a rated match may do to the rating of a player who began it."""

    FULL = "full"
    LAST = "last"  # they conceded, or abandoned their seat
    LOSS = "loss"  # an abandoned seat in edition 1. Among three players it could tie for last, and gain
    GAIN_ONLY = "gain-only"  # the loss would be someone else's doing
    NONE = "none"  # it expired with no winner, or was given up before a hand was scored


class RatedPlayer(NamedTuple):
    user: int
    side: int
    won: bool
    stake: Stake


@dataclass(frozen=True)
class Figures:
    """What one match adds to one player's statistics."""

    wins: int = 0
    hands: int = 0
    hands_won: int = 0
    kots_given: int = 0
    kots_taken: int = 0
    hakem_hands: int = 0
    hakem_wins: int = 0
    streak: int = 0


@dataclass(frozen=True)
class CountedMatch:
    """All that storage needs to count an ended match."""

    table: int
    realm: int
    ended_at: float
    game: str
    computers: bool  # a computer had a seat at Start
    names: dict[int, str]
    figures: dict[int, Figures]
    entries: Sequence[RatedPlayer]  # empty unless the match was rated
    partners: Sequence[tuple[int, int]] = ()
    opponents: Sequence[tuple[int, int]] = ()


@dataclass(frozen=True)
class Verdict:
    """What a result did to the realm's figures."""

    ratings: dict[int, tuple[int, int]] = field(default_factory=dict)  # before and after, by user
    record_holder: int | None = None  # who set a new record for a hakem streak
    together: dict[tuple[int, int], Together] = field(default_factory=dict)  # of each two players, so far

    def of(self, users: Collection[int]) -> "Verdict":
        """Without the ratings and record of anyone else, such as a player who has just been forgotten."""
        ratings = {user: change for user, change in self.ratings.items() if user in users}
        return Verdict(ratings, self.record_holder if self.record_holder in users else None, self.together)


def result_of(table: Table, match: Match, movers: str) -> CountedMatch | None:
    """None if the table does not count, was cancelled, or expired through nobody's fault."""
    gone = abandoners(table, match, movers)
    at_fault = table.ending is Ending.EXPIRED and gone and (table.start.rated or table.waited_for is not None)
    if not table.conditions.counts or not (table.winners or at_fault):
        return None
    assert table.end.at is not None
    side = {tenure.person.id: table.rules.side(tenure.seat) for tenure in table.tenures}
    stakes, played = (
        {user: _stake(table, match, user, side[user], gone) for user in side},
        _figures(table, match),
    )
    guests = {tenure.person.id for tenure in table.tenures if tenure.guest}
    starters = [tenure.person.id for tenure in table.tenures if not tenure.late]
    figures = {
        user: replace(played.get(user, Figures()), wins=int(side[user] in table.winners and user not in gone))
        for user in side
        if stakes[user] is not Stake.NONE and user not in guests
    }
    if (guests or table.excused) and not figures:
        return None
    return CountedMatch(
        table=table.id,
        realm=table.realm,
        ended_at=table.end.at,
        game=table.rules.game.value,
        computers=len(starters) < table.rules.players,
        names={tenure.person.id: tenure.person.name for tenure in table.tenures if not tenure.guest},
        figures=figures,
        entries=[
            RatedPlayer(user, side[user], side[user] in table.winners, stakes[user])
            for user in starters
            if table.start.rated
        ],
        partners=partners(table),
        opponents=opponents(table),
    )


def partners(table: Table) -> list[tuple[int, int]]:
    """Each two people who began the match on one side."""
    starters = [tenure for tenure in table.tenures if not tenure.late]
    return [
        (one.person.id, other.person.id)
        for one, other in combinations(starters, 2)
        if table.rules.side(one.seat) == table.rules.side(other.seat)
    ]


def abandoners(table: Table, match: Match, movers: str) -> set[int]:
    """The users who abandoned the match. It is their loss, whatever became of their side."""
    seats = [
        seat for hand in [hand for hand in match.hands if hand.moves][-HANDS_AWAY:] for seat in hand.movers
    ]
    latest = zip(reversed(seats), reversed(movers), strict=False)
    active = {seat for seat, mover in latest if mover in (Mover.PERSON, Mover.CLAIM)}
    stayed = {
        seat.person.id
        for number, seat in enumerate(table.seats)
        if seat.person and not _abandoned(table, match, number, active=number in active)
    }
    return {tenure.person.id for tenure in table.tenures} - stayed - {one.id for one in table.excused}


def _abandoned(table: Table, match: Match, number: int, *, active: bool) -> bool:
    seat = table.seats[number]
    if table.end.edition > 1:
        if table.ending is Ending.EXPIRED:
            return seat.walked_out or number == table.waited_for or _left_without_lead(table, match, number)
        if seat.stranded:
            return False
        if seat.walked_out and any(table.seats[other].stranded for other in absence.opponents(table, number)):
            return True
        if table.ending is Ending.FORFEITED and table.rules.side(number) != table.winner:
            return seat.away or seat.overdue
    return seat.away and not (seat.presence is Presence.COVERED and active and table.winner is not None)


def _left_without_lead(table: Table, match: Match, number: int) -> bool:
    """Whether the seat's player pressed Leave without a lead, while their opponents were only covered."""
    seat, side = table.seats[number], table.rules.side
    if seat.presence is not Presence.LEFT or seat.absence is None or seat.stranded:
        return False
    followed = any(
        table.seats[other].presence is Presence.LEFT or table.seats[other].walked_out
        for other in absence.went_after(table, number)
    )
    best_other = max(match.score[side(other)] for other in absence.opponents(table, number))
    return not followed and match.score[side(number)] <= best_other


def _stake(table: Table, match: Match, user: int, side: int, gone: set[int]) -> Stake:
    if user in gone:
        return Stake.LAST if table.end.edition > 1 else Stake.LOSS
    if not table.winners or is_spoilt(table) or any(one.id == user for one in table.excused):
        return Stake.NONE
    if table.end.edition > 1:
        # Whoever was replaced is gone, so the user's name is on a seat, even if they were removed from it.
        number = next(n for n, one in enumerate(table.seats) if one.person and one.person.id == user)
        by = table.end.by
        seat, conceded = table.seats[number], table.ending is Ending.CONCEDED
        conceder = table.seat_of(by.id) if conceded and by else None
        # A partner who is present has agreed to concede, unless the conceder withdrew from an event.
        withdrew = not table.kind.run_by_players and conceder is not None and table.seats[conceder].away
        agreed = seat.present and not withdrew
        if conceder is not None and (number == conceder or (agreed and side == table.rules.side(conceder))):
            return Stake.LAST
        if not match.outcomes:
            return Stake.NONE
        if side not in table.winners and (conceded or seat.stranded):
            return Stake.GAIN_ONLY
    let_down = any(
        one.person.id in gone and table.rules.side(one.seat) == side for one in table.tenures if not one.late
    )
    return Stake.GAIN_ONLY if let_down else Stake.FULL


def is_spoilt(table: Table) -> bool:
    """Whether a moderator took the seat of someone who began the match, so that nobody can win or lose by play."""
    excused = {one.id for one in table.excused}
    return any(one.person.id in excused and not one.late for one in table.tenures)


def _figures(table: Table, match: Match) -> dict[int, Figures]:
    """A hand counts for whoever held each seat at its last move."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    runs, step = iter(streaks(match.outcomes, table.rules)), 0
    for hand in match.hands:
        step += len(hand.moves)
        if (outcome := hand.outcome) is None:
            continue
        streak = next(runs)
        for seat, user in {
            tenure.seat: tenure.person.id for tenure in table.tenures if tenure.step < step
        }.items():
            won, hakem, count = table.rules.side(seat) == outcome.winner, seat == outcome.hakem, counts[user]
            count.update(hands=1, hands_won=int(won), hakem_hands=int(hakem), hakem_wins=int(hakem and won))
            count["kots_given" if won else "kots_taken"] += outcome.kot
            if hakem:  # a latecomer takes no credit for the start of a streak
                count["streak"] = max(count["streak"], min(streak, count["hakem_wins"]))
    return {user: Figures(**count) for user, count in counts.items()}
