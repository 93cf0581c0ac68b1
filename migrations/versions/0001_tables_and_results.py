"""Tables, moves, messages, choices and results."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

FIGURES = ("wins", "hands", "hands_won", "kots_given", "kots_taken", "hakem_hands", "hakem_wins", "streak")


def key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "tables",
        key("id"),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("live", sa.Boolean, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("record", sa.Text),
        sa.Column("movers", sa.Text, nullable=False),
        sa.Column("rematch_id", sa.BigInteger),
        sa.Index("tables_live", "live"),
    )
    op.create_table(
        "moves",
        key("table_id"),
        sa.Column("step", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("move", sa.Text, nullable=False),
        sa.Column("mover", sa.Text, nullable=False),
        sa.Column("made_at", sa.Double, nullable=False),
        sa.Column("deal", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "players",
        key("table_id"),
        key("user_id"),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("started_at", sa.Double),
        sa.Index("players_history", "user_id", "guild_id", "started_at"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "messages",
        key("table_id"),
        sa.Column("kind", sa.Text, primary_key=True),
        key("user_id"),
        sa.Column("channel_id", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("token", sa.Text),
        sa.Column("token_at", sa.Double, nullable=False),
        sa.Column("original", sa.Boolean, nullable=False),
        sa.Column("in_dm", sa.Boolean, nullable=False),
        sa.Column("serial", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "preferences",
        key("user_id"),
        sa.Column("language", sa.Text),
        sa.Column("in_dm", sa.Boolean),
        sa.Column("dm_channel_id", sa.BigInteger),
    )
    op.create_table("servers", key("guild_id"), sa.Column("language", sa.Text), sa.Column("rules", sa.Text))
    op.create_table(
        "members",
        key("guild_id"),
        key("user_id"),
        sa.Column("name", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "results",
        key("table_id"),
        key("user_id"),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("computers", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in FIGURES),
        sa.Index("results_by_time", "guild_id", "ended_at"),
        sa.Index("results_by_player", "user_id", "guild_id", "ended_at"),
        sqlite_with_rowid=False,
    )
