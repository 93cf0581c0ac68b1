"""`/hokm void`."""

from bot.locales.voice import N_
from bot.routing.context import Context
from bot.routing.routes import routable
from bot.routing.shared import table_number
from bot.table.refusal import Refusal


@routable
async def void(context: Context, number: str) -> None:
    if context.place.server and not context.request.moderator:
        raise Refusal(N_("Only a moderator, with Manage Messages, can void a result."))
    table, user = table_number(number), context.person.id
    if not (context.place.server or await context.archive.played_at(context.realm, user, table)):
        raise Refusal(N_("A chat has no moderators, so only a winner of a match played here can void it."))
    with context.causing_noise(messages=1):
        voided = await context.host.void(context.realm, table, user)
    pen = context.pen_for(public=True)
    said = pen.t(
        "{name} voided the result of table {number}. It no longer counts.",
        name=pen.name(context.person),
        number=f"`{table}`",
    )
    if not await context.reply.can_be_public():  # a deferred answer is private, so the news follows it
        await context.say(context.t("Done."))
    await context.reply.send(pen.say(said), private=False)
    await context.delivery.amend_result(voided)
