"""When the moves of a match in play were made."""

from sqlalchemy import Connection, select

from bot.storage.schema import moves


def since(connection: Connection, table: int, step: int) -> dict[int, float]:
    """The time of each move, by step, from `step` on."""
    rows = select(moves.c.step, moves.c.made_at).where(moves.c.table_id == table, moves.c.step >= step)
    return {row.step: row.made_at for row in connection.execute(rows)}
