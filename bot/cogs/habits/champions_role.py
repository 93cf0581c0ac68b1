"""Moves a server's champions' role."""

from contextlib import suppress
from typing import NamedTuple

from bot.delivery.requests import roles
from bot.delivery.requests.failure import Failed
from bot.hosting.chores import Chores
from bot.locales.months import month_before
from bot.routing.context import App
from bot.storage.chores import ROLES_GIVEN
from bot.storage.people.preferences import RealmSettings
from bot.table.refusal import Refusal

NOT_FOUND = 404  # the member has left, or the role has been deleted
FORGETTING = 600  # seconds in which someone who is being forgotten may still be among the champions


class Given(NamedTuple):
    """A role that the bot gave. It is stored before the request, and is `sure` once that has been answered."""

    role: int
    user: int
    sure: bool = False


class ChampionsRole:
    """Gives the role to last month's champions and the latest tournament's, and takes back only what it gave."""

    def __init__(self, app: App, chores: Chores) -> None:
        self._seasons, self._outbox, self._chores = app.archive.seasons, app.delivery.outbox, chores
        self._forgetting: set[int] = set()

    async def given(self, server: int) -> list[Given]:
        return [Given(*one) for one in await self._chores.read(server, ROLES_GIVEN) or ()]

    async def move(self, server: int, settings: RealmSettings) -> None:
        role, champions = settings.champion_role or 0, await self._champions(server, settings)
        for one in await self.given(server):
            if (one.role != role or one.user not in champions) and await self._take(server, one):
                await self._note(server, one, keep=False)
        given = await self.given(server)
        for user in champions:
            if Given(role, user, sure=True) not in given:
                await self._give(server, Given(role, user), begun=Given(role, user) in given)

    async def forget(self, user: int) -> None:
        """Takes the role back if Discord allows, and erases the user's id either way."""
        self._forgetting.add(user)
        self._outbox.time.call_later(FORGETTING, lambda: self._forgetting.discard(user))
        for server in await self._chores.servers():
            async with self._chores.lock_of(server):
                for one in await self.given(server):
                    if one.user == user:
                        with suppress(Failed):
                            await self._take(server, one)
                        await self._note(server, one, keep=False)

    async def _champions(self, server: int, settings: RealmSettings) -> list[int]:
        """Nobody, while the role is unsafe to give: it is checked afresh for each move."""
        if settings.champion_role is None:
            return []
        try:
            roles.need_fit(self._outbox.api.server(server), settings.champion_role)
        except Refusal:  # the settings show why
            return []
        now = self._chores.now()
        found = await self._seasons.reigning(server, month_before(settings.month_at(now)), now)
        return sorted(found - self._forgetting)

    async def _give(self, server: int, one: Given, *, begun: bool) -> None:
        try:
            if not begun:
                async with self._outbox.budget.place(("members", server), urgent=False):
                    member = await self._outbox.api.member(server, one.user)
                if str(one.role) in member["roles"]:  # someone else gave it, so it is not the bot's to take
                    return
                await self._note(server, one, keep=True)
            await self._request(server, one, give=True)
        except Failed as failure:
            if not (failure.temporary or begun):
                await self._note(server, one, keep=False)
            if failure.status != NOT_FOUND:
                raise
        else:
            await self._note(server, one._replace(sure=True), keep=True)

    async def _take(self, server: int, one: Given) -> bool:
        """Whether the user is now without the role. If the bot may not take it, it tries at a later look."""
        if (known := self._outbox.api.server(server)) is None:
            return False
        if (role := known.get_role(one.role)) is None:
            return True
        if not roles.may_move(role):
            return False
        try:
            await self._request(server, one, give=False)
        except Failed as failure:
            if failure.status != NOT_FOUND:
                raise
        return True

    async def _request(self, server: int, one: Given, *, give: bool) -> None:
        async with self._outbox.budget.place(("roles", server), urgent=False):
            await self._outbox.api.move_role(server, one.user, one.role, give=give)

    async def _note(self, server: int, one: Given, *, keep: bool) -> None:
        others = [
            other for other in await self.given(server) if (other.role, other.user) != (one.role, one.user)
        ]
        await self._chores.write(server, ROLES_GIVEN, [*others, one] if keep else others)
