"""Posts the one welcome in a server that has added the bot."""

import asyncio
import logging
from functools import partial

import aiohttp
import discord
from discord.ext import commands

from bot.cogs.door.pages import welcome_screen
from bot.delivery.delivery import Delivery
from bot.delivery.requests.failure import Failed
from bot.delivery.sync.fallbacks import Fallbacks
from bot.hosting.welcomes import Welcomes
from bot.locales.languages import of_discord
from bot.runtime.backoff import Backoff
from bot.storage.errors import StorageError
from bot.storage.welcomes import Welcome

log = logging.getLogger(__name__)

NONCE_HOLDS = 90  # seconds; Discord drops a repeated message "for a few minutes"
MOST_CHANNELS = 3  # tried in one go, since Discord bans an address that is refused too often
RETRIES = 2, 600  # the first and the longest wait, in seconds
PAGE = 100  # the messages that one request reads


class Greeter(commands.Cog):
    """Looks at a server when it arrives, and again when the bot's permissions there may have changed."""

    def __init__(self, client: discord.Client, welcomes: Welcomes, delivery: Delivery) -> None:
        self._client, self._welcomes, self._outbox = client, welcomes, delivery.outbox
        self._one_at_a_time = asyncio.Lock()
        self._welcomed: set[tuple[int, float]] = set()  # each server, with when the bot joined it
        self._retrying: set[int] = set()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._consider(guild.id, Backoff(*RETRIES), late=False)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id not in self._retrying:
            self._consider(guild.id, Backoff(*RETRIES), late=True)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_change(
        self, changed: discord.abc.GuildChannel | discord.Role | discord.Member, *_: object
    ) -> None:
        await self.on_guild_available(changed.guild)

    def _consider(self, server: int, waits: Backoff, *, late: bool) -> None:
        self._retrying.discard(server)
        guild = self._client.get_guild(server)
        if self._outbox.closed or not (guild and guild.me and guild.me.joined_at):
            return
        joined = guild.me.joined_at.timestamp()
        if (server, joined) not in self._welcomed and self._welcomes.is_new(joined, self._outbox.time.now()):
            self._outbox.tasks.spawn(self._try(guild, joined, waits, late=late))

    async def _try(self, guild: discord.Guild, joined: float, waits: Backoff, *, late: bool) -> None:
        async with self._one_at_a_time:
            if guild.id in self._retrying:
                return
            try:
                if await self._greet(guild, await self._welcomes.of(guild.id, joined), late=late):
                    await self._welcomes.note(guild.id, Welcome(joined, done=True))
                    self._welcomed.add((guild.id, joined))
            except (Failed, StorageError, discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("The welcome in %s has to wait (%s)", guild.id, type(error).__name__)
                self._retrying.add(guild.id)
                self._outbox.time.call_later(
                    waits.delay(), partial(self._consider, guild.id, waits, late=late)
                )

    async def _greet(self, guild: discord.Guild, welcome: Welcome, *, late: bool) -> bool:
        """Whether the server now needs no welcome. False if there is nowhere to post one."""
        if welcome.done:
            return True
        if welcome.channel:  # a kill or a lost answer has left it unknown whether that one was posted
            if self._outbox.time.now() - welcome.sent_at < NONCE_HOLDS and await self._send(guild, welcome):
                return True
            if await self._may_have_arrived(guild, welcome):
                return True
        elif late and await self._welcomes.has_found_its_way(guild.id):
            return True
        for channel in open_channels(guild)[:MOST_CHANNELS]:
            welcome = Welcome(
                welcome.joined, False, channel.id, self._outbox.time.now(), channel.last_message_id or 0
            )
            await self._welcomes.note(guild.id, welcome)
            if await self._send(guild, welcome):
                return True
            await self._welcomes.note(guild.id, Welcome(welcome.joined))
        return False

    async def _send(self, guild: discord.Guild, welcome: Welcome) -> bool:
        """False if the channel refuses it."""
        assert welcome.channel
        nonce = f"w{welcome.channel:x}{int(welcome.joined):x}"[:25]
        send = partial(self._outbox.api.send, welcome.channel, nonce=nonce)
        screen = welcome_screen(of_discord(guild.preferred_locale.value))
        try:
            async with self._outbox.budget.place("welcome", urgent=False):
                await Fallbacks(self._outbox.refusals).offer(screen, guild.id, send)
        except Failed as failure:
            if failure.temporary:
                raise
            return False
        return True

    async def _may_have_arrived(self, guild: discord.Guild, welcome: Welcome) -> bool:
        """Where the bot cannot tell, a server had better miss its welcome than get two."""
        assert welcome.channel
        try:
            async with self._outbox.budget.place("welcome", urgent=False):
                channel = await guild.fetch_channel(welcome.channel)
                if not isinstance(channel, discord.TextChannel):
                    return True
                if (channel.last_message_id or 0) <= welcome.after:
                    return False
                if not channel.permissions_for(guild.me).read_message_history:
                    return True
                since = [
                    one async for one in channel.history(limit=PAGE, after=discord.Object(welcome.after))
                ]
        except discord.NotFound:
            return False
        except discord.Forbidden:
            return True
        return len(since) == PAGE or any(one.author == guild.me for one in since)


def open_channels(guild: discord.Guild) -> list[discord.TextChannel]:
    """Where the bot may post: the system channel first, then those where everybody may write, then the rest."""

    def may_write(who: discord.Member | discord.Role, channel: discord.TextChannel) -> bool:
        allowed = channel.permissions_for(who)
        return allowed.view_channel and allowed.send_messages

    return sorted(
        (one for one in guild.text_channels if may_write(guild.me, one)),
        key=lambda one: (one != guild.system_channel, one.is_news(), not may_write(guild.default_role, one)),
    )
