"""Whom each player has blocked. A block holds in every server and chat."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select

from bot.storage.database import put
from bot.storage.schema import blocks
from bot.table.marks import mark
from bot.table.model import Person

MOST = 100  # for each player
KEY_LENGTH = 8


class Block(NamedTuple):
    """One line of a player's list."""

    key: str  # the start of the mark, too short to work a stranger's id out from
    name: str | None  # None once they have been forgotten


def key_of(user: int, blocked: int) -> str:
    return mark(user, blocked)[:KEY_LENGTH]


def add(connection: Connection, user: int, blocked: Person) -> bool:
    """False, changing nothing, if the user's list is full."""
    theirs = mark(user, blocked.id)
    others = select(func.count()).where(blocks.c.user_id == user, blocks.c.mark != theirs)
    if (connection.scalar(others) or 0) >= MOST:
        return False
    put(connection, blocks, {"user_id": user, "mark": theirs, "blocked_id": blocked.id, "name": blocked.name})
    return True


def remove(connection: Connection, user: int, key: str) -> None:
    starts = func.substr(blocks.c.mark, 1, KEY_LENGTH) == key
    connection.execute(delete(blocks).where(blocks.c.user_id == user, starts))


def listed(connection: Connection, user: int) -> list[Block]:
    rows = connection.execute(select(blocks).where(blocks.c.user_id == user))
    found = (Block(row.mark[:KEY_LENGTH], row.name) for row in rows)
    return sorted(found, key=lambda one: (one.name is None, (one.name or "").casefold(), one.key))


def between(connection: Connection, these: Collection[int], those: Collection[int]) -> set[tuple[int, int]]:
    """Each pair of one of `these` and one of `those` in which either has blocked the other."""
    theirs = select(blocks.c.user_id, blocks.c.mark).where(blocks.c.user_id.in_({*these, *those}))
    stored = {(row.user_id, row.mark) for row in connection.execute(theirs)}
    blockers = {user for user, _ in stored}

    def has_blocked(user: int, other: int) -> bool:
        return user in blockers and (user, mark(user, other)) in stored

    return {(one, two) for one in these for two in those if has_blocked(one, two) or has_blocked(two, one)}
