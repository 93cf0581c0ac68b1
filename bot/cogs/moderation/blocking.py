"""`/hokm block`. It needs only the database, so any process can answer."""

from bot.cogs.moderation.pages import block_list
from bot.locales.voice import N_
from bot.routing.context import Context
from bot.routing.routes import number, page_button, page_number, read
from bot.table.marks import handle
from bot.table.model import Person
from bot.table.refusal import Outdated, Refusal


@page_button("block:list", page_number)
async def show(context: Context, page: int = 0, note: str | None = None) -> None:
    blocks = await context.moderation.blocks(context.person.id)
    tables = await context.moderation.latest_tables(context.person.id)
    await context.replace(block_list.screen(context.pen, context.person.id, blocks, tables, page, note))


@page_button("block:at", number)
async def from_table(context: Context, table: int) -> None:
    """Offers that table's people, in a message of its own, so that what was pressed stays."""
    user = context.person.id
    blocks, tables = await context.moderation.blocks(user), await context.moderation.own_table(user, table)
    await context.reply.send(block_list.screen(context.pen, user, blocks, tables))


@page_button("block:add")
async def block_picked(context: Context) -> None:
    table, _, which = context.request.value.partition(":")
    for found in await context.moderation.own_table(context.person.id, read(number, table)):
        for person in block_list.company(found, context.person.id):
            if handle(found.id, person.id) == which:
                await block(context, person)
                return
    raise Outdated


async def block(context: Context, other: Person, is_bot: bool = False) -> None:
    if is_bot:
        raise Refusal(N_("That is a bot. Pick a person."))
    if other.id == context.person.id:
        raise Refusal(N_("You cannot ban or block yourself."))
    await context.moderation.block(context.person.id, other)
    await show(context, note=context.t("You have blocked {name}.", name=context.pen.name(other)))


@page_button("block:undo", page_number)
async def unblock(context: Context, page: int) -> None:
    await context.moderation.unblock(context.person.id, context.request.value)
    await show(context, page, context.t("Done."))
