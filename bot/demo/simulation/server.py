"""The simulated Discord from outside: make people and places, then act as those people."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from functools import partial

from aiohttp import web

from bot.demo.simulation import commands, content, installs, modals, payloads
from bot.demo.simulation.api import Api
from bot.demo.simulation.front import Front
from bot.demo.simulation.gateway import Gateway
from bot.demo.simulation.world import (
    AUTOCOMPLETE,
    COMMAND,
    PRESS,
    SUBMISSION,
    Channel,
    Guild,
    Interaction,
    Json,
    Message,
    Role,
    User,
    snowflake,
)

DEADLINE = 3.0


class Discord:
    """The simulated Discord, with methods to make people and channels and to act as those people."""

    def __init__(self, gateway: Gateway, api: Api, front: Front) -> None:
        self.gateway, self.api, self.front = gateway, api, front
        self.guilds = gateway.guilds
        self.deadline = DEADLINE  # for the first answer to an interaction
        self.origin = self.url = ""
        self.app = web.Application(client_max_size=10 << 20)
        self.app.router.add_get("/gateway", gateway.serve)
        for route in api.routes():
            self.app.router.add_route(route.method, f"/api/v10{route.path}", partial(front.serve, route))
        self.app.router.add_route("*", "/api/{path:.*}", front.unknown)
        self._runner = web.AppRunner(self.app, access_log=None, shutdown_timeout=0.1)

    async def listen(self, port: int = 0) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port, backlog=4096).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.origin, self.url = f"http://{address}", f"http://{address}/api/v10"
        self.gateway.url = f"ws://{address}/gateway"

    async def aclose(self) -> None:
        self.gateway.close()
        await self._runner.cleanup()

    def user(self, name: str, *, installed: bool = False, shares_server: bool = True) -> User:
        user = User(name, installed=installed, shares_server=shares_server)
        self.api.users[user.id] = user
        self.api.channels[user.dm.id] = user.dm
        return user

    def guild(
        self,
        shard: int = 0,
        *,
        commands_only: bool = False,
        with_bot: bool = True,
        external_apps: bool = True,
    ) -> Guild:
        guild = Guild(snowflake(), has_bot=False, commands_only=commands_only, external_apps=external_apps)
        guild.id -= (self.gateway.shard_of(guild) - shard) % self.gateway.shards << 22
        self.guilds.append(guild)
        if with_bot and not commands_only:
            self._bring_bot(guild)
        return guild

    def channel(
        self, guild: Guild, *, thread: bool = False, private: bool = False, voice: bool = False
    ) -> Channel:
        """A private thread and a voice channel's chat shut the bot out until `admit_bot`."""
        parent = self.channel(guild) if thread else None
        channel = Channel(guild, parent, private=private, voice=voice, admits_bot=not (private or voice))
        guild.channels.append(channel)
        self.api.channels[channel.id] = channel
        if not private:
            self._tell_of(channel)
        return channel

    def group(self, *members: User) -> Channel:
        channel = self.pair(*members)
        channel.group = True
        return channel

    def pair(self, *members: User) -> Channel:
        """The DM of two people."""
        channel = Channel(None, members=list(members))
        self.api.channels[channel.id] = channel
        return channel

    def role(self, guild: Guild, name: str, *, mentionable: bool = True) -> Role:
        guild.roles.append(role := Role(name, mentionable))
        if guild.has_bot:
            self.gateway.dispatch(
                guild, "GUILD_ROLE_CREATE", {"guild_id": str(guild.id), "role": payloads.role(role)}
            )
        return role

    def admit_bot(self, channel: Channel) -> None:
        channel.admits_bot, channel.hidden = True, False
        self._tell_of(channel)

    def hide_from_bot(self, channel: Channel) -> None:
        channel.admits_bot, channel.hidden = False, True
        self.gateway.dispatch(channel.guild, "CHANNEL_UPDATE", payloads.channel(channel))

    def invite_bot(self, guild: Guild) -> None:
        """Adds the bot now. A server that is made with the bot has had it for years."""
        guild.joined_at = time.time()
        self._bring_bot(guild)

    def offers_commands(self, user: User, channel: Channel) -> bool:
        return bool(installs.of_command(self.api.commands, user, channel))

    def command(self, user: User, channel: Channel, name: str, /, **options: payloads.Option) -> Interaction:
        return self._invoke(user, channel, COMMAND, payloads.command(name, options, channel.guild))

    def autocomplete(self, user: User, channel: Channel, name: str, option: str, typed: str) -> Interaction:
        """Types into one option of a command, without sending it."""
        if not commands.autocompletes(self.api.commands, name, option):
            raise installs.NotOffered(f"/hokm {name} does not autocomplete {option}")
        return self._invoke(user, channel, AUTOCOMPLETE, payloads.typing(name, option, typed))

    def press(self, user: User, message: Message, custom_id: str) -> Interaction:
        """The button need not be on the message any more, since a person's screen may lag."""
        data = {"component_type": 2, "custom_id": custom_id}
        return self._touch(user, message, data)

    def pick(
        self, user: User, message: Message, custom_id: str, values: Sequence[payloads.Choice]
    ) -> Interaction:
        """Picks options, people or roles in a select menu."""
        kind = content.controls(message).get(custom_id, {}).get("type")
        return self._touch(user, message, payloads.choice(custom_id, kind, values, message.channel.guild))

    def submit(self, asked: Interaction, typed: Mapping[str, str]) -> Interaction:
        """Fills in the modal that answered `asked`. A field that is not in `typed` keeps its default."""
        assert asked.modal is not None
        data = modals.submission(asked.modal, typed)
        return self._interact(
            Interaction(asked.user, asked.channel, asked.source, SUBMISSION, data, asked.owners)
        )

    def _bring_bot(self, guild: Guild) -> None:
        guild.has_bot = True
        joined = {key: value for key, value in payloads.guild(guild).items() if key != "unavailable"}
        self.gateway.dispatch(guild, "GUILD_CREATE", joined)

    def _invoke(self, user: User, channel: Channel, kind: int, data: Json) -> Interaction:
        if not (owners := installs.of_command(self.api.commands, user, channel)):
            raise installs.NotOffered(f"{user.name} has no /hokm in {channel}")
        registered = (one["id"] for one in self.api.commands if one["type"] == data["type"])
        data |= {"id": next(registered, "1")}  # a test may type before the bot has uploaded its commands
        return self._interact(Interaction(user, channel, None, kind, data, owners))

    def _touch(self, user: User, message: Message, data: Json) -> Interaction:
        owners = installs.of_press(user, message)
        return self._interact(Interaction(user, message.channel, message, PRESS, data, owners))

    def _tell_of(self, channel: Channel) -> None:
        if channel.guild and channel.guild.has_bot:
            event = "THREAD_CREATE" if channel.parent else "CHANNEL_CREATE"
            self.gateway.dispatch(channel.guild, event, payloads.channel(channel))

    def _interact(self, event: Interaction) -> Interaction:
        assert not event.source or event.source.viewer in (None, event.user), (
            "nobody can press what they cannot see"
        )
        self.api.interactions[event.token] = event
        asyncio.get_running_loop().call_later(self.deadline, event.closed.set)
        channel = event.channel
        if event.kind != AUTOCOMPLETE:
            channel.archived = channel.locked  # whoever acts in a thread reopens it
        if event.owners:
            self.gateway.dispatch(
                channel.guild, "INTERACTION_CREATE", payloads.interaction(event), channel.heard_by
            )
        return event
