"""Leaderboards and profiles. Every query is bound to one realm."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Subquery,
    Table,
    func,
    literal,
    or_,
    select,
    union_all,
)

from bot.storage.people import erasures
from bot.storage.people.bans import banned
from bot.storage.people.presence import gone
from bot.storage.schema import FIGURES, members, pairs, people, ratings, results, standings
from bot.storage.stats.pairs import EVERY_GAME, EVERY_MONTH
from bot.storage.stats.ratings import PROVISIONAL_UNTIL, shown
from bot.storage.stats.results import ALL_TIME, DAY
from bot.table.model import Person
from bot.table.results.figures import Figures, Stake

PAGE = 10
CHART_POINTS = 100
LAST_RESULTS = 10
PAIR_ORDER = pairs.c.wins.desc(), pairs.c.matches, pairs.c.low_id, pairs.c.high_id


class Measure(StrEnum):
    """What a leaderboard ranks by."""

    RATING = "rating"
    WINS = "wins"
    KOTS = "kots"
    STREAK = "streak"
    PAIRS = "pairs"  # their wins together, of all time or of a month


_COLUMNS = {
    Measure.RATING: "rated",
    Measure.WINS: "wins",
    Measure.KOTS: "kots_given",
    Measure.STREAK: "streak",
}


@dataclass(frozen=True)
class Leaderboard:
    """Which leaderboard to read: the realm, the measure and the filters."""

    realm: int
    measure: Measure
    computers: bool
    since: float | None = None
    game: str | None = None
    month: int | None = None
    closed: bool = False  # that month is over, so those who have gone keep their places, without their names


class LeaderboardLine(NamedTuple):
    """One player, or one pair, on a leaderboard."""

    place: int  # shared by those who are level
    user: int
    name: str
    value: int
    matches: int
    provisional: bool
    partner: Person | None = None

    @property
    def people(self) -> tuple[Person, ...]:
        return Person(self.user, self.name), *([self.partner] if self.partner else [])


class LeaderboardPage(NamedTuple):
    """One page of a leaderboard."""

    lines: list[LeaderboardLine]  # the page, and the asker's own line wherever it falls
    players: int  # for pairs, only enough are counted to tell whether a page follows


@dataclass(frozen=True)
class Profile:
    """One player's statistics in one realm."""

    rating: int | None
    rated: int
    chart: list[int]
    totals: dict[bool, tuple[int, Figures]]  # matches and figures, by whether computers played
    last_wins: list[bool]  # oldest first


def page(connection: Connection, leaderboard: Leaderboard, number: int, asker: int) -> LeaderboardPage:
    if leaderboard.measure is Measure.PAIRS:
        return _pair_page(connection, leaderboard, number, asker)
    by_rating = leaderboard.measure is Measure.RATING
    rows = _rows(leaderboard)
    total = (func.max if leaderboard.measure is Measure.STREAK else func.sum)(rows.c.value)
    sums = select(rows.c.user_id, total.label("value"), func.sum(rows.c.matches).label("matches"))
    each = sums.group_by(rows.c.user_id).subquery()
    provisional = members.c.rated < PROVISIONAL_UNTIL
    order = (provisional, members.c.mu.desc()) if by_rating else (each.c.value.desc(), each.c.matches)
    merit = (provisional, _shown(members.c.mu).desc()) if by_rating else (each.c.value.desc(),)
    ranked = (
        select(
            func.row_number().over(order_by=(*order, each.c.user_id)).label("line"),
            func.rank().over(order_by=merit).label("place"),
            func.count().over().label("players"),
            each,
            members.c.mu,
            members.c.rated,
        )
        .join(members, (members.c.guild_id == leaderboard.realm) & (members.c.user_id == each.c.user_id))
        .where(*listed(leaderboard, each.c.user_id), each.c.value >= int(by_rating))
        .subquery()
    )
    wanted = or_(ranked.c.line.between(number * PAGE + 1, (number + 1) * PAGE), ranked.c.user_id == asker)
    found = connection.execute(select(ranked).where(wanted).order_by(ranked.c.line)).all()
    named = as_listed(connection, leaderboard.realm, [row.user_id for row in found])
    lines = [
        LeaderboardLine(row.place, one.id, one.name, shown(row.mu), row.rated, row.rated < PROVISIONAL_UNTIL)
        if by_rating
        else LeaderboardLine(row.place, one.id, one.name, int(row.value), int(row.matches), False)
        for row in found
        for one in [named[row.user_id]]
    ]
    return LeaderboardPage(lines, found[0].players if found else 0)


def listed(leaderboard: Leaderboard, user: ColumnElement[int]) -> list[ColumnElement[bool]]:
    """Unless its month has closed, a leaderboard omits those who left, the banned and the forgotten (ids < 0)."""
    realm = leaderboard.realm
    hidden = union_all(gone(realm), banned(realm), erasures.waiting())
    return [] if leaderboard.closed else [user > 0, user.not_in(hidden)]


def as_listed(connection: Connection, realm: int, users: Collection[int]) -> dict[int, Person]:
    """The current names of those who have a result in the realm. Whoever left or is banned looks forgotten.

    So does anyone else who is looked up by `[]`: their rows are about to be erased.
    """
    hidden = people.c.gone_at.is_not(None) | members.c.user_id.in_(banned(realm))
    rows = connection.execute(
        select(members.c.user_id, func.coalesce(people.c.name, members.c.name), hidden)
        .outerjoin(people, (people.c.guild_id == realm) & (people.c.user_id == members.c.user_id))
        .where(members.c.guild_id == realm, members.c.user_id.in_(users))
    )
    found = {user: Person(-user, "") if is_hidden else Person(user, name) for user, name, is_hidden in rows}
    return defaultdict(lambda: Person(-1, ""), found)


def pairs_on(leaderboard: Leaderboard) -> list[ColumnElement[bool]]:
    return [
        pairs.c.guild_id == leaderboard.realm,
        pairs.c.computers == literal(leaderboard.computers),
        pairs.c.month == (leaderboard.month or EVERY_MONTH),
        pairs.c.game == (leaderboard.game or EVERY_GAME),
        *listed(leaderboard, pairs.c.low_id),
        *listed(leaderboard, pairs.c.high_id),
    ]


def best_leaderboard(connection: Connection, realm: int) -> tuple[Measure, bool]:
    """The leaderboard to open first: ratings if there are any, else wins among people, else with computers."""
    among_people = select(func.max(standings.c.rated)).where(
        standings.c.guild_id == realm, standings.c.computers == literal(False), standings.c.day == ALL_TIME
    )
    user = standings.c.user_id
    most_rated = connection.scalar(among_people.where(user.not_in(gone(realm)), user.not_in(banned(realm))))
    return (Measure.RATING, False) if most_rated else (Measure.WINS, most_rated is None)


def usual_game(connection: Connection, realm: int, user: int) -> str | None:
    """The family of games of which the user has played the most matches."""
    game: str | None = connection.scalar(
        select(standings.c.game)
        .where(
            standings.c.guild_id == realm,
            standings.c.computers.in_([False, True]),
            standings.c.day == ALL_TIME,
            standings.c.user_id == user,
        )
        .group_by(standings.c.game)
        .order_by(func.sum(standings.c.matches).desc(), standings.c.game.desc())
        .limit(1)
    )
    return game


def profile(connection: Connection, realm: int, user: int) -> Profile:
    def theirs(table: Table) -> ColumnElement[bool]:
        return (table.c.guild_id == realm) & (table.c.user_id == user)

    if (member := connection.execute(select(members).where(theirs(members))).first()) is None:
        return Profile(None, 0, [], {}, [])  # whatever rows are left are about to be erased
    sums = [(func.max if name == "streak" else func.sum)(standings.c[name]) for name in FIGURES]
    totals = connection.execute(
        select(standings.c.computers, func.sum(standings.c.matches), *sums)
        .where(theirs(standings), standings.c.computers.in_([False, True]), standings.c.day == ALL_TIME)
        .group_by(standings.c.computers)
    )
    changes = connection.execute(
        select(ratings.c.mu_before, ratings.c.mu)
        .where(theirs(ratings), ratings.c.stake != Stake.NONE.value)
        .order_by(ratings.c.ordinal.desc())
        .limit(CHART_POINTS - 1)
    ).all()[::-1]
    last = (
        select(results.c.wins).where(theirs(results)).order_by(results.c.ended_at.desc()).limit(LAST_RESULTS)
    )
    return Profile(
        rating=shown(member.mu) if member.rated else None,
        rated=member.rated,
        chart=[shown(row.mu_before) for row in changes[:1]] + [shown(row.mu) for row in changes],
        totals={computers: (int(matches), Figures(*map(int, rest))) for computers, matches, *rest in totals},
        last_wins=[bool(wins) for wins in connection.scalars(last)][::-1],
    )


def _pair_page(connection: Connection, leaderboard: Leaderboard, number: int, asker: int) -> LeaderboardPage:
    """A page of the pairs' leaderboard, read in index order. The asker's own line is their best pair's."""
    these = pairs_on(leaderboard)
    ranked = select(pairs).where(*these).order_by(*PAIR_ORDER)
    found = list(connection.execute(ranked.offset(number * PAGE).limit(PAGE + 1)))
    if not found:
        return LeaderboardPage([], connection.scalar(select(func.count()).where(*these)) or 0)
    count, found = number * PAGE + len(found), found[:PAGE]
    if asker and not any(asker in (row.low_id, row.high_id) for row in found):
        found += connection.execute(
            ranked.where(or_(pairs.c.low_id == asker, pairs.c.high_id == asker)).limit(1)
        )
        found.sort(key=lambda row: (-row.wins, row.matches, row.low_id, row.high_id))
    better = select(pairs.c.wins, func.count()).where(*these, pairs.c.wins > found[-1].wins)
    level = connection.execute(better.group_by(pairs.c.wins)).all()
    named = as_listed(
        connection, leaderboard.realm, [user for row in found for user in (row.low_id, row.high_id)]
    )
    lines = []
    for row in found:
        place, one = 1 + sum(many for wins, many in level if wins > row.wins), named[row.low_id]
        lines.append(
            LeaderboardLine(place, one.id, one.name, row.wins, row.matches, False, named[row.high_id])
        )
    return LeaderboardPage(lines, count)


def _shown(mu: ColumnElement[float]) -> ColumnElement[float]:
    """`ratings.shown`, which is linear, for the database to rank by."""
    slope = shown(1) - shown(0)
    return func.round(shown(0) + slope * mu)


def _rows(leaderboard: Leaderboard) -> Subquery:
    """Whole days from the standings, and the part of a day before them from the results."""

    def source(table: Table, matches: ColumnElement[int]) -> Select[Any, Any, int]:
        query = select(
            table.c.user_id, table.c[_COLUMNS[leaderboard.measure]].label("value"), matches.label("matches")
        )
        query = query.where(
            table.c.guild_id == leaderboard.realm, table.c.computers == literal(leaderboard.computers)
        )
        return query.where(table.c.game == leaderboard.game) if leaderboard.game else query

    days = source(standings, standings.c.matches)
    if leaderboard.since is None:
        return days.where(
            standings.c.day == (-leaderboard.month if leaderboard.month else ALL_TIME)
        ).subquery()
    first_day = int(leaderboard.since // DAY) + 1
    hours = source(results, literal(1)).where(
        results.c.ended_at >= leaderboard.since, results.c.ended_at < first_day * DAY
    )
    return union_all(days.where(standings.c.day >= first_day), hours).subquery()
