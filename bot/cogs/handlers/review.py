"""The review after a match."""

import asyncio
import time

from bot.cogs.context import Context
from bot.hosting.live import LiveTable
from bot.locales.voice import N_
from bot.table import past
from bot.table.refusal import Refusal
from bot.ui.pages import teaching

MOST_DECISIONS = 500  # the latest; more could outlast the token that shows the result
PROGRESS_EVERY = 2


async def review(context: Context, live: LiveTable, _: str) -> None:
    table, user, computers = live.table, context.person.id, context.host.computers
    if table.ending is None:
        raise Refusal(N_("The review opens once the match is over."))
    if all(tenure.person.id != user for tenure in table.tenures):
        raise Refusal(N_("Only this match's players have a review. Open a table with `/hokm new`."))
    if not computers.searching:
        raise Refusal(
            N_("The review needs the expert player, which is not running here right now. Try again later.")
        )
    with computers.reviewing(user):
        decisions = (await asyncio.to_thread(past.decisions, live.state, user))[-MOST_DECISIONS:]
        sent = await context.reply.send(teaching.review_progress(context.pen, 0, len(decisions)))
        mistakes, shown_at = [], time.monotonic()
        for done, (view, move) in enumerate(decisions, 1):
            if mistake := await computers.judge(view, move):
                mistakes.append((view, mistake))
            if time.monotonic() - shown_at > PROGRESS_EVERY:
                await context.reply.edit(sent, teaching.review_progress(context.pen, done, len(decisions)))
                shown_at = time.monotonic()
        await context.reply.edit(sent, teaching.review(context.pen, table, mistakes, len(decisions)))
