"""The checks that the settings make of the champions' role."""

from bot.delivery.requests import roles
from bot.delivery.requests.failure import Failed
from bot.delivery.sync.outbox import Outbox
from bot.locales.voice import N_
from bot.table.refusal import Refusal


async def need_pickable(outbox: Outbox, server: int, user: int, role: int) -> None:
    """Refuses unless the bot can safely give the role, and the user could give it by hand."""
    found = roles.need_fit(outbox.api.server(server), role)
    try:
        async with outbox.budget.place(("members", server), urgent=True):
            member = await outbox.api.member(server, user)
    except Failed:
        raise Refusal(N_("Discord did not answer. Try again in a moment.")) from None
    roles.need_authority(found, user, [int(one) for one in member["roles"]])


def warning(outbox: Outbox, server: int, role: int) -> str | None:
    """What to tell an admin about the role that is set, untranslated: why nobody gets it, or what is unchecked."""
    try:
        found = roles.need_fit(outbox.api.server(server), role)
    except Refusal as refusal:
        return refusal.message
    if roles.has_hidden_channels(found.guild):
        return N_("Some channels are hidden from me. Check that the champions' role opens none of them.")
    return None
