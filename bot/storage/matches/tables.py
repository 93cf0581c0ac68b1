"""The rows of tables, their moves and their players. `states.py` encodes and decodes them."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, case, delete, select, update

from bot.engine.record import Record
from bot.storage.schema import messages, moves, players, queued, tables
from bot.table.forgetting import untitled

AWAKE = 0.0  # as `wake_at`

# Revision 0002 has them all, so `export` needs no upgrade.
_AS_STORED = tables.c[
    "id", "guild_id", "state", "secret", "live", "rematch_id", "ordinal", "void", "record", "movers"
]


Later = tuple[
    str, str, float, str | None
]  # a row of `moves`: the move, its mover, its time and the next deal


@dataclass(frozen=True)
class StoredTable:
    """A table's rows. Nothing is decoded until asked for, so a damaged table does not stop others loading."""

    id: int
    realm: int
    state: str
    secret: str
    live: bool
    rematch: int | None
    ordinal: int | None
    void: bool
    folded: str | None
    folded_movers: str
    later: list[Later] = field(default_factory=list)

    @property
    def movers(self) -> str:
        return self.folded_movers + "".join([mover for _, mover, _, _ in self.later])

    @property
    def moved_at(self) -> float:
        return self.later[-1][2] if self.later else 0.0

    def record(self) -> Record | None:
        if self.folded is None:
            return None
        record: Record = json.loads(self.folded)
        for move, _, _, deal in self.later:
            record["hands"][-1]["moves"].append(move)
            if deal:
                record["hands"].append({**json.loads(deal), "moves": []})
        return record


def move_row(table: int, step: int, move: str, mover: str, at: float, deal: Record | None) -> dict[str, Any]:
    dealt = json.dumps(deal) if deal else None
    return {"table_id": table, "step": step, "move": move, "mover": mover, "made_at": at, "deal": dealt}


def create(
    connection: Connection, table: int, realm: int, secret: str, rematch_of: int | None, event: int | None
) -> None:
    row = {"id": table, "guild_id": realm, "live": True, "state": "", "secret": secret, "movers": ""}
    connection.execute(tables.insert(), row | {"event_id": event})
    if rematch_of is not None:
        connection.execute(update(tables).where(tables.c.id == rematch_of).values(rematch_id=table))


def save_state(connection: Connection, table: int, state: str, *, live: bool) -> None:
    connection.execute(update(tables).where(tables.c.id == table).values(state=state, live=live))


def untitle(connection: Connection, which: ColumnElement[bool]) -> int:
    """Removes the titles of those of the tables that have ended. Returns how many had one."""
    ended = select(*tables.c["id", "state"]).where(which, ~tables.c.live).with_for_update()
    changes = [
        {"table": table, "state": plain}
        for table, state in connection.execute(ended)
        if (plain := untitled(state)) != state
    ]
    if changes:
        connection.execute(update(tables).where(tables.c.id == bindparam("table")), changes)
    return len(changes)


def file_under(
    connection: Connection,
    table: int,
    *,
    live: bool,
    server: int | None,
    waiting_for: int | None,
    code: str | None,
    open_since: float | None,
) -> None:
    """Sets the columns by which a table is found. An ended table stays awake until its last messages are sent."""
    unsaid = select(messages.c.table_id).where(messages.c.table_id == table).exists()
    keys = {"server_id": server, "waiting_for": waiting_for, "code": code, "open_since": open_since}
    wake_at = AWAKE if live else case((unsaid, AWAKE))
    connection.execute(update(tables).where(tables.c.id == table).values(wake_at=wake_at, **keys))


def save_queued(connection: Connection, table: int, chosen: Collection[tuple[int, int, str]]) -> None:
    connection.execute(delete(queued).where(queued.c.table_id == table))
    for seat, step, card in chosen:
        connection.execute(queued.insert(), {"table_id": table, "seat": seat, "step": step, "card": card})


def load_queued(connection: Connection, table: int) -> list[tuple[int, int, str]]:
    rows = connection.execute(select(queued).where(queued.c.table_id == table))
    return [(row.seat, row.step, row.card) for row in rows]


def save_players(connection: Connection, table: int, realm: int, started: Mapping[int, float | None]) -> None:
    connection.execute(delete(players).where(players.c.table_id == table))
    rows = [
        {"table_id": table, "user_id": user, "guild_id": realm, "started_at": at}
        for user, at in started.items()
    ]
    connection.execute(players.insert(), rows)


def add_move(connection: Connection, row: Mapping[str, Any]) -> None:
    connection.execute(moves.insert(), row)


def fold(connection: Connection, table: int, record: Record, movers: str) -> None:
    """Stores the whole record in the table's row, in place of a row for each move."""
    text = json.dumps(record, separators=(",", ":"))
    connection.execute(update(tables).where(tables.c.id == table).values(record=text, movers=movers))
    connection.execute(delete(moves).where(moves.c.table_id == table))


def load(connection: Connection, table: int) -> StoredTable | None:
    return next(iter(_load(connection, tables.c.id == table, moves.c.table_id == table)), None)


def load_unsettled(connection: Connection) -> list[StoredTable]:
    """The live tables that are awake, and ended ones whose final messages are still to be sent."""
    awake = tables.c.wake_at == AWAKE
    return _load(connection, awake, moves.c.table_id.in_(select(tables.c.id).where(awake)))


def state_of(connection: Connection, table: int) -> str | None:
    state: str | None = connection.scalar(select(tables.c.state).where(tables.c.id == table))
    return state


def ended_states(connection: Connection, event: int) -> list[str]:
    """Their rows are locked, so that writing them back cannot undo another process's erasure."""
    ended = select(tables.c.state).where(tables.c.event_id == event, ~tables.c.live)
    return list(connection.scalars(ended.with_for_update()))


def counted(connection: Connection) -> list[int]:
    """Every table whose result was counted, the void ones too, in the order in which they were counted."""
    query = select(tables.c.id).where(tables.c.ordinal.is_not(None))
    return list(connection.scalars(query.order_by(tables.c.guild_id, tables.c.ordinal)))


def load_each(connection: Connection, ids: Collection[int]) -> list[StoredTable]:
    found = {one.id: one for one in _load(connection, tables.c.id.in_(ids), moves.c.table_id.in_(ids))}
    return [found[table] for table in ids if table in found]


def _load(
    connection: Connection, which: ColumnElement[bool], *their_moves: ColumnElement[bool]
) -> list[StoredTable]:
    # Moves are read first: if another process folds them meanwhile, the table's row then has them all.
    later = defaultdict(list)
    made = select(moves.c.table_id, moves.c.move, moves.c.mover, moves.c.made_at, moves.c.deal).where(
        *their_moves
    )
    for table, move, mover, at, deal in connection.execute(
        made.order_by(moves.c.table_id, moves.c.step)
    ).all():
        later[table].append((move, mover, at, deal))
    return [
        StoredTable(
            row.id,
            row.guild_id,
            row.state,
            row.secret,
            row.live,
            row.rematch_id,
            row.ordinal,
            bool(row.void),
            row.record,
            row.movers,
            later[row.id] if row.live else [],
        )
        for row in connection.execute(select(*_AS_STORED).where(which))
    ]
