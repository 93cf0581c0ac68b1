"""The opener's buttons for who plays with whom."""

from bot.routing.context import TableContext
from bot.routing.routes import table_button
from bot.table.lobby import partners


@table_button("partners", bool)
async def set_drawing(at: TableContext, drawing: bool) -> None:
    await at.live.change(partners.set_drawing, at.person, drawing)
    await _answer(at)


@table_button("swap")
async def swap(at: TableContext) -> None:
    await at.live.change(partners.swap, at.person)
    await _answer(at)


async def _answer(at: TableContext) -> None:
    await (at.show_view() if at.own_view else at.acknowledge())
