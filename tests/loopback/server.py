"""The simulated Discord as a test meets it, with latency, limits and faults."""

import time

from bot.demo.simulation import payloads, server
from bot.demo.simulation.world import Channel, Guild, Message
from tests.loopback.api import Api
from tests.loopback.front import Front
from tests.loopback.gateway import Gateway
from tests.loopback.limits import Limits
from tests.loopback.network import Network

TOKEN = "loopback.only.token"


class Discord(server.Discord):
    def __init__(self, *, shards: int = 1, latency: float = 0.0, seed: int = 0):
        self.network = Network(seed, latency)
        self.limits = Limits()
        gateway = Gateway(TOKEN, shards, self.network)
        super().__init__(gateway, Api(gateway), Front(TOKEN, self.limits, self.network))

    async def __aenter__(self) -> "Discord":
        await self.listen()
        return self

    async def __aexit__(self, *_) -> None:
        await self.aclose()

    def remove_bot(self, guild: Guild) -> None:
        guild.has_bot = False
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def delete_channel(self, channel: Channel) -> None:
        """Its threads go with it."""
        for gone in (*channel.threads, channel):
            del self.api.channels[gone.id]
        channel.guild.channels[:] = [one for one in channel.guild.channels if one.id in self.api.channels]
        self.gateway.dispatch(channel.guild, "CHANNEL_DELETE", payloads.channel(channel))

    def expire_tokens(self, *messages: Message) -> None:
        """No token so far can edit these messages any more, as if nobody had pressed them for 15 minutes."""
        for message in messages:
            message.tokens_from = time.monotonic()
