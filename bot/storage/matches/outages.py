"""Records long outages. A deadline of hours or days adds those since it began, so no table is rewritten."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, and_, delete, or_, select, update

from bot.storage.ownership import Shards
from bot.storage.schema import outages

LONG = 5 * 60
BRIEF = 60  # outages that are closer together than this count as one
KEPT = 60 * 24 * 3600  # no deadline is set that far ahead


class Gap(NamedTuple):
    """One outage of one shard."""

    shard_count: int
    shard: int
    began: float
    ended: float


def settle(
    connection: Connection, shards: Shards, now: float, next_begins: float, since: float | None = None
) -> list[Gap]:
    """Ends any outage of these shards, notes when the next would begin, and returns all long outages.

    `since` is when the outage began, if that is known. Otherwise it began when a heartbeat was missed.
    """
    count, own = (shards.count or 1, set(shards.ids)) if shards.ids else (1, {0})
    # Processes share one shard count, so an open row with another is from before it was changed.
    pending = and_(outages.c.ended.is_(None), or_(outages.c.shard_count != count, outages.c.shard.in_(own)))
    if since is not None:
        connection.execute(update(outages).where(pending, outages.c.began > since).values(began=since))
    missed = outages.c.began < (now - BRIEF if since is None else now)  # a punctual heartbeat ends no outage
    for row in connection.execute(select(outages).where(pending, missed)).all():
        same = outages.c.shard_count == row.shard_count, outages.c.shard == row.shard
        just_ended = update(outages).where(*same, outages.c.ended >= row.began - BRIEF)
        if not connection.execute(just_ended.values(ended=now)).rowcount:
            connection.execute(update(outages).where(*same, outages.c.began == row.began).values(ended=now))
    spent = and_(outages.c.ended < now - BRIEF, outages.c.ended - outages.c.began <= LONG)
    connection.execute(delete(outages).where(or_(pending, spent, outages.c.ended < now - KEPT)))
    rows = [{"shard_count": count, "shard": shard, "began": next_begins} for shard in own]
    if next_begins < math.inf:
        connection.execute(outages.insert(), rows)
    return past(connection)


def past(connection: Connection) -> list[Gap]:
    ended = (
        select(outages)
        .where(outages.c.ended - outages.c.began > LONG)
        .order_by(outages.c.began, outages.c.shard)
    )
    return [Gap(*row) for row in connection.execute(ended)]


def lost_since(gaps: Iterable[Gap], server: int | None, moment: float) -> float:
    theirs = (gap for gap in gaps if Shards(gap.shard_count).of(server) == gap.shard)
    lengths = (gap.ended - max(gap.began, moment) for gap in theirs)
    return sum(length for length in lengths if length > LONG)
