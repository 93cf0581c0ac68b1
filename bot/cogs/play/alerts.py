"""Saying yes or no to alerts by DM."""

from bot.routing.context import TableContext
from bot.routing.routes import table_button
from bot.table.play.cover import Back
from bot.table.refusal import need_open, seat_of
from bot.ui.table.hand.more import more_screen
from bot.ui.table.slow import offers


def _on(text: str) -> bool:
    return bool(("off", "on").index(text))


@table_button("alerts", _on, takes_seat_back=Back.UNLESS_LEFT)
async def alerts(at: TableContext, wanted: bool) -> None:
    """Switches DM alerts. A test DM is sent at once, since a failure found later would cost the player a move."""
    need_open(at.table)
    seat_of(at.table, at.person)
    user = at.person.id
    at.reply.wants_pressed = True
    failure = None
    if wanted:
        await at.before_asking_discord()
        failure = await at.messages.try_dm(user, offers.first_dm(at.pen))
    await at.delivery.preferences.prefer(user, dm_alerts=wanted and failure is None)
    await (at.show_view() if at.own_view else at.show_panel(more_screen, seat_of))
    at.delivery.redraw(lambda messages: user in messages.audience.people)
    if failure:
        await at.say(offers.no_dm(at.pen, failure))
