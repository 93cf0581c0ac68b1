"""A server's home and its chores, bans, blocks and the moderators' log."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def upgrade() -> None:
    op.add_column("servers", sa.Column("options", sa.Text))
    op.create_table(
        "chores",
        _key("guild_id"),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ping_requests",
        _key("guild_id"),
        _key("user_id"),
        sa.Column("asked_at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "bans",
        _key("guild_id"),
        sa.Column("mark", sa.Text, primary_key=True),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("until", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "blocks",
        _key("user_id"),
        sa.Column("mark", sa.Text, primary_key=True),
        sa.Column("blocked_id", sa.BigInteger),
        sa.Column("name", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "mod_log",
        _key("guild_id"),
        _key("id"),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("moderator_id", sa.BigInteger),
        sa.Column("player_id", sa.BigInteger),
        sa.Column("deed", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
