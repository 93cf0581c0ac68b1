"""`/hokm tables`."""

from contextlib import suppress

from bot.cogs.play.finding import is_public_here, own_tables, public_here
from bot.cogs.play.pages import table_lists
from bot.routing.context import Context
from bot.routing.routes import page_button, page_number, routable
from bot.storage.errors import StorageError
from bot.table.model import Table
from bot.table.whereabouts import sees_public_table
from bot.ui.kit import ids


@routable
@page_button("tables", page_number)
async def list_tables(context: Context, page: int = 0) -> None:
    user, theirs = context.person.id, []
    with suppress(StorageError):
        theirs = [one for one in await own_tables(context) if not is_public_here(context, one.table)]
    found = theirs + [one for one in await public_here(context) if context.sees(one.table)]
    found.sort(key=lambda one: (not one.waits_on(user), not one.table.in_lobby, -one.table.opened_at))
    linked = [one.table for one in found if _may_link(context, one.table)]
    posted = await context.directory.posted_as([one.id for one in linked if one.id not in context.host.live])
    urls = {table.id: _url(context, table, posted.get(table.id)) for table in linked}
    lines = [(one.table, urls.get(one.table.id)) for one in found]
    waiting = {one.table.id for one in found if one.waits_on(user)}
    await context.replace(table_lists.table_list(context.pen, lines, page, waiting))


def _may_link(context: Context, table: Table) -> bool:
    """Whether the caller may be shown where the table is. A guest may not."""
    return is_public_here(context, table) or sees_public_table(table, context.person.id)


def _url(context: Context, table: Table, stored: int | None) -> str:
    awake = context.delivery.tables.get(table.id)
    return awake.url if awake else ids.jump_url(table, stored)
