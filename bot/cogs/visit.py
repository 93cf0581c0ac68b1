"""One command or press, from its arrival to its answer."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot import metrics
from bot.cogs.call import Call
from bot.delivery.api import Failed
from bot.delivery.courier import Courier
from bot.delivery.opening import open_view
from bot.delivery.posts import HandPost
from bot.delivery.reply import Answer, Reply
from bot.delivery.stage import Stage
from bot.engine.presets import BadRules
from bot.hosting.host import Host
from bot.hosting.live import LiveTable
from bot.hosting.refusal import Refusal, need_open
from bot.hosting.setup import Setup
from bot.hosting.table import Table
from bot.i18n import N_, Voice
from bot.storage.database import StorageError
from bot.ui import dialogs, refusals
from bot.ui.parts import Screen
from bot.ui.pen import Pen

log = logging.getLogger(__name__)


class Visit:
    def __init__(self, host: Host, courier: Courier, call: Call, given: Answer | None = None) -> None:
        self.host, self.courier, self.call, self.person = host, courier, call, call.person
        self.reply = Reply(
            courier.api, call.id, call.token, call.at, pressed=call.message is not None, given=given
        )
        self.preferences = courier.tastes.player(call.person.id)
        self.server = courier.tastes.server(call.guild or 0)
        self.sees: Callable[[Table], bool] = lambda _: True  # whether this person can see a table's channel
        self._stage: Stage | None = None

    @property
    def pen(self) -> Pen:
        return self.courier.pen(self.preferences.value.language or self.server.value.language)

    @property
    def t(self) -> Voice:
        return self.pen.t

    @property
    def guild(self) -> int:
        if self.call.guild is None:
            raise Refusal(N_("That works only in a server. Try it in the table's channel."))
        return self.call.guild

    @property
    def house(self) -> Setup:
        return Setup().changed(self.server.value.rules or {})

    @property
    def stage(self) -> Stage:
        """The messages of the table that this visit has entered."""
        if self._stage is None:
            raise Refusal(N_("This table has closed. Open a new one with `/hokm new`."))
        return self._stage

    @property
    def own_view(self) -> HandPost | None:
        """This person's present view, if that is what they pressed."""
        view = self._stage and self._stage.hands.get(self.person.id)
        return view if view and self.call.private and view.handle.message_id == self.call.message else None

    @property
    def on_own_message(self) -> bool:
        """Whether the pressed message is theirs to replace: private, and no message of the table's."""
        owner = self._stage.owner_of(self.call.message) if self._stage else None
        return self.call.private and (owner is None or (owner.retired and owner.user == self.person.id))

    @asynccontextmanager
    async def answered(self) -> AsyncIterator[None]:
        """Whatever happens inside, the person gets an answer in time."""
        self.reply.watch(self.courier.tasks)
        try:
            try:
                await self.courier.tastes.load([self.person.id], [self.call.guild] if self.call.guild else [])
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
        if self.call.guild is None:
            self.server = self.courier.tastes.server(table.guild)
            await self.courier.tastes.load([], [table.guild])
        self.watch(live)

    def watch(self, live: LiveTable) -> None:
        self._stage = stage = self.courier.stages.get(live.table.id)
        if stage and self.call.channel == live.table.channel:
            stage.observe(self.call.missing, may_attach=self.call.may_attach)

    def need_permissions(self) -> None:
        if self.call.missing:
            raise Refusal(
                dialogs.NEED_PERMISSIONS, permissions=dialogs.permission_names(self.pen, self.call.missing)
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
        if (view := self.own_view) and self.call.message:
            await view.answer(self.reply, self.call.message)
        else:
            await self.replace(self.pen.say(sentence))

    async def show_view(self) -> None:
        """Redraws the view that was pressed, or else posts a fresh one."""
        need_open(self.stage.snapshot.table)
        if (view := self.own_view) and self.call.message:
            await view.answer(self.reply, self.call.message)
        else:
            await self.fresh_view()

    async def fresh_view(self) -> None:
        await open_view(
            self.stage, self.reply, self.person.id, dm_channel=None if self.call.guild else self.call.channel
        )

    async def acknowledge(self) -> None:
        """Answers a press with nothing. On the public table, that earns a token to edit it with."""
        post = self._stage.table if self._stage else None
        if post and post.handle.message_id == self.call.message is not None:
            with post.held():
                await self.reply.defer()
                post.adopt(self.reply.handle(self.call.message))
        else:
            await self.reply.defer()
