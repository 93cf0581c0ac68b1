"""What partners have won together. Rows are kept ready to rank, as there can be far more pairs than players."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlalchemy import Connection, delete, update

from bot.storage.database import upsert
from bot.storage.schema import pairs

EVERY_MONTH, EVERY_GAME = 0, ""


def rows_of(
    partners: Iterable[tuple[int, int]],
    wins: Mapping[int, int],
    realm: int,
    computers: bool,
    month: int,
    game: str,
) -> list[dict[str, Any]]:
    """The rows that one match adds. `wins` has the players for whom it counts. A pair wins only if both do."""
    return [
        {"guild_id": realm, "computers": computers, "month": period, "game": family}
        | {"low_id": low, "high_id": high, "matches": 1, "wins": min(wins[low], wins[high])}
        for low, high in map(sorted, partners)
        if low in wins and high in wins
        for period in (EVERY_MONTH, month)
        for family in (EVERY_GAME, game)
    ]


def add(connection: Connection, rows: list[dict[str, Any]]) -> None:
    if rows:
        insert = upsert(connection, pairs)
        sums = {name: pairs.c[name] + insert.excluded[name] for name in ("matches", "wins")}
        connection.execute(
            insert.on_conflict_do_update(index_elements=list(pairs.primary_key), set_=sums), rows
        )


def take_back(connection: Connection, rows: list[dict[str, Any]]) -> None:
    for row in rows:
        this = [column == row[column.name] for column in pairs.primary_key]
        less = {name: pairs.c[name] - row[name] for name in ("matches", "wins")}
        connection.execute(update(pairs).where(*this).values(less))
        connection.execute(delete(pairs).where(*this, pairs.c.matches == 0))
