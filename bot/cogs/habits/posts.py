"""The home's post for each day and each month."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import partial

from discord.utils import time_snowflake

from bot.cogs.habits import pages
from bot.delivery.requests.failure import Failed
from bot.delivery.sync.fallbacks import Fallbacks
from bot.events.formats import RULES_OF
from bot.events.model import Event, Standing
from bot.hosting.chores import RETRY, Chores
from bot.locales.months import month_before
from bot.locales.voice import voice
from bot.routing.context import App
from bot.storage.chores import DAILY_POST, MONTHLY_POST
from bot.storage.people.preferences import RealmSettings
from bot.table.model import Person
from bot.ui.kit.components import Screen
from bot.ui.kit.pen import Pen

NONCE_LASTS = 100  # seconds; Discord promises "a few minutes"
NEWS_FOR = 7  # days into a month, after which the last one's champions are not posted
ASKING = 5  # seconds to wait for Discord to say who has left


class Posts:
    """Posts each once, and only the newest, so that an outage leaves no backlog.

    A period is a number: 20270328 for a day, 202703 for a month. The last one `done` is stored, and so is
    an attempt, before it is made. If its outcome is lost, the nonce makes a prompt second try safe. A later
    one first looks for the post in the channel, by the period, which is the id of its box.
    """

    def __init__(self, app: App, chores: Chores) -> None:
        self._app, self._chores, self._outbox = app, chores, app.delivery.outbox

    async def daily(self, server: int, settings: RealmSettings) -> float | None:
        """Returns when to look again, if yesterday's boards have still to close."""
        now, today = self._chores.now(), self._today(settings)
        period = int(f"{today:%Y%m%d}")
        if not await self._is_due(server, settings, DAILY_POST, period):
            return None
        before = await self._app.duplicate.of_day(server, today - timedelta(days=1))
        if before and not before.over:  # as after a move of the time zone to the east
            return max(before.closes_at or 0, now) + RETRY
        best = await self._best(before) if before else []
        screen = pages.day(Pen(voice(settings.language)), today, before, best)
        people = before.named.values() if before else ()
        await self._post(server, settings, DAILY_POST, period, screen, people)
        return None

    async def monthly(self, server: int, settings: RealmSettings) -> float | None:
        month = month_before(settings.month_at(self._chores.now()))
        if self._today(settings).day > NEWS_FOR or not await self._is_due(
            server, settings, MONTHLY_POST, month
        ):
            return None
        read = partial(self._app.archive.seasons.season, server, month, closed=True)
        season = await read()
        if await self._app.members.check(server, [one.id for one in season.champions], ASKING):
            season = await read()
        if season.champions:
            screen = pages.month(Pen(voice(settings.language)), season)
            await self._post(server, settings, MONTHLY_POST, month, screen, season.champions)
        return None

    def _today(self, settings: RealmSettings) -> date:
        return datetime.fromtimestamp(self._chores.now(), settings.zone).date()

    async def _best(self, event: Event) -> list[Standing]:
        """The people with the best score, leaving out the banned and the forgotten."""
        shown = await self._app.archive.seasons.may_be_named(event.realm, event.named, self._chores.now())
        rows = [
            row
            for row in RULES_OF[event.format].standings(event)
            if row.points and any(one.id in shown for one in event.by_id[row.entrant].players)
        ]
        return [row for row in rows if row.rank == rows[0].rank]

    async def _is_due(self, server: int, settings: RealmSettings, kind: str, period: int) -> bool:
        if not (settings.home_posts and settings.home):
            return False
        state = await self._chores.read(server, kind) or {}
        if state.get("done", 0) >= period:
            return False
        lost = state.get("trying") == period and self._chores.now() > state["at"] + NONCE_LASTS
        if lost and await self._may_have_posted(server, state["channel"], period, state["at"]):
            await self._chores.write(server, kind, {"done": period})
            return False
        if lost:
            await self._chores.write(server, kind, {"done": state["done"]})
        return True

    async def _may_have_posted(self, server: int, channel: int, period: int, since: float) -> bool:
        """True also if the bot cannot read the channel's history: a post is better missed than doubled."""
        known = self._outbox.api.server(server)
        if known is None or (there := known.get_channel_or_thread(channel)) is None:
            return False
        if not there.permissions_for(known.me).read_message_history:
            return True
        after = time_snowflake(datetime.fromtimestamp(since - 5, UTC))
        while True:
            async with self._outbox.budget.place(("history", channel), urgent=False):
                page = await self._outbox.api.messages_after(channel, after)
            if not page:
                return False
            ours = (one for one in page if int(one["author"]["id"]) == known.me.id)
            if any(part.get("id") == period for one in ours for part in one.get("components", ())):
                return True
            after = max(int(one["id"]) for one in page)

    async def _post(
        self,
        server: int,
        settings: RealmSettings,
        kind: str,
        period: int,
        screen: Screen,
        people: Iterable[Person],
    ) -> None:
        before = await self._chores.read(server, kind) or {"done": 0}
        tried = before.get("trying") == period
        attempt = {
            "done": before["done"],
            "trying": period,
            "at": self._chores.now(),
            "channel": settings.home,
        }
        if tried:
            attempt = before
        else:
            await self._chores.write(server, kind, attempt)
        channel, names = attempt["channel"], [one.name for one in people]
        marked = screen._replace(parts=[screen.parts[0] | {"id": period}], silent=True)
        send = partial(self._outbox.api.send, channel, nonce=f"{server:x}{period}")
        try:
            async with self._outbox.budget.place((channel, False, True), urgent=False):
                await Fallbacks(self._outbox.refusals, lambda: names).offer(marked, server, send)
        except Failed as failure:
            if not (failure.temporary or tried):  # it was certainly not posted
                await self._chores.write(server, kind, {"done": before["done"]})
            raise
        await self._chores.write(server, kind, {"done": period})
