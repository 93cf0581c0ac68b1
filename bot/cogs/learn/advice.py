"""The rule book, and hints."""

from functools import partial

from bot.cogs.learn.pages import rulebook
from bot.routing.context import Context, TableContext
from bot.routing.hints import as_note
from bot.routing.routes import page_button, table_button
from bot.table import rights
from bot.table.play.cover import Back
from bot.ui.kit import ids


@page_button("book", str)
async def house_book(context: Context, page: str) -> None:
    house = context.house
    await context.replace(
        rulebook.page(context.pen, house.rules, page, partial(ids.of_page, "book"), house.clock)
    )


@table_button("help", str, takes_seat_back=Back.UNLESS_LEFT)
async def table_book(at: TableContext, page: str = "rules") -> None:
    """`help` and `help:PAGE` open the rule book; its own tabs are `help:PAGE:tab`."""
    name = page.partition(":")[0]
    await at.show_panel(lambda pen, snapshot, viewer: rulebook.table_page(pen, snapshot, name, viewer.user))


@table_button("hint")
async def hint(at: TableContext) -> None:
    snapshot = at.snapshot
    rights.need_hint(snapshot, at.person)
    note = as_note(snapshot, await at.hints.ask(at.messages.audience))
    if at.own_view and at.snapshot.step == snapshot.step:
        at.messages.audience.note(at.person.id, note)
    await at.conclude(note(at.pen))
