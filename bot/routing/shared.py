"""Steps that the handlers of several features share."""

from bot.locales.voice import DEFAULT, LANGUAGES
from bot.routing.context import Context, TableContext
from bot.table.refusal import Refusal
from bot.table.setup import Setup
from bot.ui.kit import refusals


async def open_lobby(context: Context, setup: Setup, *, sit: bool = True, title: str = "") -> TableContext:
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


async def speak(context: Context, code: str) -> None:
    if code not in LANGUAGES:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    await prefer(context, language=code)


async def prefer(context: Context, **changes: object) -> None:
    await context.delivery.preferences.prefer(context.person.id, **changes)
    context.redraw_their_tables()
