"""The commands that open the daily deal or a challenge."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.duplicate import playing
from bot.routing.interactions import Interaction, run
from bot.routing.routes import here


class DuplicateCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(description="Play today's four deals, and compare with everyone here")
    async def daily(self, interaction: Interaction) -> None:
        await run(interaction, here(playing.daily), stores=True)

    @app_commands.command(
        description="Open eight deals to this chat for three days, and see who plays them best"
    )
    async def challenge(self, interaction: Interaction) -> None:
        await run(interaction, here(playing.challenge), stores=True)
