"""One Discord message, kept equal to the newest content that its kind renders."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from functools import partial

from bot.delivery.sync.access import Channels
from bot.delivery.sync.kind import MessageKind
from bot.delivery.sync.outbox import Outbox
from bot.delivery.sync.reply import Reply
from bot.delivery.sync.sender import Sender
from bot.delivery.sync.shown import Shown, hash_of
from bot.delivery.sync.state import MessageState, Store
from bot.storage.matches.messages import Handle
from bot.ui.kit.components import Screen


class SyncedMessage:
    """Renders at the moment of sending, so only the newest content goes out and a slow Discord merges edits."""

    def __init__(
        self,
        outbox: Outbox,
        name: str,
        kind: MessageKind,
        handle: Handle,
        channels: Channels,
        *,
        store: Store | None = None,
        on_idle: Callable[[], None] = lambda: None,
        maybe_posted: bool = False,
        digest: int | None = None,
    ) -> None:
        """`name` makes the nonce, so a restart must keep it. With `maybe_posted`, a crash may have lost the id."""
        self._outbox = outbox
        self._state = MessageState(outbox, kind, handle, store, Shown(digest))
        self._sender = Sender(outbox, name, self._state, channels, on_idle, maybe_posted=maybe_posted)

    @property
    def kind(self) -> MessageKind:
        return self._state.kind

    @property
    def handle(self) -> Handle:
        return self._state.handle

    @property
    def digest(self) -> int | None:
        """A short hash of what the message is known to show."""
        return self._state.shown.digest

    @property
    def busy(self) -> bool:
        return self._sender.busy

    @property
    def wanted(self) -> bool:
        return self._state.wanted

    @property
    def reachable(self) -> bool:
        """Whether anything can still be shown in it."""
        handle = self.handle
        return bool(self._sender.holds or self._state.token or (handle.channel and handle.message_id))

    def held(self) -> AbstractContextManager[None]:
        """Holds back background writes while someone else is about to write the message."""
        return self._sender.held()

    def want(self, *, afresh: bool = False) -> None:
        """Asks for a redraw. With `afresh` someone is waiting for it, so it goes at once, changed or not."""
        self._sender.only_picture_due = False
        self._sender.want()
        if afresh:
            self._state.shown.doubt()
            self._sender.jump_queue()

    def start_over(self) -> None:
        """After an outage: forgets what Discord was thought to show, and stops waiting to retry."""
        if self.reachable:  # nothing else can have been written
            self._state.shown.doubt()
        self._sender.hurry()

    def hurry(self) -> None:
        """Tries at once to post a message that is waiting, since there may be a new way to do so."""
        if not self.handle.exists:
            self._sender.hurry()

    def forget_picture(self) -> None:
        """A press has shown that it has no picture, so the answer must not name one."""
        self._state.attachment.forget()

    def retire(self, into: MessageKind) -> None:
        """Gives it another kind and stops storing it, because a newer message has taken its row."""
        self._state.kind = into
        self.stop_storing()

    def reinstate(self, kind: MessageKind, store: Store | None) -> None:
        """Undoes `retire`."""
        self._state.kind = kind
        self._state.store_in(store)
        self.forget_picture()

    def stop_storing(self) -> None:
        self._state.store_in(None)

    def adopt(self, sent: Handle) -> None:
        """Takes the token of an interaction that has been answered."""
        self._state.change(
            message_id=sent.message_id, token=sent.token, token_at=sent.token_at, original=sent.original
        )
        self._sender.leave_queue()
        self._sender.hurry()

    async def answer(self, reply: Reply, message: int) -> None:
        """Answers a press on this message with its newest content."""

        async def update(screen: Screen) -> None:
            await reply.update(screen, self._state.fallbacks)
            self.adopt(reply.handle(message))

        await self._write_now(update)

    async def send_as(self, reply: Reply) -> None:
        """Posts the message as the answer to an interaction."""

        async def send(screen: Screen) -> None:
            screen = screen._replace(silent=self.kind.silent(self.handle))
            self.adopt(
                await reply.send(screen, private=self.handle.ephemeral, fallbacks=self._state.fallbacks)
            )

        await self._write_now(send)

    async def post_now(self, nonce: str) -> None:
        """Posts the message at once, for a caller who needs to know whether that worked."""
        channel = self.handle.channel
        assert channel is not None

        async def post(screen: Screen) -> None:
            send = partial(self._outbox.api.send, channel, nonce=nonce)
            self._state.change(message_id=await self._state.fallbacks.offer(screen, channel, send))

        async with self._outbox.budget.place((channel, False, True), urgent=True):
            await self._write_now(post)

    async def _write_now(self, write: Callable[[Screen], Awaitable[None]]) -> None:
        (rendered, late), self._sender.dirty = self._state.render(self.handle), False
        screen = self._state.attachment.fit(rendered)
        with self._sender.writing(hash_of(rendered), screen, late):
            await write(screen)
