"""`/hokm home`."""

from bot.routing.context import Context
from bot.routing.routes import routable
from bot.routing.shared import set_home


@routable
async def home(context: Context, *, off: bool) -> None:
    t, place, api = context.t, context.place, context.delivery.outbox.api
    already = context.homes.is_home(place)
    await set_home(context, None if off else place.channel)
    if off:
        await context.say(t("This server has no home now. Games can be opened in any channel."))
        return
    if already:
        context.homes.repost(context.realm)
    lines = [t("This channel is the home. `/hokm home` brings its panel to the end again.")]
    if not api.may_thread(place):
        lines.append(t("Where I may create public threads and write in them, each table gets its own."))
    if not api.may_read_history(place):
        lines.append(t("With Read Message History, I would keep the panel from being buried."))
    await context.say("\n".join(lines))
