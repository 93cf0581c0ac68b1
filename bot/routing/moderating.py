"""What the features in which a moderator can act have in common."""

from bot.events.model import Event
from bot.routing.context import Context
from bot.storage.people.mod_log import Action, Entry
from bot.table.model import Person, Table


async def record(context: Context, at: Table | Event, action: Action, player: Person | None = None) -> None:
    """Enters what the presser has just done in the moderators' log. Only a server has one."""
    if server := at.place.server:
        entry = Entry(context.request.at, action, context.person, player, at.id)
        await context.moderation.record(server, context.request.id, entry)
