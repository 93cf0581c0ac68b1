"""The ways by which an alert or a notice can reach one player."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from bot.delivery.requests.failure import Failed
from bot.delivery.sync.access import ChannelAccess
from bot.delivery.tables.audience import Audience
from bot.delivery.tables.direct import open_dm
from bot.runtime.time import Timer
from bot.storage.errors import StorageError
from bot.storage.matches.messages import Handle
from bot.table.place import Place
from bot.table.whereabouts import is_guest, sees_public_table

# Seconds between tries, since a DM can answer 50001 at random. They are few, as each 403 counts towards a ban.
DM_RETRIES = (15, 120, 900, 3600)


def takes_dms(audience: Audience, user: int) -> bool:
    player = audience.player(user)
    return bool(player.in_dm or player.dm_alerts)


def by_dm(audience: Audience, user: int) -> Handle | None:
    """The route by DM, if the user asked for DMs, and theirs is open and has not just refused the bot."""
    channel = audience.player(user).dm_channel_id
    usable = channel and takes_dms(audience, user) and not audience.channels[channel].cooldown_until
    return Handle(Place.bot_dm(channel)) if channel and usable else None


def where_they_play(audience: Audience, user: int) -> Handle | None:
    place = audience.place_of(user)
    return Handle(place, ephemeral=not _may_be_seen_in(audience, user, place)) if place else None


def token_for(way: Handle, access: ChannelAccess, own: Handle | None) -> Handle | None:
    """The token to post with. An ephemeral message needs the player's `own`, or they would not see it."""
    if access.expects_token:  # wait for the new token, which leaves the most time to delete the message
        return None
    if way.ephemeral:
        return own if own and own.place == way.place and access.can_follow_up(own) else None
    return access.follow_up_token()


def is_open(audience: Audience, way: Handle, own: Handle | None) -> bool:
    assert way.place is not None
    access = audience.channels[way.place.channel]
    return bool(
        (way.channel and not access.cooldown_until) or access.expects_token or token_for(way, access, own)
    )


def _may_be_seen_in(audience: Audience, user: int, place: Place) -> bool:
    if place.private:
        return True
    table = audience.snapshot.table
    if is_guest(table, user):  # another stranger may be reading there, and must learn only a name
        return table.lobby.open_since is None and audience.channels[place.channel].may_post
    return sees_public_table(table, user)


class DmRetries:
    """Opens the DMs of those who asked for them, and tries again after a refusal that may pass."""

    def __init__(self, audience: Audience, on_change: Callable[[], None]) -> None:
        self._audience, self._outbox, self._on_change = audience, audience.services.outbox, on_change
        self._opening: dict[int, bool] = {}  # false once a try is over
        self._timers: dict[int, Timer] = {}
        self._pauses: dict[int, Iterator[int]] = {}  # what is left of `DM_RETRIES`

    @property
    def busy(self) -> bool:
        """Whether a try is running or planned. The table must not sleep meanwhile."""
        return bool(self._timers) or any(self._opening.values())

    def is_opening(self, user: int) -> bool:
        return self._opening.get(user, False)

    def open(self, user: int) -> None:
        """Tries once to open the user's DM. Further calls do nothing until the next retry."""

        async def try_once() -> None:
            with suppress(Failed, StorageError):
                await open_dm(self._audience.services, user)
            self._opening[user] = False
            self._on_change()

        unopened = takes_dms(self._audience, user) and not self._audience.player(user).dm_channel_id
        if unopened and user not in self._opening:
            self._opening[user] = True
            self._outbox.tasks.spawn(try_once())

    def retry_later(self, user: int) -> None:
        """Plans another try if the user's DM could not be opened, or its refusal may be temporary."""
        audience, dm = self._audience, self._audience.player(user).dm_channel_id
        dm_failed = takes_dms(audience, user) and (dm is None or audience.channels[dm].lacks_access)
        if not dm_failed or user in self._timers or self.is_opening(user):
            return
        if pause := next(self._pauses.setdefault(user, iter(DM_RETRIES)), None):
            self._timers[user] = self._outbox.time.call_later(pause, lambda: self._retry(user))

    def keep_only(self, users: set[int]) -> None:
        """Stops trying for everyone else."""
        for user in self._pauses.keys() - users:
            self.stop(user)

    def stop(self, user: int) -> None:
        self._pauses.pop(user, None)
        self._opening.pop(user, None)
        if timer := self._timers.pop(user, None):
            timer.cancel()

    def _retry(self, user: int) -> None:
        del self._timers[user]
        self._opening.pop(user, None)
        if dm := self._audience.player(user).dm_channel_id:
            self._audience.channels[dm].end_cooldown()
        self._on_change()
