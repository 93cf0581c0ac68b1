"""`/hokm stats` and `/hokm void`."""

from bot.cogs.actions import control
from bot.cogs.context import Context
from bot.storage.boards import Board
from bot.table.model import Person
from bot.ui.pages import stats
from bot.ui.pages.stats import ALL, PERIODS, Showing


async def open_stats(context: Context, player: Person | None) -> None:
    showing = Showing(*await context.archive.best_board(context.realm))
    await (profile(context, showing, player) if player else board(context, showing))


@control("stats:back", Showing.parse)
@control("stats:on", Showing.parse)
async def board(context: Context, showing: Showing) -> None:
    realm, user, span = context.realm, context.person.id, PERIODS[showing.period][1]
    since, game = context.request.at - span if span else None, None if showing.game == ALL else showing.game
    page = await context.archive.page(
        Board(realm, showing.measure, showing.computers, since, game), showing.page, user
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
