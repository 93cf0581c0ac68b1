"""Details, on a finished match's result."""

from bot.routing.context import TableContext
from bot.routing.routes import table_button
from bot.table.play.cover import Back
from bot.table.refusal import Refusal
from bot.ui.kit import ids
from bot.ui.kit.components import button, rows
from bot.ui.kit.refusals import UNKNOWN_BUTTON
from bot.ui.table.result import details_screen


@table_button("details", takes_seat_back=Back.NEVER)
async def details(at: TableContext) -> None:
    """Only for the match's own people, and those who can see its result."""
    table = at.table
    sees_result = table.posted and at.request.place.channel == table.place.channel
    if table.winner is None or not table.kind.in_history or not (sees_result or at.person.id in table.named):
        raise Refusal(UNKNOWN_BUTTON)
    screen = details_screen(at.pen, at.snapshot, at.person.id)
    if table.has_played(at.person.id) and not table.solo:
        block = button(ids.of_page("block:at", table.id), at.t("Block a player"))
        screen = screen._replace(parts=[*screen.parts, *rows([block])])
    await at.reply.send(screen)
