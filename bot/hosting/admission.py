"""The one check of bans, removals and blocks.

Tables and events call it before they commit anyone new, so it covers every way in. A move brings nobody new,
and so reads nothing.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.events.duplicate import BOARDS
from bot.events.model import Event
from bot.locales.voice import N_
from bot.runtime.time import Time
from bot.storage.database import Database
from bot.storage.people import bans, blocks, forget_requests
from bot.table import removal
from bot.table.model import Person, Seat, Table
from bot.table.refusal import NO_SEAT_OPEN, Banned, BeingForgotten, Refusal, Unavailable

REMOVED = N_("You were removed from this table, so you cannot sit at it again. Open one with `/hokm new`.")


class Admission:
    """Says who may come to a table or an event."""

    def __init__(self, database: Database, time: Time) -> None:
        self._database, self._now = database, time.now

    async def need_allowed(self, realm: int, *people: Person) -> None:
        """Refuses anyone who is banned there, or is still waiting to be forgotten."""
        ends = await self.banned(realm, [one.id for one in people])
        leaving = await self._database.read(forget_requests.waiting) if people else {}
        for person in people:
            if person.id in leaving:
                raise BeingForgotten(person)
            if person.id in ends:
                raise Banned(person, ends[person.id])

    async def open_to(self, user: int, tables: Iterable[Table]) -> list[Table]:
        """The tables at which the bot may match the user with others."""
        tables = [table for table in tables if not removal.is_kept_out(table, user)]
        avoided = {
            other
            for _, other in await self.apart([user], {one for table in tables for one in _comers(table)})
        }
        closed = {realm for realm in {table.realm for table in tables} if await self.banned(realm, [user])}
        return [table for table in tables if table.realm not in closed and avoided.isdisjoint(_comers(table))]

    async def callable_to(self, table: Table, users: Collection[int]) -> list[int]:
        """Those of the users whom the bot may call to the table."""
        out = {
            *await self.banned(table.realm, users),
            *(one for one, _ in await self.apart(users, _comers(table))),
        }
        return [user for user in users if user not in out and not removal.is_kept_out(table, user)]

    async def apart(self, these: Collection[int], those: Collection[int]) -> set[tuple[int, int]]:
        """Each pair of one of `these` and one of `those` in which either has blocked the other."""
        return await self._database.read(blocks.between, these, those) if these and those else set()

    async def for_new_table(self, table: Table) -> Table:
        """Refuses a banned opener, and holds no seat for anyone whom they could not invite."""
        if not table.kind.run_by_players:  # its event has admitted its players
            return table
        await self.need_allowed(
            table.realm, *(seat.person for seat in table.seats if seat.person), table.opener
        )
        awaited = [one.id for one in table.awaited]
        out = {
            *await self.banned(table.realm, awaited),
            *(one for one, _ in await self.apart(awaited, [table.opener.id])),
        }
        seats = (Seat() if seat.held_for and seat.held_for.id in out else seat for seat in table.seats)
        return replace(table, seats=tuple(seats)) if out else table

    async def check_table(self, old: Table, new: Table) -> None:
        if new is old or new.ending or not new.kind.run_by_players:
            return
        before = _comers(old)
        if not (
            coming := [person for user, person in _comers(new).items() if user > 0 and user not in before]
        ):
            return
        await self.need_allowed(new.realm, *coming)
        for person in coming:
            invited = person in new.awaited
            if removal.is_kept_out(new, person.id):
                raise Unavailable(person) if invited else Refusal(REMOVED)
            if invited and await self.apart([person.id], [new.opener.id]):
                raise Unavailable(person)
            if (new.lobby.open_since or new.kind.runs_itself) and await self.apart([person.id], _comers(new)):
                raise Refusal(NO_SEAT_OPEN)

    async def check_event(self, old: Event, new: Event) -> None:
        if new.entrants is old.entrants and new.fixtures is old.fixtures:
            return
        changed = [one for one in new.entrants if one is not old.by_id.get(one.id)]
        coming = [person for one in changed for person in one.players if old.entrant_of(person.id) is None]
        if new.format in BOARDS:  # each board is a new table
            coming += (
                person
                for one in new.fixtures[len(old.fixtures) :]
                for person in new.by_id[one.sides[0]].players
            )
        asked: list[tuple[Person, Person]] = []
        for entrant in changed:
            before = old.by_id.get(entrant.id)
            if entrant.asked and entrant.asked != (before and before.asked):
                asked.append((entrant.players[0], entrant.asked))
            if entrant.offer and entrant.offer != (before and before.offer):
                asked.append((entrant.offer.by, entrant.offer.comer))
        await self.need_allowed(new.realm, *coming, *(person for _, person in asked))
        for asker, person in asked:
            if await self.apart([asker.id], [person.id]):
                raise Unavailable(person)

    async def banned(self, realm: int, users: Collection[int]) -> dict[int, float]:
        """When the ban ends, for each of the users who has one."""
        return await self._database.read(bans.among, realm, users, self._now()) if users else {}


def _comers(table: Table) -> dict[int, Person]:
    """Everyone who has a seat, is awaited or has asked for one."""
    seated = (seat.person or seat.held_for for seat in table.seats if not seat.removed)
    return {one.id: one for one in (*seated, *(ask.person for ask in table.asks)) if one}
