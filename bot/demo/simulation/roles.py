"""Giving and taking roles, and reading a channel's history."""

from collections.abc import Mapping

from bot.demo.simulation import payloads
from bot.demo.simulation.world import EPHEMERAL, Channel, Guild, Json, Rejected, User

MANAGE_ROLES = 1 << 28


def move(guild: Guild, user: User, number: int, *, give: bool) -> None:
    """The bot needs Manage Roles, and a role above this one. Nobody can move @everyone or a managed role."""
    if (role := next((one for one in guild.roles if one.id == number), None)) is None:
        raise Rejected(404, 10011, "Unknown Role")
    ours = [one for one in guild.roles if one.of_bot]
    allowed = any(one.permissions & MANAGE_ROLES for one in ours)
    if role.managed or not allowed or role.position >= max(one.position for one in ours):
        raise Rejected(403, 50013, "Missing Permissions")
    held = guild.held.setdefault(user, set())
    if give:
        held.add(role)
    else:
        held.discard(role)


def history(channel: Channel, query: Mapping[str, str]) -> list[Json]:
    """The first messages after `after`, newest first. Without Read Message History it is empty, and no error."""
    if not (channel.guild and channel.guild.shows_history):
        return []
    later = sorted(
        number
        for number, one in channel.messages.items()
        if number > int(query["after"]) and not one.flags & EPHEMERAL
    )
    return [payloads.message(channel.messages[one]) for one in reversed(later[: int(query["limit"])])]
