"""Ratings, standings by day, and voiding. Earlier results join the standings, and stay unrated."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

SUMS = ("wins", "hands", "hands_won", "kots_given", "kots_taken", "hakem_hands", "hakem_wins")


def key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.add_column("tables", sa.Column("ordinal", sa.Integer))
    op.add_column("tables", sa.Column("void", sa.Boolean))
    op.create_index("tables_ordinal", "tables", ["guild_id", "ordinal"])
    op.add_column("members", sa.Column("mu", sa.Double))
    op.add_column("members", sa.Column("sigma", sa.Double))
    op.add_column("members", sa.Column("rated", sa.Integer, nullable=False, server_default="0"))
    op.add_column("results", sa.Column("rated", sa.Integer, nullable=False, server_default="0"))
    op.add_column("results", sa.Column("new_record", sa.Boolean))
    op.create_table(
        "standings",
        key("guild_id"),
        sa.Column("computers", sa.Boolean, primary_key=True),
        sa.Column("day", sa.Integer, primary_key=True, autoincrement=False),
        key("user_id"),
        sa.Column("game", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("matches", "rated", *SUMS, "streak")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ratings",
        key("table_id"),
        key("user_id"),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("ordinal", sa.Integer, nullable=False),
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("stake", sa.Text, nullable=False),
        *(
            sa.Column(name, sa.Double, nullable=False)
            for name in ("mu_before", "sigma_before", "mu", "sigma")
        ),
        sa.Index("ratings_in_order", "guild_id", "ordinal"),
        sa.Index("ratings_by_player", "user_id", "guild_id", "ordinal"),
        sqlite_with_rowid=False,
    )
    op.execute("""
        UPDATE tables SET ordinal = counted.place FROM (
            SELECT table_id, row_number() OVER (PARTITION BY guild_id ORDER BY ended_at, table_id) AS place
            FROM results GROUP BY guild_id, ended_at, table_id
        ) AS counted WHERE counted.table_id = tables.id
    """)
    # A cast truncates in SQLite and rounds in PostgreSQL.
    sqlite = op.get_bind().dialect.name == "sqlite"
    whole_days = "CAST(ended_at / 86400 AS INTEGER)" if sqlite else "floor(ended_at / 86400)"
    for day in ("0", whole_days):
        op.execute(f"""
            INSERT INTO standings
            SELECT guild_id, computers, day, user_id, game, count(*), 0,
                   {", ".join(f"sum({name})" for name in SUMS)}, max(streak)
            FROM (SELECT *, {day} AS day FROM results) AS dated
            GROUP BY guild_id, computers, day, user_id, game
        """)
