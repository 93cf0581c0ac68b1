"""People who are being forgotten, and the indexes that find one person's rows."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "erasures",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("plan", sa.Text, nullable=False),
    )
    op.drop_index("tables_live", "tables")
    op.create_index("tables_live", "tables", ["live", "id"])
    op.create_index("standings_by_player", "standings", ["user_id", "guild_id"])
    op.create_index("pairs_by_low", "pairs", ["low_id", "guild_id"])
    op.create_index("pairs_by_high", "pairs", ["high_id", "guild_id"])
    op.create_index("head_to_head_by_loser", "head_to_head", ["loser_id", "guild_id"])
