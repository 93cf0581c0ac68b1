"""`/hokm mod`: the log, and the way to each open table's players."""

from bot.cogs.moderation import removing
from bot.cogs.moderation.pages import log
from bot.cogs.moderation.rights import need_moderator
from bot.routing.context import Context
from bot.routing.routes import at_table, number, page_button, page_number, read, routable
from bot.table import removal


@routable
async def show(context: Context) -> None:
    await turn_page(context, 0)


@page_button("mod:log", page_number)
async def turn_page(context: Context, page: int) -> None:
    need_moderator(context)
    entries, total = await context.moderation.log(context.realm, page * log.LISTED, log.LISTED)
    found = (one.table for one in await context.directory.in_realm(context.realm))
    tables = [one for one in found if removal.is_moderated(one) and context.sees(one)]
    tables.sort(key=lambda one: (one.place.channel != context.place.channel, -one.active_at))
    await context.replace(log.screen(context.pen, entries, page, total, tables))


@page_button("mod:table")
async def pick_table(context: Context) -> None:
    need_moderator(context)
    raise at_table(read(number, context.request.value), removing.from_desk)
