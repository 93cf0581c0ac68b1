"""Decides when each server's posts and champions' role are seen to."""

import logging
from datetime import datetime, time, timedelta

from bot.cogs.habits.champions_role import ChampionsRole
from bot.cogs.habits.posts import Posts
from bot.delivery.requests.failure import Failed
from bot.events.formats import TOURNAMENTS
from bot.events.model import Event, Stage
from bot.hosting.chores import POLL, RETRY, Chores
from bot.routing.context import App
from bot.storage.people.preferences import RealmSettings

log = logging.getLogger(__name__)

PAST_MIDNIGHT = 5  # seconds, in which yesterday's daily deal closes


class Habits:
    """Sees to a server at its midnight, each hour, after an outage, and when its settings or champions change.

    Each look compares what should be with what is stored, so it does no harm to look once too often.
    """

    def __init__(self, app: App, chores: Chores) -> None:
        self._chores, self._api = chores, app.delivery.outbox.api
        self._posts, self._role = Posts(app, chores), ChampionsRole(app, chores)
        chores.start(self._see_to)
        app.delivery.preferences.on_realm_changed.append(chores.wake)
        app.events.subscribe(self._event_changed)
        app.events.after_forgetting.append(self._role.forget)

    def _event_changed(self, event: Event) -> None:
        crowned = event.format in TOURNAMENTS and event.stage is Stage.FINISHED
        if crowned and self._chores.has_any(event.realm):
            self._chores.wake(event.realm)

    async def _see_to(self, server: int, settings: RealmSettings) -> float | None:
        now = self._chores.now()
        if not (settings.home_posts or settings.champion_role or await self._role.given(server)):
            return None
        tomorrow = datetime.fromtimestamp(now, settings.zone).date() + timedelta(days=1)
        again = min(now + POLL, datetime.combine(tomorrow, time(), settings.zone).timestamp() + PAST_MIDNIGHT)
        if (known := self._api.server(server)) is None or known.unavailable:
            return again
        for chore in (self._role.move, self._posts.monthly, self._posts.daily):
            try:
                again = min(again, await chore(server, settings) or again)
            except Failed as failure:
                log.warning("A post or a move of the champions' role failed in %s (%s)", server, failure)
                again = min(again, now + RETRY) if failure.temporary else again
        return again
