"""Where Discord's interactions come in. Each becomes a `Context`, which sees that it is answered."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.sync.reply import Answer
from bot.events.model import Event
from bot.locales.voice import N_
from bot.routing import dispatch
from bot.routing.context import App, Context
from bot.routing.double_taps import DoubleTaps, Tap
from bot.routing.processes.relay import Relay
from bot.routing.request import Request
from bot.routing.routes import Call, Redirect
from bot.runtime.tasks import Tasks
from bot.runtime.time import Time
from bot.storage.errors import StorageError
from bot.storage.ownership import Ownership, Shards
from bot.table.model import Table
from bot.table.place import Place
from bot.table.refusal import Refusal

Interaction: TypeAlias = discord.Interaction[Any]

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Router(commands.Cog):
    """Hears every press, and takes it or a command to its handler, in the process that it belongs to.

    discord.py's views are not used: they drop a press whose id has left its message, and a table's ids change
    at every move.
    """

    def __init__(self, app: App, time: Time, ownership: Ownership, shards: Shards, pace: float) -> None:
        self.app, self._time = app, time
        self.requests, self._taps = Tasks(), DoubleTaps(time, pace)
        self.relay = Relay(ownership, shards, self.requests, self._relayed, self._do_chore)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _PRESSES and not self.app.delivery.outbox.closed:
            # discord.py's message is hundreds of objects, so it is let go before anything is waited for.
            self.requests.spawn(self._answer_press(self.context_of(interaction), Tap.of(interaction)))

    async def _answer_press(self, context: Context, tap: Tap) -> None:
        async with context.answered():
            await context.members.see(context.request)
            if self._taps.is_slip(tap, may_repeat=context.preferences.value.two_taps):
                # A panel that no handler claims would be taken for a lost one, and closed.
                context.request = replace(context.request, on_panel=False)
            else:
                with self._taps.noting(tap):
                    await self.route(context)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.app.host.leave_server(guild.id)

    async def unknown_command(self, interaction: Interaction, _: app_commands.AppCommandError) -> None:
        """Answers a command that never reached its handler, such as one from an outdated list."""
        async with self.answering(interaction):
            raise Refusal(N_("I do not know that command. Restart Discord to refresh its list."))

    def request_of(self, interaction: Interaction) -> Request:
        return Request.of(interaction, self._time.now())

    def context_of(self, interaction: Interaction) -> Context:
        request = self.request_of(interaction)
        sees = partial(_sees, interaction.user, interaction.guild, request.place, interaction.permissions)
        return Context(self.app, request, sees=sees)

    @asynccontextmanager
    async def answering(self, interaction: Interaction) -> AsyncIterator[Context]:
        if interaction.type is discord.InteractionType.application_command:
            self.app.delivery.outbox.api.command_mentions.learn([interaction.data or {}])
        context = self.context_of(interaction)
        self.requests.follow(asyncio.current_task())
        async with context.answered():
            await context.members.see(context.request)
            yield context

    async def route(self, context: Context) -> None:
        """Follows each `Redirect`, until a handler answers or another process takes over."""
        while not await self.relay.passed_on(context):
            try:
                return await dispatch.run(context)
            except Redirect as redirect:
                context.request = replace(context.request, call=redirect.to)
        return None

    async def _relayed(self, request: Request, given: Answer | None) -> None:
        def sees(table: Table | Event) -> bool:  # the permissions in other channels did not come with it
            return table.place.channel == request.place.channel or request.person.id in table.named

        context = Context(self.app, request, given=given, sees=sees)
        async with context.answered():
            await context.members.see(request)
            await self.route(context)

    async def _do_chore(self, request: Request) -> None:
        await dispatch.run(Context(self.app, request))


def router_of(interaction: Interaction) -> Router:
    router: Router = interaction.client.get_cog(Router.__name__)
    return router


def answering(interaction: Interaction) -> AbstractAsyncContextManager[Context]:
    """For a command that any process can answer, since it needs only the database."""
    return router_of(interaction).answering(interaction)


async def run(interaction: Interaction, call: Call, *, stores: bool = False) -> None:
    """For a command that needs tables or events in memory. `stores` if it may store something under the chat's id."""
    async with answering(interaction) as context:
        if (
            stores
            and context.place.private
            and context.preferences.value.dm_channel_id != context.place.channel
        ):
            with suppress(StorageError):  # `/hokm forget` must be able to find their DM's data from anywhere
                await context.delivery.preferences.prefer(
                    context.person.id, dm_channel_id=context.place.channel
                )
        context.request = replace(context.request, call=call)
        await router_of(interaction).route(context)


def _sees(
    user: discord.User | discord.Member,
    guild: discord.Guild | None,
    here: Place,
    theirs: discord.Permissions,
    table: Table | Event,
) -> bool:
    """Where the bot cannot tell who sees the table's channel, moderators are taken to."""
    if table.place.channel == here.channel or user.id in table.named:
        return True
    channel = guild and guild.get_channel_or_thread(table.place.parent or table.place.channel)
    if (
        not (guild and guild.me and channel and isinstance(user, discord.Member))
        or (isinstance(channel, discord.Thread) and (channel.is_private() or channel.parent is None))
        or not channel.permissions_for(guild.me).view_channel  # Discord then hides its real overwrites
    ):
        return theirs.manage_messages
    return channel.permissions_for(user).view_channel
