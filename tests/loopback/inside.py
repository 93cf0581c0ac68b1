"""The bot inside the test's own process, on the simulated Discord, with time that can be skipped."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from bot.client import HokmBot
from bot.network.gateway import set_addresses
from bot.runtime.time import Time
from bot.settings import Settings
from tests.loopback.players import PATIENCE
from tests.loopback.server import TOKEN, Discord


@dataclass(eq=False)
class _Alarm:
    at: float
    call: Callable[[], None]
    timer: asyncio.TimerHandle | None = None

    def cancel(self) -> None:
        self.call = None
        self.timer.cancel()

    def ring(self) -> None:
        if call := self.call:
            self.cancel()
            call()


class Inside:
    def __init__(self, discord: Discord, url: str):
        self.discord, self._url = discord, url
        self._skipped, self._alarms = 0.0, []
        self.bot: HokmBot | None = None

    async def start(self, chance: Random | None = None, **more) -> None:
        quiet = {"hokm_pace": 0, "hokm_search": False, "hokm_emoji": False, "hokm_pictures_per_second": 0}
        where = {"discord_api_url": self.discord.url, "discord_gateway_url": self.discord.gateway.url}
        settings = Settings(
            discord_token=TOKEN, database_url=self._url, discord_proxy="off", **where, **quiet | more
        )
        set_addresses(settings)  # or a bot with several shards would dial the real gateway
        self.bot = HokmBot(settings, Time(self._now, self._call_later), chance)
        self.bot._connection.guild_ready_timeout = 0.01
        self._serving = asyncio.create_task(self.bot.serve())
        await self.until(self.bot._started.is_set)

    async def stop(self) -> None:
        if bot := self.bot:
            self.bot = None
            await bot.drain()
            await bot.close()
            self._serving.cancel()
            with suppress(asyncio.CancelledError):
                await self._serving
            for alarm in self._alarms:
                alarm.cancel()

    async def restart(self) -> None:
        await self.stop()
        await self.start()

    async def skip(self, seconds: float) -> None:
        """Ages the tokens, and rings the bot's timers that are then due."""
        await self.idle()
        self._skipped += seconds
        for event in self.discord.api.interactions.values():
            event.created -= seconds
        self._alarms = [alarm for alarm in self._alarms if alarm.call]
        for alarm in sorted(self._alarms, key=lambda alarm: alarm.at):
            if alarm.at <= self._now():
                alarm.ring()
        await self.idle()

    async def idle(self) -> None:
        async with asyncio.timeout(PATIENCE):
            for tasks in (self.bot.router.requests, self.bot._services.tasks, self.bot.delivery.outbox.tasks):
                await tasks.idle()

    async def until(self, holds: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not holds():  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    def _now(self) -> float:
        return time.time() + self._skipped

    def _call_later(self, delay: float, call: Callable[[], None]) -> _Alarm:
        self._alarms.append(alarm := _Alarm(self._now() + delay, call))
        alarm.timer = asyncio.get_running_loop().call_later(delay, alarm.ring)
        return alarm
