"""The review of a player's decisions after a match."""

import asyncio
import time
from functools import partial
from weakref import WeakKeyDictionary

from bot.cogs.learn.pages import review
from bot.hosting.tables.host import Host
from bot.locales.voice import N_
from bot.routing.context import TableContext
from bot.routing.routes import page_number, table_button
from bot.table import rights
from bot.table.refusal import Refusal
from bot.table.results import past

MOST_DECISIONS = 500  # only the latest are reviewed: more could outlast the interaction's token
PROGRESS_EVERY = 2  # seconds
KEPT_FOR = 15 * 60  # seconds in which its pages turn at once. After that, a turn reviews the match again

# By table and user: the findings, and how many earlier decisions were left out.
_made: WeakKeyDictionary[Host, dict[tuple[int, int], tuple[review.Findings, int]]] = WeakKeyDictionary()


@table_button("review", lambda text: page_number(text) if text else None)
async def review_play(at: TableContext, page: int | None) -> None:
    """`review` makes a review, and `review:PAGE` turns its pages."""
    user, computers = at.person.id, at.computers
    rights.need_review(at.table, at.person)
    kept, key = _made.setdefault(at.host, {}), (at.table.id, user)
    if page is not None and key in kept:
        await at.replace(review.page(at.pen, at.snapshot, *kept[key], page))
        return
    if not computers.searching:
        raise Refusal(
            N_("The review needs the expert player, which is not running here right now. Try again later.")
        )
    with computers.reviewing(user):
        made = await asyncio.to_thread(past.decisions, at.live.state, user)
        decisions = made[-MOST_DECISIONS:]
        sent = await at.reply.send(review.progress(at.pen, at.snapshot, 0, len(decisions)))
        findings, shown_at = [], time.monotonic()
        for done, (view, move) in enumerate(decisions, 1):
            findings.append((view, await computers.judge(view, move)))
            if time.monotonic() - shown_at > PROGRESS_EVERY:
                await at.reply.edit(sent, review.progress(at.pen, at.snapshot, done, len(decisions)))
                shown_at = time.monotonic()
        kept[key] = findings, len(made) - len(decisions)
        at.delivery.outbox.time.call_later(KEPT_FOR, partial(_drop, at.host, key))
        await at.reply.edit(sent, review.page(at.pen, at.snapshot, *kept[key], page or 0))


def _drop(host: Host, key: tuple[int, int]) -> None:
    _made[host].pop(key, None)
