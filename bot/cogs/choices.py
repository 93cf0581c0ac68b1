"""`/hokm language`, `/hokm settings` and `/hokm forget`."""

from dataclasses import replace

from bot.cogs.actions import set_language
from bot.cogs.visit import Visit
from bot.hosting.refusal import Refusal
from bot.i18n import LANGUAGES, N_
from bot.ui import dialogs, options


async def language(visit: Visit, code: str | None) -> None:
    if code:
        await set_language(visit, code)
    await visit.replace(dialogs.language_picker(visit.pen))


async def settings(visit: Visit, control: str | None = None) -> None:
    guild, server, picked = visit.guild, visit.server.value, visit.call.values
    if not visit.call.manager:
        raise Refusal(N_("Changing the server's settings takes Manage Server. Ask someone who has it."))
    if control == "language":
        server = replace(server, language=picked[0] if picked[0] in LANGUAGES else None)
    elif control == "reset":
        server = replace(server, rules=None)
    elif control:
        server = replace(
            server, rules=visit.house.changed(options.changes(visit.house, control, picked)).chosen()
        )
    if server != visit.server.value:
        await visit.courier.tastes.set_server(guild, server)
        visit.courier.redraw(lambda stage: stage.snapshot.table.guild == guild)
    await visit.replace(dialogs.server_settings(visit.pen, visit.house, server.language))


async def forget(visit: Visit, answer: str | None = None) -> None:
    pen, user = visit.pen, visit.person.id
    if answer is None:
        await visit.host.forget(user, only_check=True)
        await visit.reply.send(dialogs.confirm_forget(pen))
    elif answer == "yes":
        await visit.host.forget(user)
        visit.courier.forget(user)
        await visit.replace(
            pen.say(pen.t("You are forgotten. Messages that are already in Discord stay there."))
        )
    else:
        await visit.replace(pen.say(pen.t("Nothing changed.")))
