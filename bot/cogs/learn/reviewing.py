"""The review of a player's decisions after a match, and the second try at each mistake."""

import time
from contextlib import suppress
from functools import partial

from bot.cogs.learn.pages import position
from bot.cogs.learn.pages import review as pages
from bot.delivery.requests.failure import Failed
from bot.hosting import reviews
from bot.hosting.reviews import Review
from bot.locales.voice import N_
from bot.routing.context import TableContext
from bot.routing.routes import number, page_number, read, table_button
from bot.storage.errors import StorageError
from bot.table import rights
from bot.table.refusal import Refusal
from bot.ui.kit.components import Screen
from bot.ui.kit.refusals import UNKNOWN_BUTTON

PROGRESS_EVERY = 2  # seconds


@table_button("review", lambda text: page_number(text) if text else None)
async def review_play(at: TableContext, page: int | None) -> None:
    """`review` opens the review in a new message. `review:0` is its summary, and `review:N` its Nth mistake."""
    rights.need_review(at.table, at.person)
    if (review := await at.archive.reviews.find(at.person.id, at.table.id)) is None:
        await _make(at, page)
    elif page is None:
        await at.reply.send(await _page(at, review, 0))
    else:
        await at.replace(await _page(at, review, page))


def _mistake_and_choice(text: str) -> tuple[int, str]:
    mistake, choice = text.split(":")
    return number(mistake), choice


@table_button("retry", _mistake_and_choice)
async def retry(at: TableContext, tap: tuple[int, str]) -> None:
    (page, choice), user = tap, at.person.id
    rights.need_review(at.table, at.person)
    review = await at.archive.reviews.find(user, at.table.id)
    if review is None or not 1 <= page <= len(review.mistakes):
        raise Refusal(UNKNOWN_BUTTON)
    (mistake,) = await reviews.positions(at.live.state, user, [review.mistakes[page - 1]])
    tapped = read(partial(position.chosen, mistake), choice)
    await at.replace(pages.answer(at.pen, at.snapshot, mistake, page, len(review.mistakes), tapped))


async def _make(at: TableContext, page: int | None) -> None:
    """Shows its progress, and then the page, in one message. With a page, that is the one that was pressed."""
    if not at.computers.searching:
        raise Refusal(
            N_(
                "The review needs the expert player, which is not running here. `/hokm puzzle` works without it."
            )
        )
    user, sent, shown_at = at.person.id, None, time.monotonic()

    async def show(screen: Screen) -> None:
        nonlocal sent
        if sent:
            await at.reply.edit(sent, screen)
        elif page is not None and at.on_own_message:
            await at.reply.update(screen)
            sent = at.reply.handle(at.request.message)
        else:
            sent = await at.reply.send(screen)

    async def show_progress(done: int, total: int) -> None:
        nonlocal shown_at
        screen = pages.progress(at.pen, at.snapshot, done, total)
        if sent is None:
            await show(screen)
        elif time.monotonic() - shown_at > PROGRESS_EVERY:
            with suppress(Failed):  # the review goes on, and is kept for the next press
                await show(screen)
            shown_at = time.monotonic()

    with at.computers.reviewing(user):
        review = await reviews.make(at.computers, at.live.state, user, show_progress)
        with suppress(StorageError):  # it is shown all the same, and the next press makes it again
            await at.archive.reviews.keep(user, at.table, review, at.request.at)
    rights.need_review(at.table, at.person)  # they may have been forgotten meanwhile
    await show(await _page(at, review, page or 0))


async def _page(at: TableContext, review: Review, page: int) -> Screen:
    positions, count = partial(reviews.positions, at.live.state, at.person.id), len(review.mistakes)
    if page := min(page, count):
        (mistake,) = await positions([review.mistakes[page - 1]])
        return pages.question(at.pen, at.snapshot, mistake, page, count)
    named = await positions([one for one in (review.best, *review.mistakes[:1]) if one])
    best, worst = named[0] if review.best else None, named[-1] if count else None
    return pages.summary(at.pen, at.snapshot, review, best, worst)
