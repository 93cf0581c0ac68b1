"""Full list and Export CSV."""

from bot.cogs.tournaments.pages import lists
from bot.cogs.tournaments.picks import numbers, picked_number
from bot.events import export
from bot.hosting.events.live_event import LiveEvent
from bot.locales.voice import N_
from bot.routing.context import Context
from bot.routing.routes import tournament_button
from bot.table.refusal import Refusal
from bot.ui.events.display import pictured
from bot.ui.events.wording import Wording
from bot.ui.kit.components import Screen


@tournament_button("list")
async def full_list(context: Context, live: LiveEvent) -> None:
    await context.reply.send(await _page(context, live, lists.own_spot(live.event, context.person.id)))


@tournament_button("round")
async def pick_round(context: Context, live: LiveEvent) -> None:
    spot = lists.own_spot(live.event, context.person.id, picked_number(context))
    await context.replace(await _page(context, live, spot))


@tournament_button("page", lambda text: lists.ListPosition(*numbers(text, 2)))
async def turn_page(context: Context, live: LiveEvent, spot: lists.ListPosition) -> None:
    await context.replace(await _page(context, live, spot))


@tournament_button("csv")
async def spreadsheet(context: Context, live: LiveEvent) -> None:
    if not context.request.may_attach:
        raise Refusal(N_("I need **Attach Files** here to send that. Ask a moderator to allow it."))
    await context.reply.send(
        lists.spreadsheet(Wording(context.pen, live.event), export.spreadsheet(live.event))
    )


async def _page(context: Context, live: LiveEvent, spot: lists.ListPosition) -> Screen:
    screen, drawing = lists.page(Wording(context.pen, live.event), spot)
    painter = context.delivery.painter
    if drawing and context.request.may_attach and painter.take_if_free(context.request.at):
        return pictured(screen, drawing, await painter.picture(drawing.draw))
    return screen
