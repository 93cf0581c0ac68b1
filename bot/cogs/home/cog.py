"""The command that gives a server its home."""

from discord import app_commands
from discord.ext import commands

from bot.cogs.home import setting
from bot.routing.interactions import Interaction, run
from bot.routing.routes import here


class HomeCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(description="Make this channel the home, with a Play button (Manage Server)")
    @app_commands.describe(off="True leaves the server without a home, and deletes the panel")
    async def home(self, interaction: Interaction, off: bool = False) -> None:
        await run(interaction, here(setting.home, off=off))
