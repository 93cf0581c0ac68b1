"""The panel's buttons, other than Play. The welcome, the help and the daily post use them too."""

from bot.cogs.home import pages
from bot.delivery.home.subject import PING_BUTTON
from bot.locales.voice import N_
from bot.routing.context import Context
from bot.routing.routes import Scope, handler_of, page_button
from bot.table.refusal import Refusal

for _name, _other in (("daily", "daily"), ("learn", "learn"), ("leaderboard", "stats:open")):
    page_button(f"home:{_name}")(handler_of(Scope.PAGE, _other))


@page_button(PING_BUTTON)
async def ask_for_ping(context: Context) -> None:
    """Someone who asks while a table lacks one is offered its seat privately, and nobody is pinged."""
    server, person = context.realm, context.person
    if not context.homes.is_home(context.place):
        raise Refusal(N_("This channel is no longer the home. Open a table with `/hokm new`."))
    await context.host.admission.need_allowed(server, person)
    if table := await context.homes.seat_for(server, person):
        await context.reply.send(pages.seat_offer(context.pen, table))
        return
    with context.causing_noise(pings=1):
        until = await context.homes.ask_for_ping(server, person.id)
    await context.reply.send(pages.will_ping(context.pen, until))


@page_button("home:unping")
async def withdraw_ping(context: Context) -> None:
    await context.homes.withdraw_ping(context.realm, context.person.id)
    await context.replace(context.pen.say(context.t("I will not ping you.")))
