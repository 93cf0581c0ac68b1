"""What the bot may do in a channel, as far as it has learnt."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.delivery.requests.failure import Code, Failed
from bot.delivery.requests.retries import EDITS_CAPPED_AFTER
from bot.delivery.sync.outbox import Outbox
from bot.storage.matches.messages import Handle

COOLDOWN = 10 * 60  # seconds for which a refusing channel is left alone, as each refusal counts towards a ban
TOKEN_LIFE = 15 * 60 - 30  # Discord gives an interaction's token 15 minutes
TOKEN_AGING = 12 * 60  # a message that depends on its token is then replaced, while it can still be deleted
MOST_TOKENS = 4
_BOT_ONLY_REFUSALS = (Code.MISSING_ACCESS, Code.MISSING_PERMISSIONS, Code.DMS_CLOSED, Code.NO_SHARED_SERVER)


@dataclass(frozen=True)
class ChannelPermissions:
    """What an interaction shows of the bot's permissions in its channel."""

    missing: tuple[str, ...] = ()  # permissions
    may_attach: bool = True
    hurdle: str = "view_channel"  # what would keep the bot out, if it is refused although none is missing
    permissions: int = 0
    known: bool = True  # the gateway has told of this channel, as it does once the bot is let in
    may_post: bool = True  # if not, Discord makes every answer ephemeral: the server allows no external apps


class ChannelAccess:
    """Remembers whether one channel refuses the bot, and the newest interaction tokens from it.

    Some channels take only tokens. There, and in one that refuses the bot, messages go as follow-ups.
    """

    def __init__(self, outbox: Outbox, on_change: Callable[[], None]) -> None:
        self._now, self._follow_ups, self._on_change = outbox.time.now, outbox.follow_ups, on_change
        self._permissions: ChannelPermissions | None = None
        self.blocked = False  # the channel refused the last request
        self._code, self._cooldown_ends = 0, 0.0
        self._has_succeeded = False  # since its last refusal
        self._tokens: list[Handle] = []  # the newest first
        self._distrusted: set[str] = set()
        self._takes_follow_ups = True
        self._answering_now = 0

    @property
    def may_attach(self) -> bool:
        return self._permissions is None or self._permissions.may_attach

    @property
    def may_post(self) -> bool:
        return self._permissions is None or self._permissions.may_post

    @property
    def expects_token(self) -> bool:
        return self._answering_now > 0

    @property
    def cooldown_until(self) -> float | None:
        return self._cooldown_ends if self.blocked and self._now() < self._cooldown_ends else None

    @property
    def lacking(self) -> tuple[str, ...]:
        """The permissions, or the other obstacle, to ask a moderator about."""
        permissions = self._permissions
        if permissions and permissions.missing:
            return permissions.missing
        if self.blocked and self._code == Code.MISSING_PERMISSIONS:
            return ("send_messages",)
        if self.lacks_access:
            return (permissions.hurdle if permissions else "access",)
        return ()

    def observe(self, permissions: ChannelPermissions) -> bool:
        """Returns whether there is something new to try or to say. Only changed permissions end a cooldown."""
        before, lacking, self._permissions = self._permissions, self.lacking, permissions
        if self.blocked and before not in (None, permissions) and not permissions.missing:
            self.blocked = False
            return True
        return lacking != self.lacking

    def block(self, failure: Failed) -> None:
        self.blocked, self._has_succeeded = True, False
        self._code, self._cooldown_ends = failure.code, self._now() + COOLDOWN
        self._takes_follow_ups = failure.code in _BOT_ONLY_REFUSALS
        self._on_change()

    @property
    def lacks_access(self) -> bool:
        return self.blocked and self._code == Code.MISSING_ACCESS

    def end_cooldown(self) -> None:
        self._cooldown_ends = 0

    def note_success(self) -> None:
        self._has_succeeded = True
        if self.blocked and not self.cooldown_until:
            self.blocked = False
            self._on_change()

    def is_about_to_expire(self, message: Handle, since: float | None) -> bool:
        """Whether the last way to edit a message is about to close, so that it should be posted anew.

        That is its token, or Discord's cap on the edits of a message over an hour old. It was posted no
        later than `since`, which is None if it is edited too seldom to meet that cap.
        """
        now = self._now()
        if not message.message_id or now < message.token_at + TOKEN_AGING:
            return False
        if self.cooldown_until or not message.channel:
            return self.follow_up_token(younger_than=TOKEN_AGING / 2) is not None
        has_token = message.token and now < message.token_at + TOKEN_LIFE
        return not has_token and since is not None and now > since + EDITS_CAPPED_AFTER - 60

    def should_probe(self, message: Handle) -> bool:
        """Whether to edit through the channel in spite of a live token.

        The edit finds out that the bot is let in again, or that it is blocked while the token can still delete.
        """
        if not (message.channel and message.message_id) or self.cooldown_until:
            return False
        return self.blocked or (self._now() > message.token_at + TOKEN_AGING and not self._has_succeeded)

    @contextmanager
    def expecting_token(self) -> Iterator[None]:
        """Marks the time during which an interaction in the channel is being answered."""
        self._answering_now += 1
        try:
            yield
        finally:
            self._answering_now -= 1

    def add_token(self, answered: Handle) -> None:
        """Keeps an answered interaction's token, to post with where the bot itself cannot."""
        if answered.token and self.may_post and all(one.token != answered.token for one in self._tokens):
            self._tokens = sorted([answered, *self._tokens], key=lambda one: -one.token_at)[:MOST_TOKENS]

    def follow_up_token(self, *, younger_than: float = TOKEN_LIFE, keep_back: int = 1) -> Handle | None:
        """The newest token that can post here. One follow-up of each is usually kept back for the result."""
        return next((one for one in self._tokens if self.can_follow_up(one, younger_than, keep_back)), None)

    def can_follow_up(self, handle: Handle, younger_than: float = TOKEN_LIFE, keep_back: int = 1) -> bool:
        """Whether that token can post a follow-up here."""
        if not (handle.token and handle.place and self._takes_follow_ups) or handle.token in self._distrusted:
            return False
        left = self._follow_ups.left(handle.place, handle.token, handle.token_at)
        return left > keep_back and self._now() < handle.token_at + younger_than

    def distrust(self, token: str, failure: Failed) -> None:
        """Drops a token whose follow-up was refused. If the channel was the cause, no other token is tried."""
        self._distrusted.add(token)
        if self.blocked and failure.status == 403 and failure.code != Code.TOO_MANY_FOLLOW_UPS:
            self._takes_follow_ups = False


class Channels:
    """The `ChannelAccess` of each channel that one table's or event's messages use."""

    def __init__(self, outbox: Outbox, on_change: Callable[[], None] = lambda: None) -> None:
        self._outbox, self._on_change = outbox, on_change
        self._known: dict[int, ChannelAccess] = {}

    def __getitem__(self, channel: int) -> ChannelAccess:
        if channel not in self._known:
            self._known[channel] = ChannelAccess(self._outbox, self._on_change)
        return self._known[channel]

    def add_token(self, answered: Handle) -> None:
        if answered.place:
            self[answered.place.channel].add_token(answered)
