"""One command or press, from its arrival to its answer."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.cogs.request import Request
from bot.delivery.api import Failed
from bot.delivery.delivery import Delivery
from bot.delivery.kinds import HandPost
from bot.delivery.opening import open_view
from bot.delivery.reply import Answer, Reply
from bot.delivery.table_messages import TableMessages
from bot.engine.presets import BadRules
from bot.hosting.host import Host
from bot.hosting.live import LiveTable
from bot.locales.voice import N_, Voice
from bot.runtime import metrics
from bot.storage.database import StorageError
from bot.table.model import Table
from bot.table.refusal import Refusal, need_open
from bot.table.setup import Setup
from bot.ui.kit.components import Screen
from bot.ui.kit.pen import Pen
from bot.ui.pages import dialogs, refusals

log = logging.getLogger(__name__)


class Context:
    def __init__(self, host: Host, delivery: Delivery, request: Request, given: Answer | None = None) -> None:
        self.host, self.delivery, self.request, self.person = host, delivery, request, request.person
        self.reply = Reply(
            delivery.api,
            request.id,
            request.token,
            request.at,
            pressed=request.message is not None,
            given=given,
        )
        self.preferences = delivery.preferences.player(request.person.id)
        self.server = delivery.preferences.server(request.guild or 0)
        self.sees: Callable[[Table], bool] = lambda _: True  # whether this person can see a table's channel
        self._stage: TableMessages | None = None

    @property
    def pen(self) -> Pen:
        return self.delivery.pen(self.preferences.value.language or self.server.value.language)

    @property
    def t(self) -> Voice:
        return self.pen.t

    @property
    def guild(self) -> int:
        if self.request.guild is None:
            raise Refusal(N_("That works only in a server. Try it in the table's channel."))
        return self.request.guild

    @property
    def house(self) -> Setup:
        return Setup().changed(self.server.value.rules or {})

    @property
    def stage(self) -> TableMessages:
        """The messages of the table that this visit has entered."""
        if self._stage is None:
            raise Refusal(N_("This table has closed. Open a new one with `/hokm new`."))
        return self._stage

    @property
    def own_view(self) -> HandPost | None:
        """This person's present view, if that is what they pressed."""
        view = self._stage and self._stage.hands.get(self.person.id)
        return (
            view if view and self.request.private and view.handle.message_id == self.request.message else None
        )

    @property
    def on_own_message(self) -> bool:
        """Whether the pressed message is theirs to replace: private, and no message of the table's."""
        owner = self._stage.owner_of(self.request.message) if self._stage else None
        return self.request.private and (owner is None or (owner.retired and owner.user == self.person.id))

    @asynccontextmanager
    async def answered(self) -> AsyncIterator[None]:
        """Whatever happens inside, the person gets an answer in time."""
        self.reply.watch(self.delivery.tasks)
        try:
            try:
                await self.delivery.preferences.load(
                    [self.person.id], [self.request.guild] if self.request.guild else []
                )
                yield
                await self.reply.defer()
            except (Refusal, BadRules) as refusal:
                metrics.REFUSALS.labels("rules").inc()
                await self.reply.send(refusals.refusal(self.pen, refusal))
            except StorageError:
                metrics.REFUSALS.labels("database").inc()
                await self.say(self.t(refusals.NOT_SAVED))
            except Failed:
                raise
            except Exception:
                metrics.REFUSALS.labels("fault").inc()
                log.exception("A command or press failed")
                await self.say(self.t(refusals.FAILED))
        except Failed as failure:
            log.warning("An answer did not reach Discord (%s)", failure)

    async def enter(self, live: LiveTable) -> None:
        table = live.table
        if self.request.guild is None:
            self.server = self.delivery.preferences.server(table.guild)
            await self.delivery.preferences.load([], [table.guild])
        self.watch(live)

    def watch(self, live: LiveTable) -> None:
        self._stage = stage = self.delivery.stages.get(live.table.id)
        if stage and self.request.channel == live.table.channel:
            stage.observe(self.request.missing, may_attach=self.request.may_attach)

    def need_permissions(self) -> None:
        if self.request.missing:
            raise Refusal(
                dialogs.NEED_PERMISSIONS, permissions=dialogs.permission_names(self.pen, self.request.missing)
            )

    async def say(self, sentence: str) -> None:
        await self.reply.send(self.pen.say(sentence))

    async def replace(self, screen: Screen) -> None:
        """Puts a screen in place of the dialog that was pressed, or else in a new private message."""
        if self.on_own_message:
            await self.reply.update(screen)
        else:
            await self.reply.send(screen)

    async def conclude(self, sentence: str) -> None:
        """Answers after a change: with the view if that was pressed, else with a sentence."""
        if (view := self.own_view) and self.request.message:
            await view.answer(self.reply, self.request.message)
        else:
            await self.replace(self.pen.say(sentence))

    async def show_view(self) -> None:
        """Redraws the view that was pressed, or else posts a fresh one."""
        need_open(self.stage.snapshot.table)
        if (view := self.own_view) and self.request.message:
            await view.answer(self.reply, self.request.message)
        else:
            await self.fresh_view()

    async def fresh_view(self) -> None:
        await open_view(
            self.stage,
            self.reply,
            self.person.id,
            dm_channel=None if self.request.guild else self.request.channel,
        )

    async def acknowledge(self) -> None:
        """Answers a press with nothing. On the public table, that earns a token to edit it with."""
        post = self._stage.table if self._stage else None
        if post and post.handle.message_id == self.request.message is not None:
            with post.held():
                await self.reply.defer()
                post.adopt(self.reply.handle(self.request.message))
        else:
            await self.reply.defer()
