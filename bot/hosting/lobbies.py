"""The tables that players open themselves: a lobby, and a rematch."""

from dataclasses import replace
from random import Random

from bot.hosting.host import Host
from bot.hosting.live import LiveTable
from bot.locales.voice import N_
from bot.storage import tables
from bot.storage.database import Database
from bot.table import lobby
from bot.table.model import Person, Seat, Table
from bot.table.place import Place
from bot.table.refusal import Refusal, seat_of
from bot.table.setup import Setup
from bot.table.spec import TableSpec


class Lobbies:
    def __init__(self, host: Host, database: Database, chance: Random) -> None:
        self._host, self._database, self._chance = host, database, chance

    async def open(self, place: Place, opener: Person, setup: Setup, *, sit: bool = True) -> LiveTable:
        seats = (Seat(opener),) if sit else ()
        return await self._create(TableSpec(place.realm, place, opener, setup, self._secret(), seats))

    async def rematch(self, old: LiveTable, person: Person) -> LiveTable:
        """The one rematch of a finished table. The first player opens it; while it is a lobby, others sit."""
        async with old.locked():
            if old.table.winner is None:
                raise Refusal(N_("Only a finished match has a rematch. Open a table with `/hokm new`."))
            stored = await self._database.read(tables.load, old.table.id)
            assert stored is not None
            if again := await self._host.find(stored.rematch or 0):
                if again.table.ending is None:
                    if again.table.in_lobby:
                        await again.change(lobby.rejoin, person)
                    return again
                if again.table.winner is not None:
                    raise Refusal(N_("That rematch has been played. Press **Rematch** on its result."))
            table = Table.from_json(stored.state)  # as it is now, should someone have been forgotten
            if stored.void:
                table = replace(table, winner=None, level_with_winner=None)
            opener = table.seats[seat_of(table, person)].person or person
            return await self._create(
                TableSpec(table.realm, table.place, opener, table.setup, self._secret(), rematch_of=table)
            )

    def _secret(self) -> str:
        return self._chance.randbytes(32).hex()

    async def _create(self, spec: TableSpec) -> LiveTable:
        # Random, so that processes need no counter and a button outliving its database finds no table.
        return await self._host.create(self._chance.randrange(10**11, 10**12), spec)
