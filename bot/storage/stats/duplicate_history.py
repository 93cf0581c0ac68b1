"""The daily deals and challenges in which someone took part."""

import json
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from bot.events.duplicate import BOARDS
from bot.storage.people import erasures
from bot.storage.schema import event_people, events


class PastBoards(NamedTuple):
    event: int
    opened_at: float
    day: str  # empty for a challenge


def page(
    connection: Connection, realm: int | None, user: int, start: int, count: int
) -> tuple[list[PastBoards], int]:
    """A page of the user's events, newest first, and their total. A `realm` of None means every realm."""
    theirs = (
        select(events.c.id, events.c.opened_at, events.c.state)
        .join(event_people, event_people.c.event_id == events.c.id)
        .where(event_people.c.user_id == user, events.c.format.in_(BOARDS), erasures.spares(user))
    )
    if realm is not None:
        theirs = theirs.where(events.c.guild_id == realm)
    total = connection.scalar(select(func.count()).select_from(theirs.subquery())) or 0
    rows = connection.execute(
        theirs.order_by(events.c.opened_at.desc(), events.c.id).offset(min(start, total)).limit(count)
    )
    return [PastBoards(row.id, row.opened_at, json.loads(row.state)["day"]) for row in rows], total
