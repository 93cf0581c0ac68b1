"""Each message gets its own place, and an alert's step is kept apart from the count of posts."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_OLD_ROWS = """
    SELECT messages.*, tables.guild_id, preferences.dm_channel_id FROM messages
    LEFT JOIN tables ON tables.id = messages.table_id
    LEFT JOIN preferences ON preferences.user_id = messages.user_id
"""


def upgrade() -> None:
    rows = [_converted(row) for row in op.get_bind().execute(sa.text(_OLD_ROWS))]
    op.drop_table("messages")
    messages = op.create_table(
        "messages",
        sa.Column("table_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("place", sa.Text, nullable=False),
        sa.Column("ephemeral", sa.Boolean, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("token", sa.Text),
        sa.Column("token_at", sa.Double, nullable=False),
        sa.Column("original", sa.Boolean, nullable=False),
        sa.Column("posts", sa.Integer, nullable=False),
        sa.Column("topic", sa.Integer),
        sqlite_with_rowid=False,
    )
    op.bulk_insert(messages, rows)


def _converted(row: sa.Row[Any]) -> dict[str, Any]:
    alert, place = row.kind == "alert", None  # an ephemeral view's channel was not stored
    channel = row.channel_id or (row.in_dm and row.dm_channel_id)  # a view that was deleted kept only `in_dm`
    if channel and (row.in_dm or channel == row.dm_channel_id):
        place = {"chat": "bot-dm", "channel": channel}
    elif channel:
        place = {"chat": "server", "channel": row.channel_id, "server": row.guild_id}
    return {
        "table_id": row.table_id,
        "kind": row.kind,
        "user_id": row.user_id,
        "place": json.dumps(place),
        "ephemeral": row.kind == "hand" and not row.in_dm,
        "message_id": row.message_id,
        "token": row.token,
        "token_at": row.token_at,
        "original": bool(row.original),
        "posts": 0 if alert else row.serial,
        "topic": row.serial if alert else None,
    }
