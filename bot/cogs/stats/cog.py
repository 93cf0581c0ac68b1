"""The commands that show and correct the statistics."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.stats import leaderboards, voiding
from bot.routing.interactions import Interaction, answering, run
from bot.routing.routes import here
from bot.routing.table_option import Suggestions, TableOption, complete
from bot.table.model import Person


class StatsCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(name="stats", description="The leaderboard, or one player's figures")
    @app_commands.describe(player="Whose profile to show")
    async def show_stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        async with answering(interaction) as context:
            await leaderboards.open_stats(context, Person(player.id, player.display_name) if player else None)

    @app_commands.command(description="Moderators: take a result out of the statistics and ratings")
    @app_commands.describe(table="The table's name, at the foot of its result")
    async def void(self, interaction: Interaction, table: TableOption) -> None:
        await run(interaction, here(voiding.void, typed=table))

    @void.autocomplete("table")
    async def suggest(self, interaction: Interaction, typed: str) -> Suggestions:
        return await complete(interaction, typed, voiding.offer)
