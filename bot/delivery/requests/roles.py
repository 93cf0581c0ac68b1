"""Whether a role is safe to hand out by itself, judged from what the gateway has told of its server."""

from collections.abc import Collection

import discord

from bot.locales.voice import N_
from bot.table.refusal import Refusal

NOT_A_MEMBER = N_("I can give a role only once I am invited to this server as a bot.")


def need_fit(server: discord.Guild | None, number: int) -> discord.Role:
    """The role, if the bot can give it and it lets nobody do more. Otherwise a refusal says what to change."""
    if server is None or server.unavailable:
        raise Refusal(NOT_A_MEMBER)
    if (role := server.get_role(number)) is None:
        raise Refusal(N_("That role has been deleted. Pick another."))
    if role.is_default() or role.managed:
        raise Refusal(N_("Nobody can hand out that role. Make a new one for the champions."))
    if role.permissions.value:
        raise Refusal(
            N_("That role carries permissions. Clear them all in the server's settings, or pick another.")
        )
    for channel in server.channels:
        if any(target.id == number and not one.is_empty() for target, one in channel.overwrites.items()):
            raise Refusal(
                N_("That role has permissions of its own in a channel. Remove them, or pick another.")
            )
    if not server.me.guild_permissions.manage_roles:
        raise Refusal(
            N_("To give that role I need **Manage Roles**. Turn it on for my role, and pick again.")
        )
    if not role.is_assignable():
        raise Refusal(N_("That role is above mine. Drag it below mine in the server's list of roles."))
    return role


def may_move(role: discord.Role) -> bool:
    """Whether Discord lets the bot give and take the role."""
    return role.guild.me.guild_permissions.manage_roles and role.is_assignable()


def need_authority(role: discord.Role, user: int, their_roles: Collection[int]) -> None:
    """Refuses someone who could not give the role by hand: it may open a channel that is hidden from the bot."""
    server = role.guild
    held = [server.default_role, *filter(None, map(server.get_role, their_roles))]
    allowed = any(one.permissions.manage_roles or one.permissions.administrator for one in held)
    if user != server.owner_id and not (allowed and max(held) > role):
        raise Refusal(N_("Only someone with **Manage Roles**, and a role above that one, can pick it."))


def has_hidden_channels(server: discord.Guild) -> bool:
    """Whether Discord may be withholding a channel's overwrites, as it does where the bot lacks View Channel."""
    return not all(channel.permissions_for(server.me).view_channel for channel in server.channels)
