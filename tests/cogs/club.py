"""The unmodified bot on simcord, with a server, a channel and people who read and press."""

import random
import re
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

import discord
import simcord
from simcord.actors import _component_interaction

from bot.client import HokmBot
from bot.engine.cards import Malformed, parse_move
from bot.hosting.computers import Computers
from bot.hosting.services import Services
from bot.hosting.welcomes import Welcomes
from bot.settings import Settings
from tests.hosting.quick_computers import QuickComputers

INVISIBLE = re.compile("[\u200a\u200b\u200f\u2060\u2066-\u2069\ufe0e]")


def walk(parts):
    for part in parts:
        yield part
        yield from walk(part.get("components", []))


def is_move(action):
    try:
        return bool(parse_move(action))
    except Malformed:
        return False


class Seen:
    """A message as it stands now in the simulated Discord."""

    def __init__(self, stored):
        self.stored, self.id = stored, stored.id

    @property
    def parts(self):
        return list(walk(self.stored.components))

    @property
    def raw(self):
        return self.stored.content or "\n".join(part["content"] for part in self.parts if part["type"] == 10)

    @property
    def text(self):
        return INVISIBLE.sub("", self.raw).replace("\u00a0", " ")

    @property
    def buttons(self):
        return [part for part in self.parts if part["type"] == 2 and "custom_id" in part]

    @property
    def labels(self):
        return [INVISIBLE.sub("", button.get("label") or "") for button in self.buttons]

    @property
    def actions(self):
        """The enabled table buttons: each one's id, by action."""
        ids = [button["custom_id"] for button in self.buttons if not button.get("disabled")]
        return {one.split(":", 3)[3]: one for one in ids if one.startswith("hokm:")}

    @property
    def moves(self):
        return [action for action in self.actions if is_move(action)]

    def menu(self, name):
        return next(part for part in self.parts if part["type"] == 3 and name in part["custom_id"].split(":"))


class Player:
    def __init__(self, club, name, **member):
        self.club, self.user = club, club.env.create_user(f"user{len(club.people)}", global_name=name)
        self.member, self.id, self.name = club.guild.add_member(self.user, **member), self.user.id, name

    @property
    def private(self):
        """Their ephemeral messages and DMs, oldest first."""
        backend = self.club.env.backend
        dms = [channel.id for channel in backend.channels.values() if self.id in channel.recipient_ids]
        return [
            message
            for message in self.club.messages
            if message.stored.channel_id in dms
            or (message.stored.is_ephemeral and message.stored.visible_to(self.id))
        ]

    @property
    def view(self):
        marks = {"more", "claim", "review"}
        views = [one for one in self.private if marks & one.actions.keys() or "Refresh" in one.labels]
        return views[-1] if views else None

    @property
    def last(self):
        return self.private[-1]

    async def slash(self, command, channel=None, **options):
        return self._answered(
            await self.member.slash(channel or self.club.channel, f"hokm {command}", **options)
        )

    async def press(self, message, action):
        """Presses an enabled button, by its action or its label. One that a view lacks is sought behind More."""
        labelled = {
            label: one["custom_id"]
            for label, one in zip(message.labels, message.buttons, strict=True)
            if not one.get("disabled")
        }
        if action not in labelled | message.actions and "more" in message.actions:
            more = await self.press(message, "more")
            return await self.press(more, action) or more  # a panel takes the place of More
        return await self.send(message, (labelled | message.actions)[action])

    async def pick(self, message, name, *values):
        menu = message.menu(name)
        assert {*values} <= {option["value"] for option in menu["options"]}
        return await self.send(message, menu["custom_id"], component_type=3, values=list(values))

    async def send(self, message, custom_id, **data):
        """Presses any id at all, as a client that is behind would."""
        in_dm = self.club.env.backend.get_channel(message.stored.channel_id).guild_id is None
        data = {"custom_id": custom_id, "component_type": 2, **data}
        return self._answered(
            await _component_interaction(self.user if in_dm else self.member, message.stored, data)
        )

    def _answered(self, result):
        assert result.acknowledged, "Discord would say: This interaction failed"
        self.result = result
        made = [result.response] if result._interaction.response_kind == "message" else []
        sent = [Seen(one._message) for one in (*made, *result.followups) if one]
        return sent[0] if sent else None


class Club:
    def __init__(self, env, make_bot):
        self.env, self._make_bot, self.people = env, make_bot, []
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("cards")
        self.chance = random.Random(1)

    @property
    def bot(self):
        return self.env.bot

    @property
    def messages(self):
        stored = (message for channel in self.env.backend.messages.values() for message in channel.values())
        return [Seen(message) for message in sorted(stored, key=lambda message: message.id)]

    @property
    def public(self):
        backend = self.env.backend
        return [
            one
            for one in self.messages
            if not one.stored.is_ephemeral and backend.get_channel(one.stored.channel_id).guild_id
        ]

    @property
    def table(self):
        """The newest table's public message."""
        boxed = [one for one in self.public if any(part["type"] == 17 for part in one.parts)]
        return [one for one in boxed if "rematch" not in one.actions][-1]

    @property
    def alerts(self):
        return [one for one in self.messages if "<@" in one.raw]

    @property
    def results(self):
        return [one for one in self.public if "rematch" in one.actions]

    @property
    def live(self):
        """The newest live table, to check what the bot holds against what it shows."""
        return list(self.bot.host.live.values())[-1]

    @property
    def step(self):
        return self.live.snapshot.step

    @property
    def mover(self):
        return next((person for person in self.people if person.view and person.view.moves), None)

    def join(self, name, **member):
        self.people.append(Player(self, name, **member))
        return self.people[-1]

    def moderator(self, name="Mod", **permissions):
        allowed = discord.Permissions(**(permissions or {"manage_messages": True}))
        return self.join(name, roles=[self.guild.create_role(name, permissions=allowed)])

    async def lobby(self, people=4, **options):
        players = (
            [self.join(name) for name in ("Ali", "Sara", "Reza", "Mina")[:people]]
            if isinstance(people, int)
            else people
        )
        await players[0].slash("new", **options)
        for seat, player in enumerate(players[1:], 1):
            await player.press(self.table, f"sit:{seat}")
        return players

    async def start(self, people=4, **options):
        players = await self.lobby(people, **options)
        await players[0].press(self.table, "start")
        return players

    async def move(self, times=1):
        for _ in range(times):
            mover = self.mover
            view = mover.view
            assert await mover.press(view, self.chance.choice(view.moves)) is None, "a lit button was refused"

    async def finish(self):
        for _ in range(3000):
            if self.mover is None:
                return self.results[-1]
            await self.move()
        raise AssertionError("the match does not end")

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, down_for=0):
        await self.bot.drain()
        if down_for:
            await self.wait(down_for)
        await self.env.restart_bot(self._make_bot())


class _NoWelcomes(Welcomes):
    """simcord's servers have all just added the bot, and most tests are about one that has long had it."""

    def is_new(self, joined, now):
        return False


@asynccontextmanager
async def open_club(url, seed=1, *, welcome=False, **settings):
    quiet = {"hokm_pace": 0, "hokm_search": False, "hokm_emoji": False, "hokm_pictures_per_second": 0}

    quick = "hokm_search" not in settings  # a test that names it, on or off, gets the real `expert`

    def make_bot():
        # Weeks pass here in a moment, and each heartbeat would be a commit.
        with (
            patch("bot.client.Services", partial(Services, heartbeat=10**7)),
            patch("bot.client.Computers", QuickComputers if quick else Computers),
            patch("bot.client.Welcomes", Welcomes if welcome else _NoWelcomes),
        ):
            return HokmBot(Settings(database_url=url, **quiet | settings), chance=chance)

    chance = random.Random(seed)
    env = simcord.Env(make_bot(), shard_count=1)
    env._settle_internal = partial(env._settle_internal, idle=0.001)  # its default poll costs 50 ms a press
    await env.start()
    try:
        yield Club(env, make_bot)
    finally:
        await env.bot.drain()
        await env.shutdown()
    env.raise_errors()
