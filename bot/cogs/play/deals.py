"""Check the deal."""

from bot.cogs.play.pages.deal_check import deal_screen
from bot.routing.context import TableContext
from bot.routing.routes import table_button
from bot.table.play.cover import Back
from bot.table.refusal import Refusal
from bot.ui.kit.refusals import UNKNOWN_BUTTON


@table_button("deal", takes_seat_back=Back.UNLESS_LEFT)
async def check(at: TableContext) -> None:
    """The secret tells every card, so it is only for the table's people and those in its channel."""
    if at.request.place.channel != at.table.place.channel and at.person.id not in at.table.named:
        raise Refusal(UNKNOWN_BUTTON)
    await at.show_panel(lambda pen, snapshot, _: deal_screen(pen, snapshot))
