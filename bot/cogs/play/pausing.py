"""Pausing a match, and coming back to it."""

from functools import partial

from bot.cogs.play import views
from bot.routing.context import TableContext
from bot.routing.routes import table_button
from bot.table.model import Respite
from bot.table.play.cover import Back
from bot.table.slow import pause
from bot.ui.table.slow import paused


@table_button("pause", bool, takes_seat_back=Back.UNLESS_LEFT)
async def propose(at: TableContext, seconding: bool) -> None:
    await at.live.vote(at.person, Respite.PAUSE, seconding=seconding)
    t = at.t
    await at.conclude(
        t("The match is paused. To go on, type `/hokm hand` and press **I'm back**.")
        if at.table.on_pause
        else t("You made the proposal. Your hand shows what becomes of it.")
    )


@table_button("back")
async def come_back(at: TableContext) -> None:
    if at.table.ending:
        await views.hand(at)
        return
    await at.live.change(pause.come_back, at.person)
    if not at.own_view:
        await at.fresh_view()  # first, as a new view starts with no note
    user, now = at.person.id, at.delivery.outbox.time.now()
    at.messages.audience.note(user, partial(paused.after_showing_up, table=at.table, now=now))
    if at.own_view:
        await at.show_view()
    elif view := at.messages.views.get(user):
        view.want()
