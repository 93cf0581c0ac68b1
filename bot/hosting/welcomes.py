"""Keeps track of the servers that are owed a welcome."""

import math

from bot.storage import welcomes
from bot.storage.database import Database
from bot.storage.welcomes import Welcome

OWED_FOR = 7 * 24 * 3600  # seconds; a later welcome would only puzzle the server


class Welcomes:
    """Goes by when the bot joined a server, so that one added while the bot was down is welcomed too."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._began = math.inf

    async def begin(self, now: float) -> None:
        """Call this before anything else is stored, since it tells a new bot from an upgraded one."""
        self._began = await self._database.write(welcomes.begin, now)

    def is_new(self, joined: float, now: float) -> bool:
        return joined > max(self._began, now - OWED_FOR)

    async def of(self, server: int, joined: float) -> Welcome:
        return await self._database.read(welcomes.read, server, joined)

    async def has_found_its_way(self, server: int) -> bool:
        return await self._database.read(welcomes.has_found_its_way, server)

    async def note(self, server: int, welcome: Welcome) -> None:
        await self._database.write(welcomes.write, server, welcome)
