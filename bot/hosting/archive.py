"""Reads leaderboards, profiles and past matches, with people under their present names."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from bot.hosting.reviews import Reviews
from bot.hosting.seasons import Seasons
from bot.locales.voice import N_
from bot.storage.database import Database
from bot.storage.matches import recent, states, tables
from bot.storage.people import presence
from bot.storage.stats import duplicate_history, leaderboards, together
from bot.storage.stats.duplicate_history import PastBoards
from bot.storage.stats.leaderboards import Leaderboard, LeaderboardPage, Measure, Profile
from bot.table.model import Person, Table
from bot.table.names import renamed
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.table.results.past import PastMatch, may_replay, past_match
from bot.table.results.together import Together
from bot.table.sought import Sought
from bot.table.state import TableState
from bot.table.whereabouts import played_as_guest

LOOKED_AT = 50  # of the latest matches, and as many again of those whose name fits


class Archive:
    """The handlers' way to stored results, since handlers never hold the database."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.seasons, self.reviews = Seasons(database), Reviews(database)

    async def best_leaderboard(self, realm: int) -> tuple[Measure, bool]:
        return await self._database.read(leaderboards.best_leaderboard, realm)

    async def page(self, board: Leaderboard, number: int, asker: int) -> LeaderboardPage:
        return await self._database.read(leaderboards.page, board, number, asker)

    async def usual_game(self, realm: int, user: int) -> str | None:
        return await self._database.read(leaderboards.usual_game, realm, user)

    async def profile(self, realm: int, user: int) -> Profile:
        return await self._database.read(leaderboards.profile, realm, user)

    async def record_with(self, realm: int, user: int, other: int) -> Together:
        records = await self._database.read(together.among, realm, {user, other})
        return records.get((user, other), Together())

    async def history(self, place: Place, user: int, start: int, count: int) -> tuple[list[PastMatch], int]:
        """One page of the user's matches that may be read in that place, newest first, and how many there are in all."""
        numbers, total = await self._database.read(presence.matches, _listed_in(place), user, start, count)
        stored = await self._database.read(states.as_shown, numbers)
        found = await self._as_called_now(place.realm, await asyncio.to_thread(_readable, stored))
        return [past_match(state) for state in found], total

    async def matches_like(self, place: Place, user: int, sought: Sought) -> list[Table]:
        """The matches of the user's history there that may be the one sought, newest first."""
        numbers, _ = await self._database.read(presence.matches, _listed_in(place), user, 0, recent.SEARCHED)
        return await self._like(place.realm, numbers, sought)

    async def results_like(self, realm: int, sought: Sought) -> list[Table]:
        """The same among the realm's results that still count."""
        return await self._like(realm, await self._database.read(recent.results, realm), sought)

    async def past_boards(
        self, place: Place, user: int, start: int, count: int
    ) -> tuple[list[PastBoards], int]:
        """The same for the user's daily deals and challenges."""
        return await self._database.read(duplicate_history.page, _listed_in(place), user, start, count)

    async def own_match(self, place: Place, user: int, table: int) -> TableState:
        return await self._match(place, user, table, lambda found: found.has_played(user))

    async def match_to_replay(self, place: Place, user: int, table: int) -> TableState:
        return await self._match(place, user, table, lambda found: may_replay(found, user, place))

    async def place_in_history(self, place: Place, user: int, table: Table) -> int:
        """0 for a match that the history there does not list, such as a guest's."""
        if (realm := _listed_in(place)) not in (None, table.realm):
            return 0
        return await self._database.read(presence.matches_after, realm, user, table.id, table.start.at or 0)

    async def played_at(self, realm: int, user: int, table: int) -> bool:
        return await self._database.read(presence.played_at, realm, user, table)

    async def arrive(self, realm: int, person: Person) -> None:
        """Notes that the person is in the realm under this name, if they have ever played there."""
        if await self._database.read(presence.is_news, realm, person):
            await self._database.write(presence.arrive, realm, person)

    async def depart(self, realm: int, user: int, now: float) -> None:
        await self._database.write(presence.depart, realm, user, now)

    async def longest_unasked(self, realm: int, before: float, count: int) -> list[int]:
        return await self._database.read(presence.longest_unasked, realm, before, count)

    async def _like(self, realm: int, numbers: list[int], sought: Sought) -> list[Table]:
        """A name is known from the number. A title or a player is not, so only the latest are read for those."""
        wanted = {*numbers[:LOOKED_AT], *islice(filter(sought.begins_name_of, numbers), LOOKED_AT)}
        found = await self._database.read(recent.tables_of, [one for one in numbers if one in wanted])
        users = {user for table in found for user in table.named}
        names = await self._database.read(presence.present_names, realm, users)
        return [renamed(table, names) if table.realm == realm else table for table in found]

    async def _match(
        self, place: Place, user: int, table: int, allowed: Callable[[Table], bool]
    ) -> TableState:
        """A match opens in its own realm and in the bot's DM. A guest's opens anywhere: their realm is not kept."""
        stored = await self._database.read(states.as_shown, [table])
        for state in await asyncio.to_thread(_readable, stored):
            guest = played_as_guest(state.table, user)
            if (guest or _listed_in(place) in (None, state.table.realm)) and allowed(state.table):
                return (await self._as_called_now(place.realm, [state]))[0]
        raise Refusal(N_("That is not one of your matches. See `/hokm history`."))

    async def _as_called_now(self, realm: int, found: list[TableState]) -> list[TableState]:
        """Another realm's matches keep the names that they were played under: newer names are private to that realm."""
        users = {user for state in found for user in state.table.named}
        names = await self._database.read(presence.present_names, realm, users)
        return [
            state._replace(table=renamed(state.table, names)) if state.table.realm == realm else state
            for state in found
        ]


def _listed_in(place: Place) -> int | None:
    """The realm whose matches a history lists there. In the bot's DM it lists those of every realm."""
    return None if place.private else place.realm


def _readable(stored: Iterable[tables.StoredTable]) -> list[TableState]:
    found = []
    for one in stored:
        with suppress(states.Unreadable):
            found.append(states.read(one))
    return found
