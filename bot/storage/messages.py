"""Where each of a table's Discord messages is, and the token that can edit it."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, select

from bot.storage.database import put
from bot.storage.schema import messages


@dataclass(frozen=True)
class Handle:
    channel_id: int | None = None
    message_id: int | None = None
    token: str | None = None
    token_at: float = 0.0
    original: bool = False  # the token knows the message as `@original`, not as a follow-up
    in_dm: bool = False
    serial: int = 0  # how often it was posted before; for an alert, the step that it is for

    def __repr__(self) -> str:
        return f"Handle({self.message_id})"  # a token must not reach a log


def save(connection: Connection, table: int, kind: str, user: int, handle: Handle) -> None:
    put(connection, messages, {"table_id": table, "kind": kind, "user_id": user, **asdict(handle)})


def drop(connection: Connection, table: int) -> None:
    connection.execute(delete(messages).where(messages.c.table_id == table))


def load_all(connection: Connection) -> dict[int, dict[tuple[str, int], Handle]]:
    found: dict[int, dict[tuple[str, int], Handle]] = {}
    for table, kind, user, *handle in connection.execute(select(messages)):
        found.setdefault(table, {})[kind, user] = Handle(*handle)
    return found
