"""Where the Discord messages of each table and event are, and the tokens that can edit them."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, select, update

from bot.storage.database import Row, put
from bot.storage.matches.tables import AWAKE
from bot.storage.schema import messages, players, tables
from bot.table.model import Table
from bot.table.place import Place

# These kinds of row outlive their table.
LAST_VIEW = "last-view"  # where a player can be told of a rematch
_REMATCH = "rematch"  # the rematch that told the players: `message_id` is its number, `token_at` its opening

_PLACE = TypeAdapter[Place | None](Place | None)
_POSTED = TypeAdapter(tuple[Place, int])


@dataclass(frozen=True, slots=True)
class Handle:
    """Says where one message is, or is to be posted, and how to edit it."""

    place: Place | None = None
    ephemeral: bool = False
    message_id: int | None = None
    token: str | None = None
    token_at: float = 0.0
    original: bool = False  # the token knows the message as `@original`, not as a follow-up
    posts: int = 0  # how often it was posted before
    topic: int | None = None  # what it was posted for, such as an alert's turn. It is part of the nonce

    def __repr__(self) -> str:
        return f"Handle({self.message_id})"  # a token must not reach a log

    @staticmethod
    def private_in(place: Place) -> "Handle":
        """The handle of a new message that one person alone may see."""
        return Handle(place, ephemeral=not place.private)

    @property
    def exists(self) -> bool:
        return self.message_id is not None or self.token is not None

    @property
    def in_dm(self) -> bool:
        return self.place is not None and self.place.private

    @property
    def channel(self) -> int | None:
        """Where the bot's own routes reach the message. None if only a token does."""
        return self.place.channel if self.place and not (self.ephemeral or self.place.tokens_only) else None


class Memo(NamedTuple):
    """A fact about an owner's messages, such as a digest. It is stored in a row that points to no message."""

    value: int | None = None
    at: float = 0.0

    @staticmethod
    def of(stored: Handle | None) -> "Memo":
        return Memo(stored.topic, stored.token_at) if stored else Memo()

    def as_handle(self) -> Handle:
        return Handle(topic=self.value, token_at=self.at)


def row(table: int, kind: str, user: int, handle: Handle) -> Row:
    place = _PLACE.dump_json(handle.place).decode()
    values = {field.name: getattr(handle, field.name) for field in fields(handle)}
    return Row(messages, {"table_id": table, "kind": kind, "user_id": user, **values, "place": place})


def settle(connection: Connection, table: int, result: Handle) -> None:
    """Deletes an ended table's rows. It keeps what a rematch needs, and where the result is, without its token."""
    outliving = messages.c.kind.in_((LAST_VIEW, _REMATCH))
    connection.execute(delete(messages).where(messages.c.table_id == table, ~outliving))
    connection.execute(update(tables).where(tables.c.id == table).values(wake_at=None))
    if result.place and result.message_id:
        posted = _POSTED.dump_json((result.place, result.message_id)).decode()
        connection.execute(update(tables).where(tables.c.id == table).values(result_message=posted))


def claim_rematch(
    connection: Connection, rematch: Table, quiet: float
) -> tuple[Table, dict[int, Handle]] | None:
    """Claims the right to tell the last match's players of a rematch. Returns that match and their last views.

    Returns None if another rematch of that match claimed it less than `quiet` seconds before this one opened.
    """
    people = [person.id for person in rematch.series.lineup if person]
    theirs = select(players.c.table_id).where(
        players.c.user_id.in_(people), players.c.guild_id == rematch.realm
    )
    state = connection.scalar(
        select(tables.c.state).where(tables.c.id.in_(theirs), tables.c.rematch_id == rematch.id)
    )
    if state is None:
        return None
    before = Table.from_json(state)
    kept = load(connection, before.id).get(before.id, {})
    claim = kept.get((_REMATCH, 0), Handle())
    claimed_by, claimed_at = claim.message_id, claim.token_at
    if claimed_by != rematch.id:
        if rematch.opened_at < claimed_at + quiet:
            return None
        put(
            connection,
            *row(before.id, _REMATCH, 0, Handle(message_id=rematch.id, token_at=rematch.opened_at)),
        )
    return before, {user: handle for (kind, user), handle in kept.items() if kind == LAST_VIEW}


def result_of(connection: Connection, table: int) -> Handle | None:
    if posted := connection.scalar(select(tables.c.result_message).where(tables.c.id == table)):
        place, message = _POSTED.validate_json(posted)
        return Handle(place, message_id=message)
    return None


def load(connection: Connection, table: int | None = None) -> dict[int, dict[tuple[str, int], Handle]]:
    """The rows of one table or event, or else those of every table that is awake."""
    which = [table] if table else select(tables.c.id).where(tables.c.wake_at == AWAKE)
    found: dict[int, dict[tuple[str, int], Handle]] = {}
    for table, kind, user, place, *rest in connection.execute(
        select(messages).where(messages.c.table_id.in_(which))
    ):
        found.setdefault(table, {})[kind, user] = Handle(_PLACE.validate_json(place), *rest)
    return found
