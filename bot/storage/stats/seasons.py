"""A realm's months and their champions, its finished tournaments and its latest results."""

import json
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, ScalarSelect, func, literal, select

from bot.events.model import Event, Stage
from bot.storage.people import erasures
from bot.storage.schema import events, pairs, standings, tables
from bot.storage.stats.leaderboards import PAIR_ORDER, Leaderboard, Measure, as_listed, listed, pairs_on
from bot.storage.stats.results import ALL_TIME
from bot.table.model import Person, Table

NAMED = 3  # of those who share a title


class Title(NamedTuple):
    """Who won a month or a tournament."""

    holders: list[tuple[Person, ...]]  # the first few
    shared_by: int
    wins: int

    @property
    def people(self) -> list[Person]:
        """The holders who have not left, been banned or been forgotten."""
        return [one for side in self.holders for one in side if one.id > 0]


class Season(NamedTuple):
    """One month's champions."""

    month: int
    closed: bool
    computers: bool  # nobody won a match among people, so the titles are for those with computers
    player: Title | None
    pair: Title | None

    @property
    def champions(self) -> list[Person]:
        return [one for title in (self.player, self.pair) if title for one in title.people]


class Cup(NamedTuple):
    """A finished tournament."""

    event: Event
    title: Title | None
    in_doubt: bool  # a match that its winners won has since been voided


class RecentResult(NamedTuple):
    """One line of a realm's latest results."""

    table: Table
    score: tuple[int, ...]  # none if its record is damaged
    channel: int | None  # where it was played, if that may be shown


def months(connection: Connection, realm: int) -> list[int]:
    """The months that have a result, newest first. It skips through the index from each to the next."""

    def next_after(day: ColumnElement[int], computers: bool) -> ScalarSelect[int]:
        here = standings.c.guild_id == realm, standings.c.computers == literal(computers)
        later = select(func.min(standings.c.day)).where(
            *here, standings.c.day > day, standings.c.day < ALL_TIME
        )
        return later.scalar_subquery()

    found: set[int] = set()
    for computers in (False, True):
        hops = select(next_after(literal(-(10**6)), computers).label("day")).cte(recursive=True)
        hops = hops.union_all(select(next_after(hops.c.day, computers)).where(hops.c.day.is_not(None)))
        found |= {-day for day in connection.scalars(select(hops.c.day)) if day}
    return sorted(found, reverse=True)


def season(connection: Connection, realm: int, month: int, *, closed: bool, named: int = NAMED) -> Season:
    """The players and pairs who lead that month's leaderboards of wins."""
    for computers in (False, True):
        leaderboard = Leaderboard(realm, Measure.WINS, computers, month=month, closed=closed)
        if player := _best_player(connection, leaderboard, named):
            return Season(month, closed, computers, player, _best_pair(connection, leaderboard, named))
    return Season(month, closed, False, None, None)


def finished(connection: Connection, realm: int, formats: Collection[str]) -> list[int]:
    """The events of those formats that were played to their end, the latest first."""
    theirs = select(events.c.id, events.c.state).where(
        events.c.guild_id == realm, events.c.format.in_(formats)
    )
    ended = {}
    for number, text in connection.execute(theirs):
        try:
            if (state := json.loads(text))["stage"] == Stage.FINISHED:
                ended[number] = float(state["ended_at"])
        except (ValueError, LookupError, TypeError):  # a damaged event spoils no other
            continue
    return sorted(ended, key=lambda number: (-ended[number], number))


def void_tables(connection: Connection, event: int) -> set[int]:
    return set(connection.scalars(select(tables.c.id).where(tables.c.event_id == event, tables.c.void)))


def latest_states(connection: Connection, realm: int, count: int) -> list[str]:
    """The stored states of the tables whose results count, newest first."""
    counted = tables.c.guild_id == realm, tables.c.ordinal.is_not(None), tables.c.void.is_not(True)
    newest = select(tables.c.id, tables.c.state).where(*counted).order_by(tables.c.ordinal.desc())
    mask = erasures.mask(connection)
    return [mask(number, realm, state) for number, state in connection.execute(newest.limit(count))]


def _best_player(connection: Connection, leaderboard: Leaderboard, named: int) -> Title | None:
    wins, user = func.sum(standings.c.wins), standings.c.user_id
    each = select(user, wins.label("wins"), func.sum(standings.c.matches).label("matches")).where(
        standings.c.guild_id == leaderboard.realm,
        standings.c.computers == literal(leaderboard.computers),
        standings.c.day == -(leaderboard.month or 0),
        *listed(leaderboard, user),
    )
    sums = each.group_by(user).cte()
    best = select(sums).where(sums.c.wins == select(func.max(sums.c.wins)).scalar_subquery(), sums.c.wins > 0)
    rows = connection.execute(best.order_by(sums.c.matches, sums.c.user_id)).all()
    if not rows:
        return None
    people = as_listed(connection, leaderboard.realm, [row.user_id for row in rows[:named]])
    return Title([(people[row.user_id],) for row in rows[:named]], len(rows), int(rows[0].wins))


def _best_pair(connection: Connection, leaderboard: Leaderboard, named: int) -> Title | None:
    ranked = select(pairs).where(*pairs_on(leaderboard)).order_by(*PAIR_ORDER)
    first = connection.execute(ranked.limit(named)).all()
    if not (rows := [row for row in first if 0 < row.wins == first[0].wins]):
        return None
    level = connection.scalar(
        select(func.count()).where(*pairs_on(leaderboard), pairs.c.wins == rows[0].wins)
    )
    people = as_listed(
        connection, leaderboard.realm, [user for row in rows for user in (row.low_id, row.high_id)]
    )
    return Title([(people[row.low_id], people[row.high_id]) for row in rows], level or 0, rows[0].wins)
