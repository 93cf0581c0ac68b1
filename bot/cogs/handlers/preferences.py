"""`/hokm language`, `/hokm settings` and `/hokm forget`."""

from dataclasses import replace

from bot.cogs.context import Context
from bot.cogs.handlers.buttons import set_language
from bot.locales.voice import LANGUAGES, N_
from bot.table.refusal import Refusal
from bot.ui.kit import options
from bot.ui.pages import dialogs


async def language(context: Context, code: str | None) -> None:
    if code:
        await set_language(context, code)
    await context.replace(dialogs.language_picker(context.pen))


async def settings(context: Context, control: str | None = None) -> None:
    guild, server, picked = context.guild, context.server.value, context.request.values
    if not context.request.manager:
        raise Refusal(N_("Changing the server's settings takes Manage Server. Ask someone who has it."))
    if control == "language":
        server = replace(server, language=picked[0] if picked[0] in LANGUAGES else None)
    elif control == "reset":
        server = replace(server, rules=None)
    elif control:
        server = replace(
            server, rules=context.house.changed(options.changes(context.house, control, picked)).chosen()
        )
    if server != context.server.value:
        await context.delivery.preferences.set_server(guild, server)
        context.delivery.redraw(lambda stage: stage.snapshot.table.guild == guild)
    await context.replace(dialogs.server_settings(context.pen, context.house, server.language))


async def forget(context: Context, answer: str | None = None) -> None:
    pen, user = context.pen, context.person.id
    if answer is None:
        await context.host.forget(user, only_check=True)
        await context.reply.send(dialogs.confirm_forget(pen))
    elif answer == "yes":
        await context.host.forget(user)
        context.delivery.forget(user)
        await context.replace(
            pen.say(pen.t("You are forgotten. Messages that are already in Discord stay there."))
        )
    else:
        await context.replace(pen.say(pen.t("Nothing changed.")))
