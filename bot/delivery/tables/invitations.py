"""The public messages that call people to a lobby: invitations, pings of a role, and a last call to the silent."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.delivery.sync.message import SyncedMessage
from bot.delivery.sync.reply import Reply
from bot.delivery.sync.store import MessageStore
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.categories import INVITATION, PING, STILL_THERE
from bot.delivery.tables.table_kinds import TableMessageKind
from bot.storage.matches.messages import Handle
from bot.table.lobby import pickup, seating
from bot.table.model import Person
from bot.table.place import Place
from bot.table.snapshot import Snapshot
from bot.ui.kit.components import Screen
from bot.ui.table.lobby import invitation
from bot.ui.table.lobby.pickup import question


@dataclass
class Call(TableMessageKind):
    """Offers a seat for as long as there is one, and then says why not. It is deleted if nobody came."""

    user: int

    def wanted(self, handle: Handle) -> bool:
        return not seating.nobody_came(self.audience.snapshot.table)

    def urgent(self, handle: Handle) -> bool:
        return False

    @property
    def snapshot(self) -> Snapshot:
        return replace(self.audience.snapshot, step=0)  # or its ids would need an edit at every move


class Invitation(Call):
    """`user` is the first whom it calls. Its handle's topic has a bit for each, by their place in `Lobby.invited`."""

    def render(self, handle: Handle) -> Screen:
        return invitation.mention(self.audience.public_pen, self.snapshot, self._people(handle))

    def wanted(self, handle: Handle) -> bool:
        """Once all whom it calls have sat down, it would only stand below the opener's hand."""
        table, people = self.audience.snapshot.table, self._people(handle)
        accepted = people and all(table.seat_of(one.id) is not None for one in people)
        return super().wanted(handle) and not accepted

    def _people(self, handle: Handle) -> list[Person]:
        invited = enumerate(self.audience.snapshot.table.lobby.invited)
        return [one for n, one in invited if (handle.topic or 0) >> n & 1]


class Ping(Call):
    """`user` is who pinged, and its handle's topic is the role."""

    def render(self, handle: Handle) -> Screen:
        return invitation.role_ping(self.audience.public_pen, self.snapshot, self.user, handle.topic or 0)


class StillThere(Call):
    """Asks `user`, who has waited long, whether the match may start. It is deleted once that is settled."""

    def render(self, handle: Handle) -> Screen:
        return question(self.audience.pen(self.user), self.snapshot, self.user)

    def wanted(self, handle: Handle) -> bool:
        return any(one.id == self.user for one in pickup.asked(self.audience.snapshot.table))

    def destination(self, handle: Handle) -> Handle | None:
        table = self.audience.snapshot.table
        in_public = self.audience.channels[table.place.channel].may_post
        return Handle(table.place, posts=handle.posts) if in_public else None

    def urgent(self, handle: Handle) -> bool:
        return True


_KINDS: dict[str, Callable[[Audience, int], Call]] = {
    INVITATION: Invitation,
    PING: Ping,
    STILL_THERE: StillThere,
}


class Invitations:
    """Keeps a table's invitations and pings up to date, also across a restart or a sleep of days."""

    def __init__(self, audience: Audience, store: MessageStore) -> None:
        self._audience, self._store = audience, store
        self.present = {
            (category, user): store.restore(category, user, kind(audience, user))
            for category, kind in _KINDS.items()
            for user in store.keys_of(category)
        }

    def show(self) -> None:
        asked = {(STILL_THERE, one.id) for one in pickup.asked(self._audience.snapshot.table)}
        for category, user in asked - self.present.keys():
            self._new(category, user, Handle())
        for key, message in self.present.items():
            if message.handle.exists or message.busy or key in asked:
                message.want()

    async def invite(self, reply: Reply, place: Place, people: list[Person]) -> None:
        called, invited = {one.id for one in people}, self._audience.snapshot.table.lobby.invited
        bits = sum(1 << n for n, one in enumerate(invited) if one.id in called)
        await self._new(INVITATION, people[0].id, Handle(place, topic=bits)).send_as(reply)

    async def ping(self, reply: Reply, place: Place, by: int, role: int) -> None:
        await self._new(PING, by, Handle(place, topic=role)).send_as(reply)

    def forget(self, user: int) -> None:
        for category in _KINDS:
            self._delete(category, user)

    def _new(self, category: str, user: int, handle: Handle) -> SyncedMessage:
        self._delete(category, user)
        message = self._store.make(category, user, _KINDS[category](self._audience, user), handle)
        self.present[category, user] = message
        return message

    def _delete(self, category: str, user: int) -> None:
        if message := self.present.pop((category, user), None):
            self._store.retire(message)
