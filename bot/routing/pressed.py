"""The message on which a table's button was pressed, and what becomes of it after the answer."""

from contextlib import ExitStack, suppress

from bot.delivery.requests.failure import Failed
from bot.delivery.sync.reply import Answer, Reply
from bot.delivery.tables.table_messages import TableMessages
from bot.routing.request import Request
from bot.storage.matches.messages import Handle
from bot.table.lobby import seating
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids
from bot.ui.kit.pen import Pen
from bot.ui.table import public


class Pressed:
    """Holds back the writes that need this press's token, and mends a message that the bot has lost track of."""

    def __init__(self, request: Request, reply: Reply, table: int, messages: TableMessages | None) -> None:
        self._request, self._reply, self._table, self._messages = request, reply, table, messages
        self._answering = ExitStack()
        if messages:
            self._answering.enter_context(messages.answering(request.place, request.message))
            reply.wants_pressed |= messages.needing_token(request.place, request.message) is not None
            if panel := messages.panels.at(request.person.id, request.message):
                self._answering.enter_context(panel.held())  # only the answer may write to it, or delete it
            view = messages.views.get(request.person.id)
            if view and view.handle.message_id == request.message and not request.on_picture:
                view.forget_picture()  # a late tap on an older screen's button may have overwritten it
        reply.wants_pressed |= self._is_stale_copy or self._is_stale_alert

    def lend_token(self, messages: TableMessages | None) -> Handle | None:
        """Gives the answered press's token to the table's messages, lets their writes go on, and returns it."""
        request, reply = self._request, self._reply
        spare = None if reply.given in (None, Answer.THINKING, Answer.MODAL) else reply.handle(None)
        with self._answering:
            if (
                messages
                and self._reached
                and (kept := messages.needing_token(request.place, request.message))
            ):
                kept.adopt(reply.handle(request.message))
            if messages and spare:
                messages.add_token(spare)
            panel = messages and messages.panels.at(request.person.id, request.message)
            if messages and panel and reply.rewrote and panel.handle.token != request.token:
                messages.panels.release(request.person.id, request.message)
        return spare

    async def mend(self, messages: TableMessages | None, pen: Pen, snapshot: Snapshot) -> None:
        with suppress(Failed):
            if self._is_stale_copy:
                await self._mend_copy(messages, pen, snapshot)
            elif self._is_stale_alert and self._reached:
                await self._reply.remove()

    async def _mend_copy(self, messages: TableMessages | None, pen: Pen, snapshot: Snapshot) -> None:
        reply, message = self._reply, self._request.message
        copy = reply.handle(message) if self._reached else Handle(self._request.place, message_id=message)
        if messages and not snapshot.table.ending:
            # A modal is submitted through the message that opened it, so that one must stay.
            messages.retire_copy(copy, keep=reply.given is Answer.MODAL)
        elif self._reached and seating.nobody_came(snapshot.table):
            await reply.remove()
        elif self._reached:
            await reply.edit(copy, public.table_screen(pen, snapshot))

    @property
    def _reached(self) -> bool:
        """Whether the press's token can edit the pressed message."""
        return self._reply.given in (Answer.ACKNOWLEDGED, Answer.UPDATE)

    @property
    def _is_stale_copy(self) -> bool:
        """A kill, a lost answer or a dead token can leave a lobby or a table that the bot no longer writes."""
        return self._request.on_table and self._is_lost

    @property
    def _is_stale_alert(self) -> bool:
        return self._request.on_alert and self._request.place.tokens_only and self._is_lost

    @property
    def _is_lost(self) -> bool:
        pressed = ids.parse(self._request.custom_id)
        if pressed is None or pressed.table != self._table:
            return False
        return not (self._messages and self._messages.uses(self._request.message))
