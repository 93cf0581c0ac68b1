"""Reviews, puzzles, and who has beaten whom. Earlier results join the last."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

CHUNK = 2000


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "reviews",
        _key("user_id"),
        _key("table_id"),
        sa.Column("accuracy", sa.Integer),
        sa.Column("decisions", sa.Integer, nullable=False),
        sa.Column("findings", sa.Text, nullable=False),
    )
    op.create_table(
        "puzzles",
        _key("user_id"),
        _key("table_id"),
        sa.Column("step", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "head_to_head",
        _key("guild_id"),
        _key("winner_id"),
        _key("loser_id"),
        sa.Column("matches", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    sum_head_to_head()


def sum_head_to_head() -> None:
    """A chunk at a time, so that a small host's memory is enough."""
    connection, after = op.get_bind(), -1
    following = sa.text(
        "SELECT id, state FROM tables WHERE id > :after AND ordinal IS NOT NULL ORDER BY id LIMIT :n"
    )
    counted = sa.text(
        "SELECT table_id, user_id, guild_id, wins FROM results WHERE table_id > :after AND table_id <= :last"
    )
    add = sa.text("""
        INSERT INTO head_to_head VALUES (:realm, :winner, :loser, :matches)
        ON CONFLICT (guild_id, winner_id, loser_id) DO UPDATE SET matches = head_to_head.matches + excluded.matches
    """)
    while states := {
        row.id: row.state for row in connection.execute(following, {"after": after, "n": CHUNK})
    }:
        found = connection.execute(counted, {"after": after, "last": max(states)})
        results = {(row.table_id, row.user_id): row for row in found}
        wins = Counter(win for table, state in states.items() for win in beaten(table, state, results))
        rows = [{"realm": key[0], "winner": key[1], "loser": key[2], "matches": n} for key, n in wins.items()]
        if rows:
            connection.execute(add, rows)
        after = max(states)


def beaten(table: int, state: str, results: dict[tuple[int, int], Any]) -> Iterator[tuple[int, int, int]]:
    for (one, side), (other, other_side) in permutations(starters(state), 2):
        winner, loser = results.get((table, one)), results.get((table, other))
        if side != other_side and winner and loser and winner.wins and not loser.wins:
            yield winner.guild_id, one, other


def starters(state: str) -> list[tuple[int, int]]:
    """Each person who began the match, with their side."""
    try:
        table = json.loads(state)
        sides = 3 if len(table["seats"]) == 3 else 2
        return [(one["person"]["id"], one["seat"] % sides) for one in table["tenures"] if not one.get("late")]
    except (ValueError, LookupError, TypeError):  # a damaged table must not stop an upgrade
        return []
