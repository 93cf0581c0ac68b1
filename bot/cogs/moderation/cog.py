"""The commands that keep order."""

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.cogs.moderation import banning, blocking, desk
from bot.routing.interactions import Interaction, answering, run
from bot.routing.request import storable
from bot.routing.routes import here
from bot.table.model import Person


class ModerationCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(description="Moderators: remove a player from a table, or read who did what")
    async def mod(self, interaction: Interaction) -> None:
        await run(interaction, here(desk.show))

    @app_commands.command(description="Moderators: keep someone from this server's games, or list the bans")
    @app_commands.describe(player="Leave it out to list the bans", days="Default: 7. 0 lifts the ban")
    async def ban(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        days: Range[int, 0, banning.LONGEST] = banning.USUAL,
    ) -> None:
        call = here(banning.list_bans)
        if player:
            name = storable(player.display_name)
            call = here(banning.by_command, user=player.id, name=name, days=days, is_bot=player.bot)
        await run(interaction, call)

    @app_commands.command(description="Never be matched with someone, or invited by them")
    @app_commands.describe(player="Leave it out to see your list, and those you have played with")
    async def block(self, interaction: Interaction, player: discord.User | None = None) -> None:
        async with answering(interaction) as context:
            if player:
                await blocking.block(context, Person(player.id, storable(player.display_name)), player.bot)
            else:
                await blocking.show(context)
