"""`/hokm stats`."""

import time

from bot.cogs.actions import control
from bot.cogs.context import Context
from bot.cogs.members import TRUSTED_FOR
from bot.locales.voice import N_
from bot.storage.boards import PAGE, Board, Page
from bot.table.model import Person
from bot.table.refusal import Refusal
from bot.ui.pages import stats
from bot.ui.pages.stats import ALL, PERIODS, Showing

PATIENCE = 1.2  # seconds that a board waits to hear who has left; the next one gains from later answers
ASKED_BACK = 5  # how many of those who left each board asks after


async def open_stats(context: Context, player: Person | None) -> None:
    if (
        player
        and player.id != context.person.id
        and not await context.members.is_in(context.realm, player.id)
    ):
        raise Refusal(N_("{name} is not in this server. Their figures return if they do."), name=player)
    showing = Showing(*await context.archive.best_board(context.realm))
    await (profile(context, showing, player) if player else board(context, showing))


@control("stats:back", Showing.parse)
@control("stats:on", Showing.parse)
async def board(context: Context, showing: Showing) -> None:
    realm, user, span = context.realm, context.person.id, PERIODS[showing.period][1]
    since, game = context.request.at - span if span else None, None if showing.game == ALL else showing.game
    page, showing = await _page(
        context, Board(realm, showing.measure, showing.computers, since, game), showing
    )
    own = await context.archive.profile(realm, user)
    await context.replace(stats.board(context.pen, showing, page, context.person, own))


@control("stats:board", Showing.parse)
async def pick_board(context: Context, showing: Showing) -> None:
    await board(context, showing.picking("board", context.request.values[0]))


@control("stats:period", Showing.parse)
async def pick_period(context: Context, showing: Showing) -> None:
    await board(context, showing.picking("period", context.request.values[0]))


@control("stats:game", Showing.parse)
async def pick_game(context: Context, showing: Showing) -> None:
    await board(context, showing.picking("game", context.request.values[0]))


@control("stats:profile", Showing.parse)
async def profile(context: Context, back: Showing, player: Person | None = None) -> None:
    player = player or context.person
    found = await context.archive.profile(context.realm, player.id)
    drawn = found.chart and context.request.may_attach
    chart = await context.delivery.painter.chart(found.chart, context.t.language.digits) if drawn else None
    await context.replace(stats.profile_screen(context.pen, player, found, chart, back))


async def _page(context: Context, board: Board, showing: Showing) -> tuple[Page, Showing]:
    """Whoever turns out to have left makes room for someone else, who is asked about in turn."""
    archive, until = context.archive, time.monotonic() + PATIENCE
    away = await archive.longest_unasked(board.realm, context.request.at - TRUSTED_FOR, ASKED_BACK)
    while True:
        page = await archive.page(board, showing.page, context.person.id)
        last, left = max(0, page.players - 1) // PAGE, until - time.monotonic()
        listed = [line.user for line in page.lines]
        if showing.page > last:
            showing = showing._replace(page=last)
        elif left <= 0 or not await context.members.check(board.realm, [*listed, *away], left):
            return page, showing
