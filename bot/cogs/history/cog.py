"""The command that lists a player's matches."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.history import past_matches
from bot.routing.interactions import Interaction, answering


class HistoryCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(description="Step through your matches, and export them")
    async def history(self, interaction: Interaction) -> None:
        async with answering(interaction) as context:
            await past_matches.list_matches(context)
