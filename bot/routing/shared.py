"""Steps that the handlers of several features share."""

from dataclasses import replace

from bot.locales.voice import DEFAULT, LANGUAGES, N_
from bot.routing.context import Context, TableContext
from bot.table.place import Place
from bot.table.refusal import Refusal
from bot.table.setup import Setup
from bot.ui.kit import refusals


async def open_lobby(context: Context, setup: Setup, *, sit: bool = True, title: str = "") -> TableContext:
    context.need_home()
    posted = context.request.permissions.may_post
    with context.causing_noise(messages=1 if posted and not context.place.private else 0):
        live = await context.lobbies.open(
            context.place, context.person, setup, sit=sit, title=title, posted=posted
        )
    return await context.at(live)


async def view_below_table(at: TableContext) -> None:
    """After a press that may have made the table. Its token posts the table where the bot cannot."""
    await at.acknowledge()
    at.messages.add_token(at.reply.handle(None))
    await at.fresh_view()


async def deal(at: TableContext) -> None:
    """Whoever starts alone pays for the result now, since conceding is never refused."""
    audience = at.messages.audience
    with at.causing_noise(messages=1 if at.table.solo and at.table.posted else 0):
        await at.live.start(at.person, audience.language or DEFAULT, audience.public_pen.t.code)


async def bars_guests(at: TableContext) -> bool:
    """Of the table's realm, wherever this was asked."""
    settings = at.delivery.preferences.realm(at.table.realm)
    await at.delivery.preferences.load([], [at.table.realm])
    return settings.value.no_guests


def need_fit_for_home(context: Context, channel: int | None) -> None:
    """Refuses unless this person may make that channel the server's home, or with None leave it without one."""
    server, api = context.place.server, context.delivery.outbox.api
    if server is None:
        raise Refusal(N_("Only a server has a home. Here, open a table with `/hokm new`."))
    if not context.request.manager:
        raise Refusal(N_("Changing the server's settings takes Manage Server. Ask someone who has it."))
    if not api.is_in(server):
        raise Refusal(N_("A home needs me in the server. Ask a moderator to invite me as a bot."))
    if channel and not api.may_post(Place.in_server(server, channel)):
        raise Refusal(N_("The home must be a text channel, not a thread, that I may view and write in."))


async def set_home(context: Context, channel: int | None) -> None:
    """Stores the server's home. Its panel follows by itself."""
    need_fit_for_home(context, channel)
    await context.delivery.preferences.change_realm(context.realm, lambda old: replace(old, home=channel))


async def speak(context: Context, code: str) -> None:
    if code not in LANGUAGES:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    await prefer(context, language=code)


async def prefer(context: Context, **changes: object) -> None:
    await context.delivery.preferences.prefer(context.person.id, **changes)
    context.redraw_their_tables()
