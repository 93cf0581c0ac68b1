"""Each player's reviews of their matches, and which of their mistakes are waiting to come back as puzzles."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select, update

from bot.storage.database import put
from bot.storage.people import erasures
from bot.storage.schema import players, puzzles, results, reviews

TREND = 10  # matches


class Accuracy(NamedTuple):
    """One reviewed match in a player's trend."""

    percent: int
    decisions: int


def save(
    connection: Connection,
    user: int,
    table: int,
    accuracy: Accuracy | None,
    findings: str,
    puzzle_steps: Collection[int],
    now: float,
) -> None:
    """Stores nothing if the user was forgotten while the review was being made."""
    named = select(players.c.table_id).where(players.c.table_id == table, players.c.user_id == user)
    if connection.scalar(named.where(erasures.spares(user))) is None:
        return
    key, (percent, decisions) = {"user_id": user, "table_id": table}, accuracy or (None, 0)
    put(connection, reviews, key | {"accuracy": percent, "decisions": decisions, "findings": findings})
    for step in puzzle_steps:
        put(connection, puzzles, key | {"step": step, "due_at": now})


def load(connection: Connection, user: int, table: int) -> str | None:
    theirs = reviews.c.user_id == user, reviews.c.table_id == table
    findings: str | None = connection.scalar(select(reviews.c.findings).where(*theirs))
    return findings


def trend(connection: Connection, realm: int, user: int) -> list[Accuracy]:
    """The user's latest reviewed matches that count in the realm, oldest first."""
    counted = (results.c.table_id == reviews.c.table_id) & (results.c.user_id == reviews.c.user_id)
    latest = (
        select(reviews.c.accuracy, reviews.c.decisions)
        .join(results, counted)
        .where(reviews.c.user_id == user, results.c.guild_id == realm, reviews.c.accuracy.is_not(None))
        .where(erasures.spares(user))
        .order_by(results.c.ended_at.desc())
        .limit(TREND)
    )
    return [Accuracy(*row) for row in connection.execute(latest)][::-1]


def due_puzzle(connection: Connection, user: int, now: float) -> tuple[int, int] | None:
    """The table and step of the puzzle that has waited longest."""
    due = select(puzzles.c.table_id, puzzles.c.step).where(puzzles.c.user_id == user, puzzles.c.due_at <= now)
    row = connection.execute(due.order_by(puzzles.c.due_at, puzzles.c.step).limit(1)).first()
    return (row.table_id, row.step) if row else None


def put_off(connection: Connection, user: int, table: int, step: int, until: float) -> None:
    connection.execute(update(puzzles).where(_puzzle(user, table, step)).values(due_at=until))


def retire(connection: Connection, user: int, table: int, step: int) -> None:
    connection.execute(delete(puzzles).where(_puzzle(user, table, step)))


def _puzzle(user: int, table: int, step: int) -> ColumnElement[bool]:
    return (puzzles.c.user_id == user) & (puzzles.c.table_id == table) & (puzzles.c.step == step)
