"""Giving and taking roles."""

from bot.demo.simulation.world import Guild, Rejected, User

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
