"""All of a player's preferences become one JSON object, so that a new option needs no migration."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    connection = op.get_bind()
    # Reflection knows the columns' types, so SQLite's 0 and 1 are read as booleans.
    old = sa.Table("preferences", sa.MetaData(), autoload_with=connection)
    rows = []
    for row in connection.execute(old.select()).mappings():
        chosen = {name: value for name, value in row.items() if value is not None}
        rows.append({"user_id": chosen.pop("user_id"), "options": json.dumps(chosen)})
    op.drop_table("preferences")  # SQLite before 3.35 cannot drop a column
    new = op.create_table(
        "preferences",
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("options", sa.Text, nullable=False),
    )
    op.bulk_insert(new, rows)
