"""The yardstick for CPU: a plain discord.py bot with no rules, storage or pictures.

It answers a press with 13 buttons and edits the three other hands. Its lobby is just enough for the
simulated players to sit down.
"""

import asyncio
import itertools
import os
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import discord
import yarl
from discord import app_commands

CARDS = [f"{rank}S" for rank in "23456789TJQKA"]


@dataclass
class Table:
    id: int
    step: int = 0
    started: bool = False
    editors: dict[int, Callable[..., Awaitable[object]]] = field(default_factory=dict)  # by user, as seated

    def buttons(self, actions: list[str], *, disabled: bool = False) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for action in actions:
            custom_id = f"hokm:{self.id}:{self.step}:{action}"
            view.add_item(discord.ui.Button(label=action, custom_id=custom_id, disabled=disabled))
        view.stop()
        return view

    def hand(self, user: int) -> discord.ui.View:
        return self.buttons(CARDS, disabled=not self.started or list(self.editors)[self.step % 4] != user)

    async def redraw(self, but: int | None = None) -> None:
        await asyncio.gather(
            *(edit(view=self.hand(user)) for user, edit in self.editors.items() if user != but)
        )


client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
hokm = app_commands.Group(name="hokm", description="Hokm")
tree = app_commands.CommandTree(client)
tree.add_command(hokm)
tables: dict[int, Table] = {}
numbers = itertools.count(1)


@client.event
async def setup_hook() -> None:
    await tree.sync()


@hokm.command()
async def new(interaction: discord.Interaction, target: int, clock: str) -> None:
    table = Table(next(numbers))
    tables[table.id] = table
    await interaction.response.send_message("Lobby", view=table.buttons(["sit:1", "sit:2", "sit:3", "start"]))
    await sit(table, interaction)


async def sit(table: Table, interaction: discord.Interaction) -> None:
    user = interaction.user.id
    message = await interaction.followup.send("Your hand", ephemeral=True, wait=True)
    table.editors[user] = message.edit
    await message.edit(view=table.hand(user))


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    if interaction.type is not discord.InteractionType.component:
        return
    _, number, _, action = interaction.data["custom_id"].split(":", 3)
    table, user = tables[int(number)], interaction.user.id
    if action in CARDS:
        table.step += 1
        await interaction.response.edit_message(view=table.hand(user))
        table.editors[user] = interaction.edit_original_response
        await table.redraw(but=user)
        return
    await interaction.response.defer()
    table.started = action == "start"
    await (table.redraw() if table.started else sit(table, interaction))


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    client.run(os.environ["DISCORD_TOKEN"])
