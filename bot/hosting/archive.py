"""Looking back: boards, profiles and past matches."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from bot.locales.voice import N_
from bot.storage import boards, ratings, results, states, tables
from bot.storage.boards import Board, Measure, Page, Profile
from bot.storage.database import Database
from bot.table.past import PastMatch, past_match
from bot.table.refusal import Refusal
from bot.table.state import TableState


class Archive:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def best_board(self, realm: int) -> tuple[Measure, bool]:
        return await self._database.read(boards.best_board, realm)

    async def page(self, board: Board, number: int, asker: int) -> Page:
        return await self._database.read(boards.page, board, number, asker)

    async def profile(self, realm: int, user: int) -> Profile:
        return await self._database.read(boards.profile, realm, user)

    async def history(self, realm: int, user: int, start: int, count: int) -> tuple[list[PastMatch], int]:
        """Those of the user's matches that can be read, newest first, and how many there are in all."""
        stored, total = await self._database.read(tables.history, realm, user, start, count)
        return await asyncio.to_thread(_readable, stored), total

    async def own_match(self, realm: int, user: int, table: int) -> TableState:
        stored = await self._database.read(tables.load, table)
        state = await asyncio.to_thread(states.read, stored) if stored and stored.realm == realm else None
        if state is None or not state.table.has_played(user):
            raise Refusal(N_("That is not one of your matches. See `/hokm history`."))
        return state

    async def void(self, realm: int, table: int) -> None:
        if await self._database.read(ratings.is_buried, table, realm):
            raise Refusal(
                N_("That result is too old to void: over {n} rated matches have followed it."),
                n=ratings.MOST_RERATED,
            )
        if not await self._database.write(results.void, table, realm):
            raise Refusal(N_("No result in this server has that number, or it is void already."))


def _readable(stored: Iterable[tables.Stored]) -> list[PastMatch]:
    found = []
    for one in stored:
        with suppress(states.Unreadable):
            found.append(past_match(states.read(one)))
    return found
