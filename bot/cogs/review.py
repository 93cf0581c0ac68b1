"""The review after a match."""

import asyncio
import time

from bot.cogs.visit import Visit
from bot.hosting import archive
from bot.hosting.live import LiveTable
from bot.hosting.refusal import Refusal
from bot.i18n import N_
from bot.ui import teaching

MOST_DECISIONS = 500  # the latest; more could outlast the token that shows the result
PROGRESS_EVERY = 2


async def review(visit: Visit, live: LiveTable, _: str) -> None:
    table, user, computers = live.table, visit.person.id, visit.host.computers
    if table.ending is None:
        raise Refusal(N_("The review opens once the match is over."))
    if all(tenure.person.id != user for tenure in table.tenures):
        raise Refusal(N_("Only this match's players have a review. Open a table with `/hokm new`."))
    if not computers.searching:
        raise Refusal(
            N_("The review needs the expert player, which is not running here right now. Try again later.")
        )
    with computers.reviewing(user):
        decisions = (await asyncio.to_thread(archive.decisions, live.sitting, user))[-MOST_DECISIONS:]
        sent = await visit.reply.send(teaching.review_progress(visit.pen, 0, len(decisions)))
        mistakes, shown_at = [], time.monotonic()
        for done, (view, move) in enumerate(decisions, 1):
            if mistake := await computers.judge(view, move):
                mistakes.append((view, mistake))
            if time.monotonic() - shown_at > PROGRESS_EVERY:
                await visit.reply.edit(sent, teaching.review_progress(visit.pen, done, len(decisions)))
                shown_at = time.monotonic()
        await visit.reply.edit(sent, teaching.review(visit.pen, table, mistakes, len(decisions)))
