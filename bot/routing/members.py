"""Who is still in a server, and under what name.

Without a privileged intent, Discord announces neither. A press in a server tells both of the presser. About
anyone else the bot asks Discord: about one member by a request, and about a page of them through the gateway.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from typing import NamedTuple

from bot.delivery.requests.failure import Code, Failed
from bot.delivery.sync.outbox import Outbox
from bot.hosting.archive import Archive
from bot.hosting.tables.host import Host
from bot.hosting.tables.live_table import LiveTable
from bot.routing.request import Request, as_person, person_of
from bot.runtime.allowance import Allowance
from bot.storage.errors import StorageError
from bot.table.model import Person
from bot.table.names import renamed
from bot.table.refusal import Refusal
from bot.table.snapshot import Snapshot

TRUSTED_FOR = 300  # seconds before a leaderboard asks about the same member again
REST = 15  # and before it asks about a server again, after a failure
PATIENCE = 5  # seconds that `is_in` waits for Discord
REMEMBERED = 20_000  # members, across all servers
AT_ONCE = 99  # members in one question to the gateway
QUESTIONS_A_SECOND, BURST = 1, 20  # to the gateway, which hangs up after 120 frames in a minute
_UNKNOWN_USER = 10013  # a deleted account


class _Heard(NamedTuple):
    person: Person | None  # None if they are not in the server
    at: float


class Members:
    """Keeps stored names and departures current, and renames a person at their open tables."""

    def __init__(self, host: Host, archive: Archive, outbox: Outbox) -> None:
        self._host, self._archive, self._outbox, self._now = host, archive, outbox, outbox.time.now
        self._heard: OrderedDict[tuple[int, int], _Heard] = OrderedDict()
        self._asking: dict[tuple[int, int], asyncio.Task[None]] = {}
        self._questions = Allowance(QUESTIONS_A_SECOND, BURST)
        self._failed_at: dict[int, float] = {}
        self._renaming: set[int] = set()
        host.subscribe(self._check_lobby)

    async def see(self, request: Request) -> None:
        """Notes who made a request. Only a new member or a changed name is written to the database."""
        server, person = request.place.realm, request.person
        if request.place.private:  # a DM has no leaderboard, and shows no server's nickname
            return
        if request.message and (server, person.id) not in self._heard:  # as after a restart
            live = self._host.seated_at(server, person.id)
            if live and live.table.named.get(person.id) == person:
                return
        await self._learn(server, person.id, person)

    async def is_in(self, server: int, user: int) -> bool:
        """Asks Discord now. True if it cannot tell."""
        asked = self._now()
        if self._may_ask(server, rest=PATIENCE):
            await asyncio.wait([self._start(self._look_up(server, user))], timeout=PATIENCE)
        heard = self._heard.get((server, user))
        return not (heard and heard.person is None and heard.at >= asked)

    async def check(self, server: int, users: Iterable[int], seconds: float) -> bool:
        """Asks about those not heard of lately, and says whether it waited for any. Late answers still count."""
        now = self._now()
        since = now - TRUSTED_FOR
        due = [user for user in users if self._heard.get((server, user), _Heard(None, since)).at <= since]
        if not self._may_ask(server, rest=REST):
            return False
        unasked = [user for user in dict.fromkeys(due) if (server, user) not in self._asking][:AT_ONCE]
        if unasked and self._questions.left_at(now) >= 1:
            self._questions.spend(1, now)
            question = self._start(self._look_up_all(server, unasked))
            self._asking |= {(server, user): question for user in unasked}
        if questions := {self._asking[server, user] for user in due if (server, user) in self._asking}:
            await asyncio.wait(questions, timeout=seconds)
        return bool(questions)

    def confirms(self, server: int, present: Iterable[Person], away: Iterable[int]) -> bool:
        """Whether the last that was heard is that those are in the server under those names, and these are not."""
        expected = {one.id: one.name for one in present} | dict.fromkeys(away)
        return all(
            (heard := self._heard.get((server, user))) and (heard.person and heard.person.name) == name
            for user, name in expected.items()
        )

    def forget(self, user: int) -> None:
        for key in [key for key in self._heard if key[1] == user]:
            del self._heard[key]

    def _may_ask(self, realm: int, *, rest: float) -> bool:
        """Only a server that has the bot can be asked about, and not for `rest` seconds after a failure."""
        rests = realm in self._failed_at and self._now() < self._failed_at[realm] + rest
        return self._outbox.api.is_in(realm) and not rests

    def _start(self, question: Coroutine[None, None, None]) -> "asyncio.Task[None]":
        self._outbox.tasks.follow(task := asyncio.create_task(question))
        return task

    async def _look_up_all(self, server: int, users: list[int]) -> None:
        try:
            found = {one.id: as_person(one) for one in await self._outbox.api.members(server, users)}
            await asyncio.gather(*(self._learn(server, user, found.get(user)) for user in users))
        except Failed:
            self._failed_at[server] = self._now()
        finally:
            for user in users:
                del self._asking[server, user]

    async def _look_up(self, server: int, user: int) -> None:
        person = None
        async with self._outbox.budget.place(("members", server), urgent=True):
            try:
                member = await self._outbox.api.member(server, user)
                person = person_of(member["user"], member)
            except Failed as failure:
                if failure.code not in (Code.UNKNOWN_MEMBER, _UNKNOWN_USER):
                    self._failed_at[server] = self._now()
                    return
        await self._learn(server, user, person)

    async def _learn(self, server: int, user: int, person: Person | None) -> None:
        before = self._heard.pop((server, user), None)
        self._heard[server, user] = _Heard(person, self._now())
        if len(self._heard) > REMEMBERED:
            self._heard.popitem(last=False)
        try:
            if person is None:
                await self._archive.depart(server, user, self._now())
            elif before is None or before.person != person:
                await self._archive.arrive(server, person)
                for live in self._host.in_realm(server):
                    if live.table.named.get(user, person) != person:
                        await self._rename(live)
        except StorageError:
            if person:  # so that their next press tries again
                self._heard.pop((server, user), None)

    def _check_lobby(self, snapshot: Snapshot) -> None:
        """Corrects a lobby's names: a rematch copies old ones, and a seat taken from a DM lacks its nickname."""

        async def rename(live: LiveTable) -> None:
            with suppress(StorageError):
                await self._rename(live)
            self._renaming.discard(number)

        number = snapshot.table.id
        live = self._host.live.get(number) if snapshot.table.in_lobby else None
        if live and number not in self._renaming and self._new_names(live):
            self._renaming.add(number)
            self._outbox.tasks.spawn(rename(live))

    async def _rename(self, live: LiveTable) -> None:
        with suppress(Refusal):  # it closed meanwhile
            await live.amend(lambda table: renamed(table, self._new_names(live)))

    def _new_names(self, live: LiveTable) -> dict[int, Person]:
        return {
            user: heard.person
            for user, person in live.table.named.items()
            if (heard := self._heard.get((live.table.realm, user)))
            and heard.person
            and heard.person != person
        }
