"""`/hokm join` with a code."""

from bot.routing.context import Context, TableContext
from bot.routing.routes import at_table, routable
from bot.routing.shared import bars_guests
from bot.table.lobby import guests


@routable
async def by_code(context: Context, code: str) -> None:
    """Runs on shard 0, so that one process counts every wrong code."""
    table = await context.lobbies.with_code(context.person.id, code, context.request.at)
    raise at_table(table.id, take_seat, code=table.lobby.code)


@routable
async def take_seat(at: TableContext, code: str) -> None:
    no_guests = await bars_guests(at)
    await at.live.change(guests.sit_by_code, at.person, at.realm, code, no_guests=no_guests)
    await at.fresh_view()
