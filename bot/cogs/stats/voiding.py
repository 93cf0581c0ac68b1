"""`/hokm void`."""

from collections.abc import Callable

from bot.cogs.stats.pages import void_dialogs
from bot.locales.voice import N_
from bot.routing import routes
from bot.routing.context import Context
from bot.routing.moderating import record
from bot.routing.routes import page_button, routable
from bot.storage.people.mod_log import Action
from bot.table.model import Table
from bot.table.refusal import Refusal
from bot.table.sought import Sought
from bot.ui.kit.components import Choice
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import match_choice

_NO_SUCH_RESULT = N_("No result here has that name, or it is void already. Pick one as you type.")


@routable
async def void(context: Context, typed: str) -> None:
    """A number voids at once. A name asks first, since a slip in it may name another match."""
    _need_moderator(context)
    sought = Sought.read(typed)
    if sought.number:
        await void_numbered(context, sought.number)
    else:
        await _ask(context, await _results(context, sought, sought.means))


async def offer(context: Context, pen: Pen, sought: Sought) -> list[Choice]:
    found = await _results(context, sought, sought.suggests) if _may_void(context) else []
    return [match_choice(pen, table, context.realm_settings.value.zone) for table in found]


@page_button("void:which")
async def pick(context: Context) -> None:
    _need_moderator(context)
    sought = Sought(number=routes.read(routes.number, context.request.value))
    await _ask(context, await _results(context, sought, lambda table: table.id == sought.number))


@page_button("void:keep")
async def keep(context: Context) -> None:
    await context.replace(context.pen.say(context.t("Nothing changed.")))


@page_button("void:do", routes.number)
async def void_numbered(context: Context, table: int) -> None:
    _need_moderator(context)
    user = context.person.id
    if not (context.place.server or await context.archive.played_at(context.realm, user, table)):
        raise Refusal(N_("A chat has no moderators, so only a winner of a match played here can void it."))
    with context.causing_noise(messages=1):
        voided = await context.host.void(context.realm, table, user)
    await record(context, voided.table, Action.VOIDED)
    # The question is closed, or the private answer of a deferred command given, before the news follows.
    if context.on_own_message or not await context.reply.can_be_public():
        await context.replace(context.pen.say(context.t("Done.")))
    news = void_dialogs.announcement(context.pen_for(public=True), voided, context.person)
    await context.reply.send(news, private=False)
    await context.delivery.amend_result(voided)


def _may_void(context: Context) -> bool:
    return context.request.moderator or not context.place.server


def _need_moderator(context: Context) -> None:
    if not _may_void(context):
        raise Refusal(N_("Only a moderator, with Manage Messages, can void a result."))


async def _results(context: Context, sought: Sought, fits: Callable[[Table], bool]) -> list[Table]:
    """In a server, the results in channels that the moderator can see. In a chat, the caller's own."""
    found = filter(fits, await context.archive.results_like(context.realm, sought))
    user, server = context.person.id, context.place.server
    return [table for table in found if (context.sees(table) if server else table.has_played(user))]


async def _ask(context: Context, found: list[Table]) -> None:
    if not found:
        raise Refusal(_NO_SUCH_RESULT)
    if len(found) == 1:
        await context.replace(void_dialogs.question(context.pen, found[0]))
    else:
        await context.replace(void_dialogs.picker(context.pen, found, context.realm_settings.value.zone))
