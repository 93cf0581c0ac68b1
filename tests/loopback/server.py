"""The simulated Discord as a test meets it: make people and places, then act as those people."""

import asyncio
import time
from functools import partial

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.api import Api
from tests.loopback.front import Front
from tests.loopback.gateway import Gateway
from tests.loopback.limits import Limits
from tests.loopback.network import Network
from tests.loopback.world import Channel, Guild, Interaction, Message, User, snowflake

TOKEN = "loopback.only.token"
DEADLINE = 3.0


class Discord:
    def __init__(self, *, shards: int = 1, latency: float = 0.0, seed: int = 0):
        self.guilds: list[Guild] = []
        self.network = Network(seed, latency)
        self.limits = Limits()
        self.gateway = Gateway(TOKEN, shards, self.guilds, self.network)
        self.api = Api(self.gateway)
        self.front = Front(TOKEN, self.limits, self.network)
        self.deadline = DEADLINE

    async def __aenter__(self) -> "Discord":
        app = web.Application(client_max_size=10 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        for route in self.api.routes():
            app.router.add_route(route.method, f"/api/v10{route.path}", partial(self.front.serve, route))
        app.router.add_route("*", "/{path:.*}", self.front.unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{port}/api/v10"
        self.gateway.url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_) -> None:
        self.gateway.close()
        await self._runner.cleanup()

    def user(self, name: str) -> User:
        user = User(name)
        self.api.users[user.id] = user
        self.api.channels[user.dm.id] = user.dm
        return user

    def guild(self, shard: int = 0) -> Guild:
        guild = Guild(snowflake())
        guild.id -= (self.gateway.shard_of(guild) - shard) % self.gateway.shards << 22
        self.guilds.append(guild)
        self.invite_bot(guild)
        return guild

    def channel(self, guild: Guild, *, thread: bool = False) -> Channel:
        channel = Channel(guild, parent=self.channel(guild) if thread else None)
        guild.channels.append(channel)
        self.api.channels[channel.id] = channel
        event = "THREAD_CREATE" if thread else "CHANNEL_CREATE"
        self.gateway.dispatch(guild, event, payloads.channel(channel))
        return channel

    def invite_bot(self, guild: Guild) -> None:
        guild.has_bot = True
        joined = {key: value for key, value in payloads.guild(guild).items() if key != "unavailable"}
        self.gateway.dispatch(guild, "GUILD_CREATE", joined)

    def remove_bot(self, guild: Guild) -> None:
        guild.has_bot = False
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def expire_tokens(self, *messages: Message) -> None:
        """No token so far can edit these messages any more, as if nobody had pressed them for 15 minutes."""
        for message in messages:
            message.tokens_from = time.monotonic()

    def command(self, user: User, channel: Channel, name: str, **options) -> Interaction:
        return self._interact(Interaction(user, channel, None), payloads.command(name, options))

    def press(self, user: User, message: Message, custom_id: str) -> Interaction:
        """The button need not be on the message any more, since a person's screen may lag."""
        assert message.viewer in (None, user), "nobody can press what they cannot see"
        data = {"component_type": 2, "custom_id": custom_id}
        return self._interact(Interaction(user, message.channel, message), data)

    def _interact(self, event: Interaction, data: dict) -> Interaction:
        self.api.interactions[event.token] = event
        asyncio.get_running_loop().call_later(self.deadline, event.closed.set)
        channel = event.channel
        channel.archived = channel.locked  # whoever acts in a thread reopens it
        if channel.guild is None or channel.guild.has_bot:
            self.gateway.dispatch(channel.guild, "INTERACTION_CREATE", payloads.interaction(event, data))
        return event
