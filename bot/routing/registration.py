"""The two ways to install the bot, and sending Discord the commands for those that the application allows."""

import logging
from http import HTTPStatus
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.routing.slash import Translator

log = logging.getLogger(__name__)

ENTRY_POINT = 4  # the type of the command that Discord adds when Activities are enabled
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
)
ALLOW_USER_INSTALLS = (
    "User installs are off, so /hokm is not offered in group DMs. At https://discord.com/developers/applications "
    "choose Installation, tick User Install under Installation Contexts, and restart the bot."
)


def invite_link(application: int) -> str:
    """Adds the bot to a server."""
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def user_install_link(application: int) -> str:
    """Adds the commands to a person's account, for use in any chat."""
    return discord.utils.oauth_url(application, scopes=["applications.commands"]) + "&integration_type=1"


def bars_user_installs(application: discord.AppInfo) -> bool:
    """False also if Discord lists no way to install at all, when only trying can tell."""
    return application.user_integration_config is None and application.guild_integration_config is not None


async def register(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """Returns the commands as Discord now has them."""
    application = tree.client.application
    if not (application and bars_user_installs(application)):
        try:
            return await _sync(tree)
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST:  # this refusal has no code of its own
                raise
    for command in tree.get_commands():
        command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
        command.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=False
        )
    registered = await _sync(tree)
    log.warning(ALLOW_USER_INSTALLS)
    return registered


async def _sync(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """Discord refuses a list that leaves out the Entry Point, and `tree.sync` has no way to keep that."""
    http, application = tree.client.http, tree.client.application_id
    listing, overwrite = (
        Route(method, "/applications/{application_id}/commands", application_id=application)
        for method in ("GET", "PUT")
    )
    present = await http.request(listing, params={"with_localizations": "true"})
    ours = [await one.get_translated_payload(tree, Translator()) for one in tree.get_commands()]
    kept = [one for one in present if one["type"] == ENTRY_POINT]
    return list(await http.request(overwrite, json=ours + kept))
