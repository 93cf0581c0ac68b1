"""The tables that players open themselves: a lobby with its code, and a rematch."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from random import Random

from bot.hosting.tables.host import Host
from bot.hosting.tables.live_table import LiveTable
from bot.locales.voice import N_
from bot.storage.database import Database
from bot.storage.matches import directory, recent, states
from bot.storage.people import preferences
from bot.table.lobby import codes, guests, strangers
from bot.table.model import Conditions, Person, Seat, Table
from bot.table.naming import NUMBERS, told_from
from bot.table.place import Place
from bot.table.refusal import Refusal, need_own_table, seat_of
from bot.table.setup import Setup
from bot.table.spec import TableSpec


class Lobbies:
    """Builds the `TableSpec` of a new lobby or a rematch, and has the host create it."""

    def __init__(self, host: Host, database: Database, chance: Random) -> None:
        self._host, self._database, self._chance = host, database, chance
        self._guesses = codes.Guesses()

    async def open(
        self,
        place: Place,
        opener: Person,
        setup: Setup,
        *,
        sit: bool = True,
        title: str = "",
        posted: bool = True,
    ) -> LiveTable:
        seats, conditions = (Seat(opener),) if sit else (), Conditions(posted=posted)
        return await self._create(
            TableSpec(place.realm, place, opener, setup, self._secret(), seats, conditions, title=title)
        )

    async def open_pickup(
        self, place: Place, person: Person, setup: Setup, *, posted: bool, by_newcomer: bool, language: str
    ) -> LiveTable:
        seats, conditions = (Seat(person),), Conditions(posted=posted, pickup=True)
        spec = TableSpec(place.realm, place, person, setup, self._secret(), seats, conditions)
        return await self._create(replace(spec, by_newcomer=by_newcomer, language=language))

    async def follow_settings(self, realm: int) -> None:
        """Puts the realm's rule for ratings in force in its lobbies. A match keeps the one that it began under."""
        rule = (await self._database.read(preferences.of_realm, realm)).rates_drawn_only

        def following(table: Table) -> Table:
            changed = replace(table, conditions=replace(table.conditions, rated_if_drawn=rule))
            return changed if table.in_lobby else table

        asleep = [one.table for one in await self._database.read(directory.asleep_in, realm)]
        for table in (*asleep, *(live.table for live in self._host.in_realm(realm))):
            if following(table) != table and (live := await self._host.find(table.id)):
                await live.amend(following)

    async def open_to_anyone(self, person: Person, realm: int) -> LiveTable:
        place, seats = strangers.NOWHERE, (Seat(person, guest_from=realm),)
        spec = TableSpec(
            place.realm,
            place,
            person,
            strangers.SETUP,
            self._secret(),
            seats,
            Conditions(posted=False),
            open_to_anyone=True,
        )
        return await self._create(spec)

    async def give_code(self, live: LiveTable, person: Person) -> None:
        code = live.table.lobby.code
        while not code:
            code = codes.new(self._chance.choice)
            if await self._database.read(directory.with_code, code):
                code = ""
        await live.change(codes.give, person, code)

    async def with_code(self, user: int, typed: str, now: float) -> Table:
        """The lobby with that code, whichever process owns it."""
        self._guesses.count(user, now)
        code = codes.read(typed)
        if not (code and (found := await self._database.read(directory.with_code, code))):
            raise Refusal(codes.NO_SUCH_CODE)
        self._guesses.was_right(user, now)
        return found[0].table

    async def rematch(
        self,
        old: LiveTable,
        person: Person,
        pressed_in: int | None = None,
        *,
        no_guests: bool = False,
        charge: Callable[..., AbstractContextManager[None]] = lambda **_: nullcontext(),
    ) -> LiveTable:
        """The one rematch of a finished table. The first player opens it; while it is a lobby, others sit.

        `charge` takes the pings and messages of a new lobby, and may refuse it. Calling the others once comes
        with having played them, so only a second try at the same rematch pays for its pings.
        """
        realm = guests.realm_again(old.table, person.id, pressed_in or old.table.realm)
        async with old.locked():
            need_own_table(old.table)
            if old.table.winner is None:
                raise Refusal(N_("Only a finished match has a rematch. Open a table with `/hokm new`."))
            [stored] = await self._database.read(states.as_shown, [old.table.id])
            if again := await self._host.find(stored.rematch or 0):
                if again.table.ending is None:
                    if again.table.in_lobby:
                        known = again.table.named.get(person.id, person)  # a DM has no nickname
                        await again.change(guests.sit, known, realm, no_guests=no_guests)
                    return again
                if again.table.winner is not None:
                    raise Refusal(N_("That rematch has been played. Press **Rematch** on its result."))
            table = Table.from_json(stored.state)  # as it is now, should someone have been forgotten
            if stored.void:
                table = table.without_winner()
            opener = table.seats[seat_of(table, person)].person or person
            guest_from = guests.origin(table, realm, no_guests=no_guests)
            table = table.with_seat(seat_of(table, person), guest_from=guest_from)
            spec = TableSpec(
                table.realm,
                table.place,
                opener,
                table.setup,
                self._secret(),
                conditions=Conditions(posted=table.conditions.posted),
                rematch_of=guests.sent_home(table) if no_guests or table.lobby.open_since else table,
                title=table.title,
            )
            others = sum(seat.occupant is not None for seat in table.seats if seat.person != opener)
            with charge(pings=others if again else 0, messages=1 if table.posted else 0):
                return await self._create(spec)

    def _secret(self) -> str:
        return self._chance.randbytes(32).hex()

    async def _create(self, spec: TableSpec) -> LiveTable:
        # Random, so that processes need no counter and a button outliving its database finds no table.
        drawn, before = self._chance.randrange(NUMBERS.start, NUMBERS.stop), spec.rematch_of
        users = {spec.opener.id, *(before.named if before else ())}
        others = await self._database.read(recent.open_near, spec.realm, users)
        return await self._host.create(told_from([*others, before.id] if before else others, drawn), spec)
