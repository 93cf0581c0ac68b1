"""`/hokm help`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.door import pages
from bot.routing.interactions import Interaction, answering


class DoorCog(commands.Cog):
    """Subcommands of `/hokm`."""

    @app_commands.command(description="Start here: how to play, and the commands | راهنما")
    async def help(self, interaction: Interaction) -> None:
        async with answering(interaction) as context:
            owns = _owns(context.person.id, interaction.client.application)
            report = await context.status.report() if owns else None
            reader = pages.Reader(context.place, context.request.manager, context.realm_settings.value.home)
            await context.reply.send(pages.help_screen(context.pen, reader, report))


def _owns(user: int, application: discord.AppInfo | None) -> bool:
    """An application that belongs to a team is owned by all who have joined the team."""
    if application and application.team:
        joined = discord.TeamMembershipState.accepted
        return any(one.id == user and one.membership_state is joined for one in application.team.members)
    return bool(application and application.owner.id == user)
