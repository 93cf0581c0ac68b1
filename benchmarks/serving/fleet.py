"""The bot as several processes, one for each shard, which are started and measured as one."""

import asyncio
from pathlib import Path

from tests.loopback.process import Bot
from tests.loopback.server import Discord


class Fleet(Bot):
    """It is shard 0's process, and takes the others along."""

    def __init__(self, discord: Discord, folder: Path, **settings: str) -> None:
        settings |= {"SHARD_COUNT": str(discord.gateway.shards)}
        super().__init__(discord, folder, SHARD_IDS="0", **settings)
        self.others = [
            Bot(discord, folder / str(shard), SHARD_IDS=str(shard), **settings)
            for shard in range(1, discord.gateway.shards)
        ]

    @property
    def log(self) -> str:
        return super().log + "".join(one.log for one in self.others)

    async def start(self) -> None:
        await asyncio.gather(super().start(), *(one.start() for one in self.others))

    async def kill(self) -> None:
        await asyncio.gather(super().kill(), *(one.kill() for one in self.others))
