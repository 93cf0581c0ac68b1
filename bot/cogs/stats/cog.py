"""The commands that show and correct the statistics."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs.stats import leaderboards, voiding
from bot.routing.interactions import Interaction, answering, run
from bot.routing.routes import here
from bot.table.model import Person


class StatsCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(name="stats", description="The leaderboard, or one player's figures")
    @app_commands.describe(player="Whose profile to show")
    async def show_stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        async with answering(interaction) as context:
            await leaderboards.open_stats(context, Person(player.id, player.display_name) if player else None)

    @app_commands.command(description="Moderators: take a result out of the statistics and ratings")
    @app_commands.describe(table="The number at the foot of the result")
    async def void(self, interaction: Interaction, table: Range[str, 1, 30]) -> None:
        await run(interaction, here(voiding.void, number=table))
