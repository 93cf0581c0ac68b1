"""What an ended match adds to each player's figures. The same code counts it live and rebuilds it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from bot.engine.match import Match
from bot.engine.scoring import streaks
from bot.table.model import Ending, Mover, Presence, Table

HANDS_AWAY = 2  # covered for this many of the last hands is abandoned


class Stake(StrEnum):
    """What a rated match may do to the rating of a player who began it."""

    FULL = "full"
    LOSS = "loss"  # they abandoned their seat
    GAIN_ONLY = "gain-only"  # their partner did
    NONE = "none"  # the match expired with no winner


class Entry(NamedTuple):
    user: int
    side: int
    won: bool
    stake: Stake


@dataclass(frozen=True)
class Figures:
    wins: int = 0
    hands: int = 0
    hands_won: int = 0
    kots_given: int = 0
    kots_taken: int = 0
    hakem_hands: int = 0
    hakem_wins: int = 0
    streak: int = 0


@dataclass(frozen=True)
class Result:
    table: int
    realm: int
    ended_at: float
    game: str
    computers: bool  # a computer had a seat at Start
    names: dict[int, str]
    figures: dict[int, Figures]
    entries: Sequence[Entry]  # empty unless the match was rated


@dataclass(frozen=True)
class Verdict:
    """What a result did to the realm's figures."""

    ratings: dict[int, tuple[int, int]] = field(default_factory=dict)  # before and after, by user
    record_holder: int | None = None  # who set a new record for a hakem streak


def result_of(table: Table, match: Match, movers: str) -> Result | None:
    """None where the table leaves no mark: it does not count, was cancelled, or expired unrated."""
    if not table.conditions.counts:
        return None
    gone = abandoners(table, match, movers)
    if table.winner is None and not (table.rated and table.ending is Ending.EXPIRED and gone):
        return None
    assert table.ended_at is not None
    side = {tenure.person.id: table.rules.side(tenure.seat) for tenure in table.tenures}
    played = _figures(table, match)
    figures = {
        user: replace(played.get(user, Figures()), wins=int(side[user] == table.winner and user not in gone))
        for user in side
        if table.winner is not None or user in gone
    }
    starters = [tenure.person.id for tenure in table.tenures if not tenure.late]

    def stake(user: int) -> Stake:
        if user in gone:
            return Stake.LOSS
        if table.winner is None:
            return Stake.NONE
        return (
            Stake.GAIN_ONLY if any(side[other] == side[user] for other in gone & {*starters}) else Stake.FULL
        )

    return Result(
        table=table.id,
        realm=table.realm,
        ended_at=table.ended_at,
        game=table.rules.game.value,
        computers=len(starters) < table.rules.players,
        names={tenure.person.id: tenure.person.name for tenure in table.tenures},
        figures=figures,
        entries=[
            Entry(user, side[user], side[user] == table.winner, stake(user))
            for user in starters
            if table.rated
        ],
    )


def abandoners(table: Table, match: Match, movers: str) -> set[int]:
    """Those who left or were replaced, and those covered for the last hands or at expiry."""
    seats = [
        seat for hand in [hand for hand in match.hands if hand.moves][-HANDS_AWAY:] for seat in hand.movers
    ]
    active = {
        seat for seat, mover in zip(reversed(seats), reversed(movers), strict=False) if mover == Mover.PERSON
    }
    stayed = {
        seat.person.id
        for number, seat in enumerate(table.seats)
        if seat.person
        and (
            seat.present
            or (seat.presence is Presence.COVERED and number in active and table.winner is not None)
        )
    }
    return {tenure.person.id for tenure in table.tenures} - stayed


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
