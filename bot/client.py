"""Wires the rooms together into one Discord client."""

import asyncio
import logging
import threading
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom

import aiohttp
import discord
from discord.ext import commands

from bot import ai, metrics
from bot.cogs.hokm import Hokm
from bot.delivery.api import Api
from bot.delivery.budget import ban_guard
from bot.delivery.courier import Courier
from bot.hosting.host import Host, Limits
from bot.hosting.timing import Time
from bot.i18n import LANGUAGES, voice
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.migrate import upgrade
from bot.storage.ownership import Ownership, Shards

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
DRAIN_SECONDS = 2.5
EMOJI_RETRIES = (60, 600, 3600)


class HokmBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, time: Time | None = None, chance: Random | None = None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.5,
            http_trace=ban_guard(),
            shard_count=settings.shard_count,
            shard_ids=sorted(set(settings.shard_ids)) if settings.shard_ids else None,  # type: ignore[arg-type]
        )
        time = time or Time(lambda: discord.utils.utcnow().timestamp())
        self.settings, self.database = settings, Database(settings.database_url)
        self._shards = Shards(settings.shard_count, settings.shard_ids)
        self._ownership = Ownership(self.database, self._shards)
        limits = Limits(settings.hokm_tables_per_server, settings.hokm_tables_per_user)
        self.host = Host(self.database, time, chance or SystemRandom(), settings.hokm_pace, limits)
        self.courier = Courier(
            Api(self),
            self.database,
            time,
            self.host.strain,
            pace=settings.hokm_pace,
            share=self._shards.share,
            pictures_per_second=settings.hokm_pictures_per_second,
        )
        self.host.listener = self.courier.show
        self._cog = Hokm(self.host, self.courier, self._ownership, self._shards)
        self.stopping = asyncio.Event()
        self.lost_database = self._opened = self._resumed = False
        metrics.LIVE_TABLES.set_function(partial(len, self.host.live))
        metrics.BUDGET_QUEUE.set_function(partial(len, self.courier.budget))
        metrics.SEARCH_EFFORT.set_function(lambda: self.host.computers.effort)

    async def open_database(self) -> None:
        if not self._opened:
            self._opened = True
            self.database.create_file()
            await self._ownership.take(self._lose_database)
            await self.database.write(upgrade)

    async def setup_hook(self) -> None:
        """Runs after login and before the gateway connects, so no press can find its table missing."""
        await self.open_database()
        for code in LANGUAGES:
            voice(code)
        restored = await self.host.restore(self._shards.own)
        await self.courier.restore(live.snapshot for live in restored)
        await self.add_cog(self._cog)
        self.tree.error(self._cog.unknown_command)
        await self._cog.relay.listen()
        log.info("Loaded %d tables", len(restored))
        if self._leads:
            self.courier.tasks.spawn(self._sync_commands())
        if self.settings.hokm_emoji:
            await self.courier.deck.sync(upload=False)

    async def on_ready(self) -> None:
        """Clocks start only now, when players can press again."""
        if self._resumed:
            return
        self._resumed = True
        self.host.resume(then=self._warm_up)
        self.courier.redraw(lambda stage: stage.snapshot.table.ending is not None)
        if self.settings.hokm_emoji:
            self._complete_deck(EMOJI_RETRIES)
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Ready as %s. Invite link: %s", self.user, invite)

    async def drain(self) -> None:
        """Finishes what has begun, briefly, and lets go of the database. Every move is safe either way."""
        self.host.halt()
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                for tasks in (self._cog.visits, self.host.tasks, self.courier.tasks):
                    await tasks.idle()
        self._cog.visits.cancel()
        self.courier.close()
        self.host.computers.close()
        await self.database.flush()
        await self._ownership.release()
        await self.database.close()

    @property
    def _leads(self) -> bool:
        """One process does what concerns the whole application."""
        return self._shards.ids is None or 0 in self._shards.ids

    def _warm_up(self) -> None:
        if self.settings.hokm_search:
            threading.Thread(target=ai.warm_up, name="warm-up", daemon=True).start()

    def _lose_database(self) -> None:
        # Its shard locks went with the connection, so another process may own these tables by now.
        self.lost_database = True
        self.host.halt()
        self.stopping.set()

    async def _sync_commands(self) -> None:
        for wait in (2, 10, 60, None):
            try:
                await self.tree.sync()
                return
            except (discord.DiscordServerError, aiohttp.ClientError, OSError) as error:
                log.warning("Could not send Discord the list of commands (%s)", type(error).__name__)
                if wait:
                    await asyncio.sleep(wait)

    def _complete_deck(self, retries: tuple[int, ...]) -> None:
        async def complete() -> None:
            await self.courier.deck.sync(upload=self._leads)
            if retries and not self.courier.deck.whole:
                self.host.time.call_later(retries[0], partial(self._complete_deck, retries[1:]))

        if not self.courier.deck.whole:
            self.courier.tasks.spawn(complete())
