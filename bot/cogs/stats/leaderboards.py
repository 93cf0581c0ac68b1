"""`/hokm stats`: the leaderboards and profiles."""

import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeVar

from bot.cogs.stats.pages import leaderboard, player_profile
from bot.cogs.stats.pages.choice import ALL, Calendar, LeaderboardChoice
from bot.delivery.requests.failure import Failed
from bot.engine.presets import PRESETS
from bot.engine.rules import Game, Rules
from bot.locales.months import end_of
from bot.locales.voice import N_
from bot.routing.context import Context
from bot.routing.members import TRUSTED_FOR
from bot.routing.routes import page_button, read
from bot.storage.people.preferences import POST_EVERY
from bot.storage.stats.leaderboards import PAGE, LeaderboardPage
from bot.table.model import Person
from bot.table.refusal import Refusal
from bot.table.setup import HOME_GAMES
from bot.ui.kit.components import Screen
from bot.ui.kit.pen import when

T = TypeVar("T")

PATIENCE = (
    1.2  # seconds that a page waits to learn who has left the server; later answers serve the next page
)
RECHECKED = 5  # former members whom each page checks, in case they have returned
# Translators: A board here is a leaderboard.
JUST_POSTED = N_("A board was posted here just now. You can post another {when}.")


@page_button("stats:open")
async def open_stats(context: Context, player: Person | None = None) -> None:
    if player and player.id != context.person.id and not await context.is_member(context.realm, player.id):
        # Translators: Figures are statistics.
        raise Refusal(N_("{name} is not in this server. Their figures return if they do."), name=player)
    showing = LeaderboardChoice(*await context.archive.best_leaderboard(context.realm))
    await (profile(context, showing, player) if player else show_leaderboard(context, showing))


@page_button("stats:back", LeaderboardChoice.parse)
@page_button("stats:on", LeaderboardChoice.parse)
async def show_leaderboard(context: Context, showing: LeaderboardChoice) -> None:
    page, showing = await _page(context, showing, context.person.id)
    own, calendar = await context.archive.profile(context.realm, context.person.id), await _calendar(context)
    worded_as = await _worded_as(context, showing)
    await context.replace(
        leaderboard.leaderboard_screen(
            context.pen,
            showing,
            page,
            context.person,
            own,
            calendar,
            may_post=may_post(context),
            worded_as=worded_as,
        )
    )


@page_button("stats:post", LeaderboardChoice.parse)
async def post_leaderboard(context: Context, showing: LeaderboardChoice) -> None:
    page, showing = await _page(context, showing, asker=0)
    pen = context.pen_for(public=True)
    calendar, worded_as = await _calendar(context), await _worded_as(context, showing)
    await post(
        context, leaderboard.posted_leaderboard(pen, showing, page, calendar, context.person, worded_as)
    )


def may_post(context: Context) -> bool:
    return not context.place.private


async def post(context: Context, screen: Screen) -> None:
    """Posts a screen as the answer to the press, which needs no permissions in the channel."""
    context.need_public_answers()
    await context.host.admission.need_allowed(context.realm, context.person)
    seasons = context.archive.seasons
    with context.taking_turn(POST_EVERY, JUST_POSTED), context.causing_noise(messages=1):
        if again := await seasons.claim_post(context.realm, context.request.at):
            raise Refusal(JUST_POSTED, when=when(again))
        try:
            await context.reply.send(screen, private=False)
        except Failed as failure:
            if not failure.temporary:  # else it may have been posted after all
                await seasons.return_post(context.realm)
            raise


def this_month(context: Context) -> int:
    return context.realm_settings.value.month_at(context.request.at)


@page_button("stats:board", LeaderboardChoice.parse)
async def pick_measure(context: Context, showing: LeaderboardChoice) -> None:
    await show_leaderboard(context, read(partial(showing.picking, "board"), context.request.value))


@page_button("stats:period", LeaderboardChoice.parse)
async def pick_period(context: Context, showing: LeaderboardChoice) -> None:
    await show_leaderboard(context, read(partial(showing.picking, "period"), context.request.value))


@page_button("stats:game", LeaderboardChoice.parse)
async def pick_game(context: Context, showing: LeaderboardChoice) -> None:
    await show_leaderboard(context, read(partial(showing.picking, "game"), context.request.value))


@page_button("stats:profile", LeaderboardChoice.parse)
async def profile(context: Context, back: LeaderboardChoice, player: Person | None = None) -> None:
    player = player or context.person
    found = await context.archive.profile(context.realm, player.id)
    drawn = found.chart and context.request.may_attach
    chart = await context.delivery.painter.chart(found.chart, context.t.language.digits) if drawn else None
    worded_as = await _worded_as(context, back)
    record = await context.archive.record_with(context.realm, context.person.id, player.id)
    trend = await context.archive.reviews.trend(context.realm, player.id)
    await context.replace(
        player_profile.profile_screen(context.pen, player, found, chart, back, worded_as, record, trend)
    )


async def _worded_as(context: Context, showing: LeaderboardChoice) -> Rules:
    """The rules whose terms to use: the leaderboard's game, else the reader's current or usual one, else the house's."""
    house = context.house.rules
    likely = [house, HOME_GAMES.get(context.t.code, house), *PRESETS.values()]
    if live := context.host.seated_at(context.realm, context.person.id):
        likely.insert(0, live.table.rules)
    game: str | None = showing.game
    if game == ALL:
        game = None if live else await context.archive.usual_game(context.realm, context.person.id)
    if game == Game.COURT_PIECE and not live:  # its variants differ in their words, and one has no caller
        latest, _ = await context.archive.history(context.place, context.person.id, 0, 1)
        likely[:0] = [match.table.rules for match in latest]
    return next(rules for rules in likely if game in (None, rules.game))


async def _calendar(context: Context) -> Calendar:
    now, played = this_month(context), await context.archive.seasons.months(context.realm)
    return Calendar(now, end_of(now, context.realm_settings.value.zone), played)


async def _page(
    context: Context, showing: LeaderboardChoice, asker: int
) -> tuple[LeaderboardPage, LeaderboardChoice]:
    query = showing.query(context.realm, context.request.at, this_month(context))

    async def fetch() -> LeaderboardPage:
        nonlocal showing
        page = await context.archive.page(query, showing.page, asker)
        if showing.page > (last := max(0, page.players - 1) // PAGE):
            showing = showing._replace(page=last)
            return await fetch()
        return page

    page = await members_only(
        context, fetch, lambda page: [one for line in page.lines for one in line.people]
    )
    return page, showing


async def members_only(
    context: Context, fetch: Callable[[], Awaitable[T]], named: Callable[[T], Iterable[Person]]
) -> T:
    """Fetches a page, and fetches it again for as long as someone on it turns out to have left the server."""
    realm, until = context.realm, time.monotonic() + PATIENCE
    away = await context.archive.longest_unasked(realm, context.request.at - TRUSTED_FOR, RECHECKED)
    while True:
        found = await fetch()
        listed, left = {one.id: one for one in named(found) if one.id > 0}, until - time.monotonic()
        asked = left > 0 and await context.members.check(realm, [*listed, *away], left)
        if not asked or context.members.confirms(realm, listed.values(), away):
            return found
