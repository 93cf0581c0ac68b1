"""Who may use the moderators' screens."""

from bot.locales.voice import N_
from bot.routing.context import Context
from bot.table.refusal import Refusal


def need_moderator(context: Context) -> None:
    if not context.place.server:
        raise Refusal(N_("Only a server has moderators. To avoid someone, type `/hokm block`."))
    if not context.request.moderator:
        raise Refusal(N_("Only a moderator, with Manage Messages, can do that."))
