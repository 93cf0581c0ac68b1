"""Behind `/hokm stats`: each month's champions, the tournaments' winners and recent results."""

from dataclasses import replace
from functools import partial

from bot.cogs.stats import leaderboards
from bot.cogs.stats.leaderboards import may_post, members_only, post, this_month
from bot.cogs.stats.pages import season_lists
from bot.cogs.stats.pages.choice import LeaderboardChoice
from bot.cogs.stats.pages.season_lists import CUPS, PAGE, Leaf
from bot.routing.context import Context
from bot.routing.routes import Scope, handler_of, page_button, page_number, read
from bot.storage.stats.leaderboards import Measure
from bot.storage.stats.seasons import Cup, Season, Title
from bot.table.model import Person
from bot.table.results.past import may_replay


@page_button("stats:months", page_number)
async def months(context: Context, page: int) -> None:
    await context.replace(
        season_lists.months(context.pen, await _seasons(context, page), may_post=may_post(context))
    )


@page_button("stats:post-months", page_number)
async def post_months(context: Context, page: int) -> None:
    leaf = await _seasons(context, page)
    await post(context, season_lists.posted_months(context.pen_for(public=True), leaf, context.person))


@page_button("stats:month")
async def open_month(context: Context) -> None:
    computers, _, month = context.request.value.partition(":")
    wins = LeaderboardChoice(Measure.WINS, computers == "1")
    await leaderboards.show_leaderboard(context, read(partial(wins.picking, "period"), month))


@page_button("stats:cups", page_number)
async def cups(context: Context, page: int) -> None:
    leaf = await _cups(context, page)
    await context.replace(season_lists.cups(context.pen, leaf, context.sees, may_post=may_post(context)))


@page_button("stats:post-cups", page_number)
async def post_cups(context: Context, page: int) -> None:
    leaf = await _cups(context, page)
    await post(
        context, season_lists.posted_cups(context.pen_for(public=True), leaf, context.place, context.person)
    )


@page_button("stats:recent", page_number)
async def recent(context: Context, page: int) -> None:
    found = await context.archive.seasons.recent(context.realm, context.sees, page * PAGE, PAGE + 1)
    replayable = partial(may_replay, user=context.person.id, place=context.place)
    leaf = Leaf(found[:PAGE], page, more=len(found) > PAGE)
    await context.replace(season_lists.recent(context.pen, leaf, context.place, replayable))


@page_button("stats:replay")
async def replay(context: Context) -> None:
    context.request = replace(context.request, private=False)  # a message of its own, so that the list stays
    await handler_of(Scope.PAGE, "past:open")(context, "")


async def _seasons(context: Context, page: int) -> Leaf[Season]:
    seasons, realm, now = context.archive.seasons, context.realm, this_month(context)
    played = Leaf.of(await seasons.months(realm), page)

    async def fetch() -> list[Season]:
        return [await seasons.season(realm, month, closed=month < now) for month in played.items]

    found = await members_only(
        context, fetch, lambda each: _holders([title for one in each for title in (one.player, one.pair)])
    )
    return Leaf(found, played.page, played.more)


async def _cups(context: Context, page: int) -> Leaf[Cup]:
    seasons = context.archive.seasons
    held = Leaf.of(await seasons.tournaments(context.realm), page, CUPS)

    async def fetch() -> list[Cup]:
        return [cup for event in held.items if (cup := await seasons.cup(event))]

    return Leaf(
        await members_only(context, fetch, lambda each: _holders([one.title for one in each])),
        held.page,
        held.more,
    )


def _holders(titles: list[Title | None]) -> list[Person]:
    return [one for title in titles if title for side in title.holders for one in side]
