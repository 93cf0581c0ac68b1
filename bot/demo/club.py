"""The demo's people and places: a guest and three friends, a server, a group DM, and their DMs with the bot."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.art.emoji import draw_emoji
from bot.delivery.requests.emoji import NAMES
from bot.demo.simulation.api import Api
from bot.demo.simulation.front import Front
from bot.demo.simulation.gateway import Gateway
from bot.demo.simulation.server import Discord
from bot.demo.simulation.world import Channel, Interaction, Message, Role, User

PEOPLE = {"guest": "Guest", "mina": "Mina", "omid": "Omid", "darya": "دریا"}  # by address
ROLES = {"Players": True, "Elders": False}  # whether each can be mentioned
DEADLINE = 15  # Discord allows 3 s, but here the bot shares a machine with a browser and all else


@dataclass
class DemoPlayer:
    """One of the demo's people, as whom a page can be open."""

    address: str
    user: User
    language: str | None = None  # the last that they chose in the bot
    pages: int = 0  # how many browser pages are open as this person
    dismissed: set[int] = field(default_factory=set)
    acts: dict[str, Interaction] = field(default_factory=dict)  # by the id that their page gave each


class Club:
    """The demo's people and channels on the simulated Discord, and what each person may see."""

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe()
        gateway = Gateway(self.token)
        self.discord = discord = Discord(gateway, Api(gateway), Front(self.token))
        discord.deadline = DEADLINE
        self.server = server = discord.guild()
        self.channel = discord.channel(server)
        self.roles = [discord.role(server, name, mentionable=can) for name, can in ROLES.items()]
        self.people = {
            address: DemoPlayer(address, discord.user(name, installed=True))
            for address, name in PEOPLE.items()
        }
        self.group = discord.group(*(person.user for person in self.people.values()))
        self.guest = self.people["guest"]
        self.guest.user.moderator = True
        self.listeners: set[asyncio.Event] = set()
        for person in self.people.values():
            person.user.organiser = True
        for channel in discord.api.channels.values():
            self._watch(channel)
        # As after the bot's first start, when it uploads them; until then cards would be text.
        for card, name in NAMES.items():
            discord.api.add_emoji(name, draw_emoji(card))

    async def set_up(self) -> None:
        """Waits for the bot, adds it, and has the guest send the welcome's form as it stands."""
        discord, guest = self.discord, self.guest
        await discord.gateway.online()
        await _until(lambda: discord.api.commands)
        discord.invite_bot(self.server)
        await _until(lambda: self.channel.messages)
        (welcome,) = self.channel.messages.values()
        await (asked := discord.press(guest.user, welcome, next(iter(welcome.buttons)))).outcome()
        sent = discord.submit(asked, {})
        await _until(lambda: sent.replies)
        guest.dismissed.add(sent.replies[0].id)
        await _until(lambda: any("home:play" in one.buttons for one in self.channel.messages.values()))

    def changed(self) -> None:
        for listener in self.listeners:
            listener.set()

    def places_of(self, person: DemoPlayer) -> dict[str, Channel]:
        places = (self.channel, *self.channel.threads, self.group, person.user.dm)
        return {str(channel.id): channel for channel in places}

    def users_in(self, channel: Channel) -> dict[str, User]:
        return {str(one.user.id): one.user for one in self.people.values() if channel.admits(one.user)}

    def roles_in(self, channel: Channel) -> dict[str, Role]:
        return {str(role.id): role for role in self.roles if channel.guild}

    def seen_by(self, person: DemoPlayer) -> dict[str, Message]:
        """The messages that a person may see, by id. No other reaches their page, or can be pressed from it."""
        return {
            str(message.id): message
            for channel in self.places_of(person).values()
            for message in channel.messages.values()
            if message.viewer in (None, person.user) and message.id not in person.dismissed
        }

    def _watch(self, channel: Channel) -> None:
        channel.watchers.append(lambda _: self.changed())
        channel.thread_watchers.append(self._watch)
        self.changed()


async def _until(holds: Callable[[], object]) -> None:
    while not holds():  # noqa: ASYNC110
        await asyncio.sleep(0.05)
