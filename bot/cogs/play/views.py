"""A player's own view, and where it is shown."""

from bot.routing.context import TableContext
from bot.routing.routes import table_button
from bot.table import rights
from bot.table.play.cover import Back
from bot.table.refusal import need_open, seat_of
from bot.table.whereabouts import sees_public_table
from bot.ui.kit.components import link
from bot.ui.table.hand.more import more_screen
from bot.ui.table.private import private_view
from bot.ui.table.viewer import Viewer


@table_button("hand")
async def hand(at: TableContext) -> None:
    if at.table.ending:  # perhaps a view that could no longer be edited when the table ended
        live = await at.events.find(at.table.event) if at.table.event else None
        viewer = Viewer(at.person.id, at.place.private, event=live.event if live else None)
        await at.replace(private_view(at.pen, at.snapshot, viewer))
        return
    if not at.own_view:
        rights.need_view(at.table, at.person)
    await at.show_view()


@table_button("more", bool, takes_seat_back=Back.UNLESS_LEFT)
async def more(at: TableContext, close: bool) -> None:
    """Sends More as a separate message, so that the cards above it stay playable. It also redraws them."""
    if close:
        await at.close_panel()
        return
    if at.table.ending:
        await hand(at)
        return
    seat_of(at.table, at.person)
    if not at.request.on_panel:
        await show_in_pressed(at)
    await at.show_panel(more_screen, seat_of)


async def show_in_pressed(at: TableContext) -> None:
    """Redraws the view that was pressed. An older one becomes the present one, as it is the one in use."""
    view = at.own_view
    if view is None and at.on_own_message:
        view = at.messages.adopt_view(at.person.id, at.request.place, at.request.message)
    if view and at.request.message:
        await view.answer(at.reply, at.request.message)


@table_button("dm", bool, takes_seat_back=Back.UNLESS_LEFT)
async def dm(at: TableContext, again: bool) -> None:
    """In a channel, moves the view to the bot's DM. In that DM, `dm` turns the preference off and `dm:again` on."""
    need_open(at.table)
    seat_of(at.table, at.person)
    user, place, prefer = at.person.id, at.request.place, at.delivery.preferences.prefer
    if not place.private:
        await prefer(user, in_dm=True)
        on_more = at.on_own_message
        at.reply.wants_pressed |= on_more
        await at.before_asking_discord()
        await at.messages.open_view(
            at.reply, user, place, pressed=at.request.message if at.own_view else None, to_dm=True
        )
        if on_more:
            await at.reply.remove()
        return
    await prefer(user, in_dm=again, dm_channel_id=place.channel)
    await (at.show_panel(more_screen, seat_of) if at.on_own_message else at.show_view())
    if at.preferences.value.in_dm:
        return
    if sees_public_table(at.table, user):
        back = at.t("Press **My hand** on the table, and your cards open there.")
        await at.reply.send(at.pen.say(back, link(at.messages.url, at.t("Go to the table"))))
    else:
        await at.say(at.t("Type `/hokm hand` in the chat that you joined from, and your cards open there."))
