"""`/hokm ban`."""

from bot.cogs.moderation.pages import ban_list
from bot.cogs.moderation.rights import need_moderator
from bot.delivery.tables.table_messages import TableMessages
from bot.locales.voice import N_
from bot.routing.context import Context
from bot.routing.routes import page_button, page_number, routable
from bot.storage.people.bans import Ban
from bot.table.marks import mark
from bot.table.model import Person, Table
from bot.table.refusal import BANNED, Refusal
from bot.table.results.figures import is_spoilt
from bot.ui.kit.pen import when
from bot.ui.table.result import SPOILT

USUAL, LONGEST = 7, 365  # days


@routable
async def by_command(context: Context, user: int, name: str, days: int, *, is_bot: bool) -> None:
    need_moderator(context)
    player = Person(user, name)
    if is_bot:
        raise Refusal(N_("That is a bot. Pick a person."))
    if days:
        await context.say(await ban(context, player, days))
    elif found := await context.moderation.ban_of(context.realm, user):
        await context.say(await _lift(context, found, player))
    else:
        raise Refusal(N_("{name} is not banned here."), name=player)


async def ban(context: Context, player: Person, days: int) -> str:
    """Returns what to tell the moderator. The player reads of it in any view that they have open."""
    if player.id == context.person.id:
        raise Refusal(N_("You cannot ban or block yourself."))
    before = {live.table.id: live.table for live in context.host.in_realm(context.realm)}
    until = await context.moderation.ban(context.realm, context.request.id, context.person, player, days)
    for messages in context.delivery.tables.values():
        if messages.snapshot.table.realm == context.realm:
            messages.dismiss(player.id, BANNED, when=when(until, "f"))
            tell_the_others(messages, before.get(messages.snapshot.table.id))
    return context.t(
        "{name} is banned from this server's tables, events and leaderboards until {when}.",
        name=context.pen.name(player),
        when=when(until, "f"),
    )


def tell_the_others(messages: TableMessages, before: Table | None) -> None:
    """Says in each view that the match has just stopped counting, if it has."""
    if before and is_spoilt(messages.snapshot.table) and not is_spoilt(before):
        for user in messages.audience.views:
            messages.audience.note(user, lambda pen: pen.t(SPOILT))
        messages.show()


@routable
async def list_bans(context: Context) -> None:
    await turn_page(context, 0)


@page_button("mod:bans", page_number)
async def turn_page(context: Context, page: int, note: str | None = None) -> None:
    need_moderator(context)
    await context.replace(
        ban_list.screen(context.pen, await context.moderation.bans(context.realm), page, note)
    )


@page_button("mod:lift", page_number)
async def lift_picked(context: Context, page: int) -> None:
    need_moderator(context)
    bans, note = await context.moderation.bans(context.realm), None
    for found, player in bans.items():
        if ban_list.key(found) == context.request.value:
            note = await _lift(context, found, player)
    await turn_page(context, page, note)


async def _lift(context: Context, found: Ban, player: Person) -> str:
    if found.mark == mark(found.server, context.person.id) and not context.request.manager:
        raise Refusal(N_("That is your own ban, so someone else must lift it."))
    # Lifting a forgotten person's ban must not store who they are.
    logged = player if found.user else Person(-1, "")
    await context.moderation.lift(found, context.request.id, context.person, logged)
    return context.t("{name} may play here again.", name=context.pen.name(player))
