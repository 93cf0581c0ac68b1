"""The rule book, hints, and the review after a match."""

import asyncio
import time
from functools import partial

from bot.cogs.learn.pages import review, rulebook
from bot.locales.voice import N_
from bot.routing.context import Context, TableContext
from bot.routing.routes import page_button, table_button
from bot.table import rights
from bot.table.play.cover import Back
from bot.table.refusal import Refusal
from bot.table.results import past
from bot.ui.kit import ids
from bot.ui.table.hand import hint_words

MOST_DECISIONS = 500  # only the latest are reviewed: more could outlast the interaction's token
PROGRESS_EVERY = 2  # seconds


@page_button("book", str)
async def house_book(context: Context, page: str) -> None:
    house = context.house
    await context.replace(
        rulebook.page(context.pen, house.rules, page, partial(ids.of_page, "book"), house.clock)
    )


@table_button("help", str, takes_seat_back=Back.UNLESS_LEFT)
async def table_book(at: TableContext, page: str = "rules") -> None:
    """`help` and `help:PAGE` open the rule book; its own tabs are `help:PAGE:tab`."""
    name, _, tab = page.partition(":")
    screen = rulebook.table_page(at.pen, at.snapshot, name, at.person.id)
    await (at.replace(screen) if tab else at.reply.send(screen))


@table_button("hint")
async def hint(at: TableContext) -> None:
    snapshot = at.snapshot
    rights.need_hint(snapshot, at.person)
    line = hint_words.hint_line(at.pen, snapshot.table, await at.hints.ask(at.messages.audience))
    if at.own_view and at.snapshot.step == snapshot.step:
        at.messages.audience.note(at.person.id, line)
    await at.conclude(line)


@table_button("review")
async def review_play(at: TableContext) -> None:
    table, user, computers = at.table, at.person.id, at.computers
    rights.need_review(table, at.person)
    if not computers.searching:
        raise Refusal(
            N_("The review needs the expert player, which is not running here right now. Try again later.")
        )
    with computers.reviewing(user):
        made = await asyncio.to_thread(past.decisions, at.live.state, user)
        decisions = made[-MOST_DECISIONS:]
        sent = await at.reply.send(review.progress(at.pen, 0, len(decisions)))
        findings, shown_at = [], time.monotonic()
        for done, (view, move) in enumerate(decisions, 1):
            findings.append((view, await computers.judge(view, move)))
            if time.monotonic() - shown_at > PROGRESS_EVERY:
                await at.reply.edit(sent, review.progress(at.pen, done, len(decisions)))
                shown_at = time.monotonic()
        await at.reply.edit(sent, review.page(at.pen, table, findings, len(made) - len(decisions)))
