"""OpenSkill ratings, one for each player in each realm."""

from collections.abc import Mapping, Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple

from openskill.models import PlackettLuce
from sqlalchemy import Connection, bindparam, delete, exists, select, update

from bot.storage.schema import members, ratings
from bot.table.results.figures import CountedMatch, RatedPlayer, Stake

PROVISIONAL_UNTIL = 5
MOST_RERATED = 1000  # matches; rating them again holds up every table's moves

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma


def shown(mu: float) -> int:
    """The number that players see: 1500 for a newcomer. Sigma is left out, so that a loss never raises it."""
    return round(1500 + 30 * (mu - _MODEL.mu))


def rate(entries: Sequence[RatedPlayer], before: Mapping[int, Skill]) -> dict[int, Skill]:
    sides = sorted({entry.side for entry in entries})
    teams = [sorted(entry.user for entry in entries if entry.side == side) for side in sides]

    winners = {entry.side for entry in entries if entry.won}

    def after(ranks: list[float]) -> dict[int, Skill]:
        rated = _MODEL.rate([[_MODEL.rating(*before[user]) for user in team] for team in teams], ranks)
        return {
            user: Skill(one.mu, one.sigma) for user, one in zip(chain(*teams), chain(*rated), strict=True)
        }

    as_played = after([float(side not in winners) for side in sides]) if winners else before

    def outcome(entry: RatedPlayer) -> Skill:
        if entry.stake is Stake.NONE or (entry.stake is Stake.GAIN_ONLY and not entry.won):
            return before[entry.user]
        if entry.stake is Stake.LAST or (entry.stake is Stake.LOSS and (entry.won or not winners)):
            return after([float(side == entry.side) for side in sides])[entry.user]
        if entry.won and as_played[entry.user].mu < before[entry.user].mu:  # level with a much weaker player
            return before[entry.user]
        return as_played[entry.user]

    return {entry.user: outcome(entry) for entry in entries}


def add(connection: Connection, realm: int, counted: Mapping[int, CountedMatch]) -> None:
    """Rates one realm's next matches, by ordinal."""
    entries = [entry for result in counted.values() for entry in result.entries]
    theirs = members.c.guild_id == realm, members.c.user_id.in_({entry.user for entry in entries})
    known = connection.execute(select(members.c.user_id, members.c.mu, members.c.sigma).where(*theirs))
    skills = {user: Skill() if mu is None else Skill(mu, sigma) for user, mu, sigma in known}
    rows = []
    for ordinal, result in counted.items():
        rows += rated_rows(result.table, realm, ordinal, result.entries, skills)
    connection.execute(ratings.insert(), rows)
    _publish(connection, realm, skills)
    _count(connection, realm, entries, +1)


def is_buried(connection: Connection, table: int, realm: int) -> bool:
    """Whether too many rated matches have followed this one for it to be taken out."""
    ordinal = (
        select(ratings.c.ordinal)
        .where(ratings.c.table_id == table, ratings.c.guild_id == realm)
        .limit(1)
        .correlate(None)
        .scalar_subquery()
    )
    later = (
        select(ratings.c.ordinal).distinct().where(ratings.c.guild_id == realm, ratings.c.ordinal > ordinal)
    )
    return connection.scalar(later.offset(MOST_RERATED).limit(1)) is not None


def remove(connection: Connection, table: int, realm: int, ordinal: int) -> None:
    """Takes one match out, and rates the realm's later matches as if it had not been played."""
    since = ratings.c.guild_id == realm, ratings.c.ordinal >= ordinal
    if connection.scalar(select(ratings.c.ordinal).where(ratings.c.table_id == table).limit(1)) is None:
        return
    old = connection.execute(select(ratings).where(*since).order_by(ratings.c.ordinal)).all()
    skills = {row.user_id: Skill(row.mu_before, row.sigma_before) for row in reversed(old)}
    new = []
    for (match, place), rows in groupby(old, lambda row: (row.table_id, row.ordinal)):
        entries = [RatedPlayer(row.user_id, row.side, row.won, Stake(row.stake)) for row in rows]
        if match == table:
            _count(connection, realm, entries, -1)
        else:
            new += rated_rows(match, realm, place, entries, skills)
    connection.execute(delete(ratings).where(*since))
    if new:
        connection.execute(ratings.insert(), new)
    _publish(connection, realm, skills)
    any_left = exists().where(ratings.c.guild_id == realm, ratings.c.user_id == members.c.user_id)
    voided = (
        members.c.guild_id == realm,
        members.c.user_id.in_([row.user_id for row in old if row.table_id == table]),
    )
    connection.execute(update(members).where(*voided, ~any_left).values(mu=None, sigma=None))


def rated_rows(
    table: int, realm: int, ordinal: int, entries: Sequence[RatedPlayer], skills: dict[int, Skill]
) -> list[dict[str, Any]]:
    """Rates one match, returns its rows, and updates `skills`."""
    after = rate(entries, skills)
    match = {"table_id": table, "guild_id": realm, "ordinal": ordinal}
    rows = [
        {**match, "user_id": user, "side": side, "won": won, "stake": stake.value, **after[user]._asdict()}
        | {"mu_before": skills[user].mu, "sigma_before": skills[user].sigma}
        for user, side, won, stake in entries
    ]
    skills.update(after)
    return rows


def _publish(connection: Connection, realm: int, skills: Mapping[int, Skill]) -> None:
    statement = update(members).where(members.c.guild_id == realm, members.c.user_id == bindparam("user"))
    connection.execute(statement, [{"user": user, **skill._asdict()} for user, skill in skills.items()])


def _count(connection: Connection, realm: int, entries: Sequence[RatedPlayer], change: int) -> None:
    if users := [{"user": entry.user} for entry in entries if entry.stake is not Stake.NONE]:
        statement = update(members).where(members.c.guild_id == realm, members.c.user_id == bindparam("user"))
        connection.execute(statement.values(rated=members.c.rated + change), users)
