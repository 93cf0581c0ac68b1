"""`/hokm settings`: what a server or a chat has chosen."""

import asyncio
from dataclasses import replace

from bot.cogs.settings.pages import house_settings, time_zone
from bot.locales import zones
from bot.locales.voice import LANGUAGES, N_
from bot.routing.context import Context
from bot.routing.request import Request
from bot.routing.routes import number, page_button, read, routable
from bot.storage.people.preferences import RealmSettings
from bot.table.place import Chat
from bot.table.refusal import Refusal
from bot.ui.kit import options


@routable
@page_button("house", str)
async def settings(context: Context, name: str | None = None) -> None:
    request, chat = context.request, context.place.chat
    if chat is Chat.SERVER and not request.manager:
        raise Refusal(N_("Changing the server's settings takes Manage Server. Ask someone who has it."))
    if name == time_zone.ASK:
        return await context.reply.ask(time_zone.city_question(context.t))
    if name == time_zone.TYPED:
        found = await asyncio.to_thread(zones.find, request.value, request.at)
        if found.zone is None:
            return await context.replace(
                time_zone.not_found(context.pen, request.value, found.near, request.at)
            )
        name, request = time_zone.PICKED, replace(request, values=(found.zone,))
    before = chosen = context.realm_settings.value
    if name:
        amends = context.delivery.announcements.amends(context.realm, context.person.id)
        with context.causing_noise(messages=1 if chat is Chat.SHARED_DM and not amends else 0):
            before, chosen = await context.delivery.preferences.change_realm(
                context.realm, lambda old: _changed(old, name, request)
            )
    try:
        await context.replace(
            house_settings.page(context.pen, chat, chosen, request.at, role_is_mute=_role_is_mute(context))
        )
    finally:  # the change is saved, whether or not its author could be shown it
        if chat is Chat.SHARED_DM and _announced(chosen) != _announced(before):
            await _announce(context)
        if _on_tables(chosen) != _on_tables(before):
            await _redraw_tables(context)


def _changed(old: RealmSettings, name: str, request: Request) -> RealmSettings:
    picked = request.value
    if name == "language":
        return replace(old, language=picked if picked in LANGUAGES else None)
    if name == time_zone.PICKED:
        return old.moved_to(read(zones.checked, picked), request.at)
    if name == "reset":
        return replace(old, rules=None, level_chosen=False)
    if name == "guests" and request.place.server:
        return replace(old, no_guests=picked == house_settings.NO_GUESTS)
    if name == "role" and request.place.server:
        role = read(number, picked) if picked else None
        if role == request.place.server:  # the id of its @everyone
            raise Refusal(N_("A lobby may not ping everyone. Pick a role that players choose to have."))
        return replace(old, role_id=role)
    house = old.house.changed(options.changes(old.house, name, request.values))
    level_chosen = picked != options.AUTO if name == "level" else old.level_chosen
    return replace(old, rules=house.chosen(), level_chosen=level_chosen)


def _role_is_mute(context: Context) -> bool:
    role = context.realm_settings.value.role_id
    if picked := [one for one in context.request.picked if one.id == role]:  # known even without the bot
        return not picked[0].mentionable
    return role is not None and context.delivery.outbox.api.may_ping(context.realm, role) is False


def _announced(chosen: RealmSettings) -> tuple[object, ...]:
    return chosen.house, house_settings.auto_level(chosen), chosen.language, chosen.time_zone


def _on_tables(chosen: RealmSettings) -> tuple[object, ...]:
    """What an open table shows of the settings. It keeps the rules that it was opened with."""
    return chosen.language, chosen.no_guests, chosen.role_id


async def _redraw_tables(context: Context) -> None:
    """Redraws the realm's tables and events, waking any table that sleeps."""
    for listed in await context.directory.in_realm(context.realm):
        await context.host.find(listed.table.id)
    context.delivery.redraw(lambda messages: messages.snapshot.table.realm == context.realm)
    context.delivery.events.redraw(context.realm)


async def _announce(context: Context) -> None:
    said = house_settings.announcement(
        context.pen_for(public=True), context.person, context.realm_settings.value
    )
    await context.delivery.announcements.announce(context.realm, context.person.id, context.reply, said)
