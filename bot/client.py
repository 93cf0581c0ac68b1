"""Wires the layers together into one Discord client."""

import asyncio
import logging
import threading
from contextlib import suppress
from functools import partial
from math import ceil
from random import Random, SystemRandom

import aiohttp
import discord
from discord.ext import commands

from bot import ai, features
from bot.cogs.tournaments.threads import Threads
from bot.delivery.delivery import Delivery
from bot.delivery.requests.api import Api
from bot.delivery.tables.calls import Calls
from bot.hosting.archive import Archive
from bot.hosting.computers import Computers
from bot.hosting.events.duplicate_host import DuplicateHost
from bot.hosting.events.event_host import EventHost
from bot.hosting.forgetting import Forgetting
from bot.hosting.outages.database_watch import DatabaseWatch
from bot.hosting.services import Services
from bot.hosting.tables.directory import Directory
from bot.hosting.tables.host import Host, Limits, Outage
from bot.hosting.tables.live_table import LiveTable
from bot.hosting.tables.lobbies import Lobbies
from bot.network.gateway import Connected
from bot.network.trouble import diagnose
from bot.network.watch import Watch
from bot.routing.context import App
from bot.routing.hints import Hints
from bot.routing.interactions import Router
from bot.routing.members import Members
from bot.routing.noise import Noise
from bot.routing.registration import invite_link, register, user_install_link
from bot.runtime import metrics
from bot.runtime.patience import patiently
from bot.runtime.strain import Strain
from bot.runtime.tasks import Tasks
from bot.runtime.time import Time
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.errors import StorageError, Unreachable
from bot.storage.ownership import Ownership, Shards

log = logging.getLogger(__name__)

DRAIN_SECONDS = 2.5
HANDS_A_SECOND = 300
EMOJI_RETRIES = (60, 600, 3600)


def _limits(settings: Settings) -> Limits:
    """Unless the host has chosen how many tables one person may open, it is at most half of a realm's."""
    per_realm, per_user = settings.hokm_tables_per_server, settings.hokm_tables_per_user
    chosen = "hokm_tables_per_user" in settings.model_fields_set
    return Limits(per_realm, per_user if chosen else min(per_user, ceil(per_realm / 2)))


class HokmBot(Connected):
    def __init__(self, settings: Settings, time: Time | None = None, chance: Random | None = None) -> None:
        super().__init__(
            settings,
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.5,
            shard_count=settings.shard_count,
            shard_ids=sorted(set(settings.shard_ids)) if settings.shard_ids else None,
        )
        time = time or Time(self.time.now)
        self.database = Database(settings.database_url)
        self._shards = Shards(settings.shard_count, settings.shard_ids)
        self._ownership = Ownership(self.database, self._shards)
        strain, chance = Strain(), chance or SystemRandom()
        computers = Computers(chance, strain, search=settings.hokm_search)
        self._services = Services(
            self.database,
            time,
            computers,
            settings.hokm_pace,
            check_line=lambda: self.watch.look(),
            auto_plays=lambda user: self.delivery.preferences.player(user).value.auto_play,
            hand_is_queued=lambda table: self.delivery.hand_is_queued(table),
            overloaded=lambda: self._outbox.write_queue.overloaded,
            shards=self._shards,
        )
        self.delivery = Delivery(
            Api(self),
            self.database,
            time,
            pace=settings.hokm_pace,
            share=self._shards.share,
            event_displays=features.EVENT_DISPLAYS,
            pictures_per_second=settings.hokm_pictures_per_second,
        )
        self.host = Host(
            self._services,
            _limits(settings),
            self.delivery,
        )
        self.host.stop_clocks(Outage.START, time.now())
        self._time, self._outbox = time, self.delivery.outbox
        self.watch = Watch(
            self,
            time.now,
            self._outbox.api.probe,
            lost=partial(self.host.stop_clocks, Outage.DISCORD),
            found=self._discord_is_back,
        )
        self._database_watch = DatabaseWatch(self._services, self.host)
        self.delivery.on_first_hand = self.host.hand_goes_out
        self.host.subscribe(lambda _: strain.measure())
        calls = Calls(self._outbox, self.database)
        self.host.subscribe(calls.offer)
        self.host.subscribe(self.delivery.show)
        hints = Hints(computers, self.delivery)
        self.host.subscribe(hints.offer)
        self.events = EventHost(self._services, self.host)
        self.events.subscribe(self.delivery.show_event)
        self.events.on_settled = self.delivery.events.let_go
        self.host.subscribe(Threads(self.host, self.delivery).offer)
        lobbies = Lobbies(self.host, self.database, chance)
        archive = Archive(self.database)
        members = Members(self.host, archive, self._outbox)
        app = App(
            self.host,
            lobbies,
            archive,
            computers,
            self.delivery,
            members,
            hints,
            Directory(self.host, self.database),
            Forgetting(self.host, self.database),
            self.events,
            DuplicateHost(self._services, self.events),
            Noise(),
            calls,
        )
        self.router = Router(app, time, self._ownership, self._shards)
        self.stopping = asyncio.Event()
        self.ousted: str | None = None  # why this process may no longer serve its tables
        self._owning = self._migrated = self._loaded = False
        self._started = asyncio.Event()
        self._unshown: list[LiveTable] = []  # kept across tries
        self._reading_back: asyncio.Task[None] | None = None
        metrics.LIVE_TABLES.set_function(partial(len, self.host.live))
        metrics.BUDGET_QUEUE.set_function(partial(len, self._outbox.budget))
        metrics.WRITE_QUEUE.set_function(partial(len, self._outbox.write_queue))
        metrics.SEARCH_EFFORT.set_function(lambda: self._services.computers.effort)

    async def load(self) -> None:
        """Takes the database and brings it up to date. It may be tried again."""
        if not self._owning:
            self.database.create_file()
            await self._ownership.take()
            self._owning = True
            self._ownership.watch(self._database_is_lost, self._database_is_back, self._give_up)
        if not self._migrated:
            await self.database.migrate(self.settings.hokm_backups)
            self._migrated = True

    async def serve(self) -> None:
        async def watch() -> None:
            await self._started.wait()
            await self.watch.run(needed=lambda: bool(self.host.live or self.events.live))

        watching = Tasks()
        watching.spawn(watch())
        watching.spawn(self._database_watch.run())
        try:
            await super().serve()
        finally:
            watching.cancel()

    async def setup_hook(self) -> None:
        """Runs after each try at logging in."""
        await self.load()
        if not self._loaded:
            self.time.settle()  # before any table is given a deadline
            await patiently(self._load_tables, (Unreachable,), "Cannot load the tables: {}.".format)
        if self.get_cog(self.router.qualified_name) is None:
            await self.add_cog(self.router)
            self.tree.add_command(features.hokm_group())
            self.tree.error(self.router.unknown_command)
        if self.settings.hokm_emoji:
            await self._outbox.card_emoji.sync(upload=False)
        if self._leads:
            self._outbox.tasks.spawn(self._sync_commands())

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._ownership.turn_to_identify((shard_id or 0) % self.identify_buckets)

    async def on_ready(self) -> None:
        """Clocks start only now, when players can press again."""
        if self._started.is_set():
            return
        self._started.set()
        self.host.resume(then=self._warm_up)
        self._finish_ended()
        if self.settings.hokm_emoji:
            self._complete_emoji(EMOJI_RETRIES)
        log.info("Ready as %s. Invite link: %s", self.user, invite_link(self.application_id or 0))
        log.info("User install link, for group DMs: %s", user_install_link(self.application_id or 0))

    async def drain(self) -> None:
        """Finishes what has begun, briefly, and lets go of the database. Every move is safe either way."""
        self.host.halt()
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                await self._services.uptime.sign_off()
                for tasks in (self.router.requests, self._services.tasks, self._outbox.tasks):
                    await tasks.idle()
        self.router.requests.cancel()
        self.delivery.close()
        self._services.computers.close()
        await self.database.flush()
        await self._ownership.release()
        await self.database.close()

    @property
    def _leads(self) -> bool:
        """One process does what concerns the whole application."""
        return self._shards.ids is None or 0 in self._shards.ids

    def _warm_up(self) -> None:
        """Loading the search holds the GIL, so it waits until the movers have their hands."""
        if self.settings.hokm_search:
            warming = threading.Thread(target=ai.warm_up, name="warm-up", daemon=True)
            self._time.call_later(len(self.host.live) // HANDS_A_SECOND, warming.start)

    async def _load_tables(self) -> None:
        """Before the gateway is opened, so that no press can find its table missing."""
        await self._restore()
        await self.router.relay.listen()
        self._loaded = True
        log.info("Loaded %d tables", len(self.host.live))

    async def _restore(self) -> None:
        self._unshown += await self.host.restore()
        await self.delivery.restore(live.snapshot for live in self._unshown)
        self._unshown = []
        await self.events.restore()
        await self.delivery.events.restore(live.event for live in self.events.live.values())

    def _finish_ended(self) -> None:
        """Resuming shows only live tables, and one that has ended may still owe its last words."""
        self.delivery.redraw(lambda messages: messages.snapshot.table.ending is not None)

    def _discord_is_back(self) -> None:
        self.delivery.start_over()
        self.host.resume(Outage.DISCORD)

    def _database_is_lost(self) -> None:
        if self._reading_back:
            self._reading_back.cancel()
        self.host.stop_clocks(Outage.DATABASE, self._time.now())

    def _database_is_back(self) -> None:
        async def read_back() -> None:
            await self.host.read_back()
            await self._restore()  # those of a process that stood in meanwhile

        async def recover() -> None:
            if self._loaded:
                await patiently(read_back, (StorageError,), "Cannot read the tables back: {}.".format)
            self.host.resume(Outage.DATABASE)
            if self._started.is_set():
                self._finish_ended()

        self.host.doubt()
        self._reading_back = asyncio.create_task(recover())
        self._outbox.tasks.follow(self._reading_back)

    def _give_up(self, why: str) -> None:
        self.ousted = why
        self.host.halt()
        self.stopping.set()

    async def _sync_commands(self) -> None:
        passing = (discord.DiscordServerError, aiohttp.ClientError, OSError)
        await patiently(
            partial(register, self.tree),
            passing,
            lambda error: f"The commands are not sent yet. {diagnose(error)}",
        )

    def _complete_emoji(self, retries: tuple[int, ...]) -> None:
        async def complete() -> None:
            await self._outbox.card_emoji.sync(upload=self._leads)
            if retries and not self._outbox.card_emoji.whole:
                self._time.call_later(retries[0], partial(self._complete_emoji, retries[1:]))

        if not self._outbox.card_emoji.whole:
            self._outbox.tasks.spawn(complete())
