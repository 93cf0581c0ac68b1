"""A club whose channel is its home."""

from dataclasses import replace

import discord
from simcord.backend.models import Overwrite

from tests.cogs.club import Club


class House:
    def __init__(self, club: Club):
        self.club, self.admin = club, club.moderator("Admin", manage_guild=True, manage_messages=True)
        self.backend = club.env.backend

    @classmethod
    async def open(cls, club):
        await (house := cls(club)).admin.slash("home")
        return house

    @property
    def panels(self):
        return [one for one in self.club.public if any(b["custom_id"] == "home:ping" for b in one.buttons)]

    @property
    def panel(self):
        (only,) = self.panels
        return only

    @property
    def calls(self):
        return [one for one in self.club.public if "lacks one player" in one.text]

    @property
    def panel_edits(self):
        """By the bot's own route or by a token."""
        edits = (one for one in self.club.env.http_requests if one.method == "PATCH")
        return sum("home:ping" in str(one.json) for one in edits)

    def posted_in(self, channel):
        return [one for one in self.club.public if one.stored.channel_id == channel.id]

    async def press(self, player, name):
        return await player.send(self.panel, f"home:{name}")

    async def play(self, *names):
        players = [self.club.join(name) for name in names]
        for player in players:
            await self.press(player, "play")
        return players

    async def choose(self, **changes):
        await self.club.bot.delivery.preferences.change_realm(
            self.club.guild.id, lambda old: replace(old, **changes)
        )
        await self.club.bot.delivery.outbox.tasks.idle()

    async def deny_bot(self, **permissions):
        denied = discord.Permissions(**permissions).value
        self.backend.set_overwrite(self.club.channel.id, Overwrite(self.club.bot.user.id, 1, deny=denied))
        await self.club.env.settle()

    async def chat(self, messages):
        for _ in range(messages):
            await self.admin.member.send(self.club.channel, "salam")
