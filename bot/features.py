"""Lists the features, and joins their subcommands into the one `/hokm` group."""

import importlib
import pkgutil

from discord import app_commands
from discord.ext import commands

from bot import cogs
from bot.cogs.door.cog import DoorCog
from bot.cogs.duplicate.cog import DuplicateCog
from bot.cogs.duplicate.pages.posts import challenge_screen
from bot.cogs.history.cog import HistoryCog
from bot.cogs.home.cog import HomeCog
from bot.cogs.learn.cog import LearnCog
from bot.cogs.lobby.cog import LobbyCog
from bot.cogs.moderation.cog import ModerationCog
from bot.cogs.play.cog import PlayCog
from bot.cogs.settings.cog import SettingsCog
from bot.cogs.stats.cog import StatsCog
from bot.cogs.tournaments.cog import TournamentsCog
from bot.cogs.tournaments.pages import drawings, notices, public_message
from bot.events.formats import TOURNAMENTS
from bot.events.model import Format
from bot.ui.events.display import EventDisplay

COGS: tuple[type[commands.Cog], ...] = (
    DoorCog,
    LobbyCog,
    PlayCog,
    LearnCog,
    HistoryCog,
    StatsCog,
    TournamentsCog,
    DuplicateCog,
    SettingsCog,
    HomeCog,
    ModerationCog,
)
# What each format of event posts in its chat. The daily deal posts nothing.
EVENT_DISPLAYS = {
    **dict.fromkeys(
        TOURNAMENTS, EventDisplay(public_message.public_screen, drawings.of_tournament, notices.due)
    ),
    Format.CHALLENGE: EventDisplay(challenge_screen),
}

for _module in pkgutil.walk_packages(cogs.__path__, f"{cogs.__name__}."):  # each declares its own buttons
    importlib.import_module(_module.name)


def hokm_group() -> app_commands.Group:
    """`Bot.add_cog` is not used, since it would make each subcommand a command of its own."""
    group = app_commands.Group(
        name="hokm",
        description="Play Hokm, Court Piece (Rung) and Troefcall",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
    )
    for cog in COGS:
        for command in cog().get_app_commands():
            group.add_command(command)
    return group
