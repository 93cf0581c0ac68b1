"""Wires the layers together into one Discord client."""

import asyncio
import logging
import threading
from contextlib import suppress
from functools import partial
from math import ceil
from random import Random, SystemRandom

import discord
from discord.ext import commands

from bot import ai, features
from bot.cogs.door.greeter import Greeter
from bot.cogs.habits.keeper import Habits
from bot.cogs.home import pages as home_pages
from bot.cogs.lobby.merging import Merger
from bot.cogs.settings.forgetting import EveryProcess
from bot.delivery.delivery import Delivery
from bot.delivery.home.homes import Homes
from bot.delivery.requests.api import Api
from bot.delivery.threads import Threads
from bot.hosting.archive import Archive
from bot.hosting.chores import Chores
from bot.hosting.computers import Computers
from bot.hosting.events.duplicate_host import DuplicateHost
from bot.hosting.events.event_host import EventHost
from bot.hosting.forgetting import Forgetting
from bot.hosting.moderation import Moderation
from bot.hosting.outages.database_watch import DatabaseWatch
from bot.hosting.outages.outage import Outage
from bot.hosting.outages.recovery import DatabaseRecovery
from bot.hosting.services import Services
from bot.hosting.status import Status
from bot.hosting.tables.directory import Directory
from bot.hosting.tables.host import Host
from bot.hosting.tables.limits import Limits
from bot.hosting.tables.lobbies import Lobbies
from bot.hosting.welcomes import Welcomes
from bot.network.gateway import Connected
from bot.network.uploads import complete_emoji, find_commands, upload_commands
from bot.network.watch import Watch
from bot.routing.context import App
from bot.routing.hints import Hints
from bot.routing.interactions import Router
from bot.routing.members import Members
from bot.routing.noise import Noise
from bot.routing.registration import invite_link, user_install_link
from bot.runtime import metrics
from bot.runtime.backoff import patiently
from bot.runtime.strain import Strain
from bot.runtime.tasks import Tasks
from bot.runtime.time import Time
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.errors import Unreachable
from bot.storage.matches.directory import forget_decoded
from bot.storage.ownership import Ownership, Shards

log = logging.getLogger(__name__)

DRAIN_SECONDS = 2.5  # the longest wait for unfinished work at a stop
HANDS_A_SECOND = 300  # about how fast the movers get their hands after a restart


def _limits(settings: Settings) -> Limits:
    """Unless the settings say otherwise, one person may open at most half of a realm's tables."""
    per_realm, per_user = settings.hokm_tables_per_server, settings.hokm_tables_per_user
    chosen = "hokm_tables_per_user" in settings.model_fields_set
    return Limits(per_realm, per_user if chosen else min(per_user, ceil(per_realm / 2)))


class HokmBot(Connected):
    """Builds the layers, and takes them through `load`, `setup_hook`, `on_ready` and at last `drain`."""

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
        self._time, chance, strain = time or Time(self.time.now), chance or SystemRandom(), Strain()
        self.stopping, self._started = asyncio.Event(), asyncio.Event()
        self.ousted: str | None = None  # why this process may no longer serve its tables
        self._owning = self._migrated = False

        self.database = Database(settings.database_url)
        self._welcomes = Welcomes(self.database)
        self._shards = Shards(settings.shard_count, settings.shard_ids)
        self._ownership = Ownership(self.database, self._shards)
        self.delivery = Delivery(
            Api(self),
            self.database,
            self._time,
            pace=settings.hokm_pace,
            share=self._shards.share,
            event_displays=features.EVENT_DISPLAYS,
            pictures_per_second=settings.hokm_pictures_per_second,
        )
        self._outbox = self.delivery.outbox
        self._wire_hosting(Computers(chance, strain))
        self.host.subscribe(lambda _: strain.measure())
        self.router = Router(
            self._wire_app(chance), self._time, self._ownership, self._shards, settings.hokm_pace
        )
        self.router.app.forgetting.processes = EveryProcess(self.router.relay)
        Habits(self.router.app, Chores(self._services))
        self._wire_outages()

        metrics.LIVE_TABLES.set_function(partial(len, self.host.live))
        metrics.BUDGET_QUEUE.set_function(partial(len, self._outbox.budget))
        metrics.WRITE_QUEUE.set_function(partial(len, self._outbox.write_queue))
        metrics.SEARCH_EFFORT.set_function(lambda: self._services.computers.effort)

    def _wire_hosting(self, computers: Computers) -> None:
        """Hosting knows Discord only through these callbacks."""
        self._services = Services(
            self.database,
            self._time,
            computers,
            self.settings.hokm_pace,
            check_connection=lambda: self.watch.confirm(),
            auto_plays=lambda user: self.delivery.preferences.player(user).value.auto_play,
            hand_is_queued=lambda table: self.delivery.hand_is_queued(table),
            overloaded=lambda: self._outbox.write_queue.overloaded,
            shards=self._shards,
        )
        self.outages = self._services.outages
        self.host = Host(self._services, _limits(self.settings), self.delivery)
        self.delivery.on_first_hand = self.host.hand_goes_out

    def _wire_app(self, chance: Random) -> App:
        """Who hears of each commit, in this order, and what the handlers may use."""
        host, delivery, computers = self.host, self.delivery, self._services.computers
        hints = Hints(computers, delivery)
        for listener in (delivery.show, hints.offer):
            host.subscribe(listener)
        self.events = EventHost(self._services, host)
        self.events.subscribe(delivery.show_event)
        self.events.on_settled = delivery.events.unload
        archive, directory = Archive(self.database), Directory(host, self.database)
        delivery.on_forget.append(lambda _: forget_decoded())
        self.homes = Homes(delivery, host, directory, self._shards, home_pages.DISPLAY)
        threads = Threads(host, delivery, self.homes.is_home)
        host.subscribe(threads.offer)
        self.events.after_forgetting.append(threads.forget)
        host.subscribe(Merger(host, delivery).offer)
        host.subscribe(self.homes.show_table)
        self.events.subscribe(self.homes.show_event)
        self.outages.on_resume.append(self.homes.resume)
        return App(
            host,
            Lobbies(host, self.database, chance),
            archive,
            computers,
            delivery,
            Members(host, archive, self._outbox),
            hints,
            directory,
            Forgetting(self._services, host),
            self.events,
            DuplicateHost(self._services, self.events),
            Noise(),
            Status(self.database, backs_up=self.settings.hokm_backups > 0),
            self.homes,
            Moderation(self._services, host, self.events),
        )

    def _wire_outages(self) -> None:
        """What stops the clocks, and what starts them again."""
        self.outages.begin(Outage.START, self._time.now())
        self.watch = Watch(
            self,
            self._time.now,
            self._outbox.api.probe,
            lost=partial(self.outages.begin, Outage.DISCORD),
            found=self._discord_is_back,
        )
        self._database_watch = DatabaseWatch(self._services)
        self._recovery = DatabaseRecovery(
            self._services,
            self.host,
            self.events,
            self._outbox.tasks,
            tables_loaded=self.delivery.restore,
            events_loaded=self.delivery.events.restore,
        )

    async def load(self) -> None:
        """Takes the database and brings it up to date. It may be tried again."""
        if not self._owning:
            self.database.create_file()
            await self._ownership.take()
            self._owning = True
            self._ownership.watch(
                self._recovery.database_is_lost,
                partial(self._recovery.database_is_back, self._finish_ended),
                self._give_up,
            )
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
        if not self._recovery.loaded:
            self.time.settle()  # before any table is given a deadline
            await patiently(self._load_tables, (Unreachable,), "Cannot load the tables: {}.".format)
        if self.get_cog(self.router.qualified_name) is None:
            await self.add_cog(self.router)
            await self.add_cog(Greeter(self, self._welcomes, self.delivery))
            self.tree.add_command(features.hokm_group())
            self.tree.error(self.router.unknown_command)
        await find_commands(self._outbox)
        if self.settings.hokm_emoji:
            await self._outbox.card_emoji.sync(upload=False)
        if self._leads:
            self._outbox.tasks.spawn(upload_commands(self.tree, self._outbox))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await self._ownership.turn_to_identify((shard_id or 0) % self.identify_buckets)

    async def on_ready(self) -> None:
        """Clocks start only now, when players can press again."""
        if self._started.is_set():
            return
        self._started.set()
        self.outages.end(Outage.START)
        self._warm_up()
        self._finish_ended()
        if self.settings.hokm_emoji:
            complete_emoji(self._outbox, upload=self._leads)
        log.info("Ready as %s. Invite link: %s", self.user, invite_link(self.application_id or 0))
        log.info("User install link, for group DMs: %s", user_install_link(self.application_id or 0))

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self.homes.redraw(channel.guild.id)

    async def drain(self) -> None:
        """Finishes what has begun, briefly, and lets go of the database. Every move is safe either way."""
        self.outages.halt()
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                await self._services.uptime.sign_off()
                for tasks in (self.router.requests, self._services.tasks, self._outbox.tasks):
                    await tasks.idle()
        self.router.requests.cancel()
        self.homes.close()
        self.delivery.close()
        self._services.computers.close()
        await self.database.flush()
        await self._ownership.release()
        await self.database.close()

    @property
    def _leads(self) -> bool:
        """Whether this is the one process that uploads the commands and the emoji."""
        return self._shards.ids is None or 0 in self._shards.ids

    def _warm_up(self) -> None:
        """Loading the search holds the GIL, so it waits until the movers have their hands."""
        load = ai.warm_up if self.settings.hokm_search else ai.ready
        warming = threading.Thread(target=load, name="warm-up", daemon=True)
        self._time.call_later(len(self.host.live) / HANDS_A_SECOND, warming.start)

    async def _load_tables(self) -> None:
        """Runs before the gateway is opened, so that no press can find its table missing."""
        await self._welcomes.begin(self._time.now())
        await self._recovery.load()
        await self.homes.restore()
        await self.router.relay.listen()
        self._recovery.loaded = True
        log.info("Loaded %d tables", len(self.host.live))

    def _finish_ended(self) -> None:
        """Resuming shows only live tables, and one that has ended may still owe its final messages."""
        if self._started.is_set():
            self.delivery.redraw(lambda messages: messages.snapshot.table.ending is not None)

    def _discord_is_back(self) -> None:
        self.delivery.start_over()
        self.homes.start_over()
        self.outages.end(Outage.DISCORD)

    def _give_up(self, why: str) -> None:
        self.ousted = why
        self.outages.halt()
        self.stopping.set()
