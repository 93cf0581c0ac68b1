"""`/hokm settings`: what a server or a chat has chosen."""

import asyncio
from dataclasses import replace
from typing import Any

from bot.cogs.settings.pages import house_settings, time_zone
from bot.delivery import champion_role
from bot.locales import zones
from bot.locales.voice import LANGUAGES, N_
from bot.routing.context import Context
from bot.routing.request import Request
from bot.routing.routes import number, page_button, read, routable
from bot.routing.shared import need_fit_for_home
from bot.storage.people.preferences import RealmSettings
from bot.table.place import Chat
from bot.table.refusal import Refusal
from bot.ui.kit import options
from bot.ui.kit.components import Screen

# Each menu of "on" and "off", with the field of `RealmSettings` that it sets.
_SWITCHES = {"rated": "rates_drawn_only", "home_only": "home_only", "home_posts": "home_posts"}


@routable
@page_button("house", str)
async def settings(context: Context, name: str | None = None) -> None:
    request, chat = context.request, context.place.chat
    if chat is Chat.SERVER and not request.manager:
        raise Refusal(N_("Changing the server's settings takes Manage Server. Ask someone who has it."))
    if name == time_zone.ASK:
        await context.reply.ask(time_zone.city_question(context.t))
        return await asyncio.to_thread(zones.prepare)
    if name == time_zone.TYPED:
        found = await asyncio.to_thread(zones.find, request.value, request.at)
        if found.zone is None:
            return await context.replace(
                time_zone.not_found(context.pen, request.value, found.near, request.at)
            )
        name, request = time_zone.PICKED, replace(request, values=(found.zone,))
    verb, _, page = (name or "").partition(":")
    before = chosen = context.realm_settings.value
    if name and verb != house_settings.TURN:
        page = house_settings.PAGE_OF.get(name, house_settings.RULES)
        await _need_usable(context, name)
        amends = context.delivery.announcements.amends(context.realm, context.person.id)
        with context.causing_noise(messages=1 if chat is Chat.SHARED_DM and not amends else 0):
            before, chosen = await context.delivery.preferences.change_realm(
                context.realm, lambda old: _changed(old, name, request)
            )
    try:
        await context.replace(_page(context, page or house_settings.RULES, chosen))
    finally:  # the change is saved, whether or not its author could be shown it
        await follow_change(context, before, chosen)


async def follow_change(context: Context, before: RealmSettings, chosen: RealmSettings) -> None:
    """Tells the chat and its open tables of whatever concerns them."""
    if context.place.chat is Chat.SHARED_DM and _announced(chosen) != _announced(before):
        await _announce(context)
    if chosen.rates_drawn_only != before.rates_drawn_only:
        await context.lobbies.follow_settings(context.realm)
    if _on_tables(chosen) != _on_tables(before):
        await _redraw_tables(context)


def _page(context: Context, page: str, chosen: RealmSettings) -> Screen:
    chat, now, role = context.place.chat, context.request.at, chosen.champion_role
    if chat is not Chat.SERVER:
        return house_settings.chat_page(context.pen, chat, chosen, now)
    of_champions = champion_role.warning(context.delivery.outbox, context.realm, role) if role else None
    warnings = house_settings.Warnings(_role_is_mute(context), of_champions)
    return house_settings.server_page(context.pen, page, chosen, now, warnings)


async def _need_usable(context: Context, name: str) -> None:
    """Refuses a channel or a role that the bot could not use. Either can always be cleared."""
    if name in ("home", "champions") and (picked := _picked_id(context.request)):
        if name == "home":
            need_fit_for_home(context, picked)
        else:
            await context.before_asking_discord()
            await champion_role.need_pickable(
                context.delivery.outbox, context.realm, context.person.id, picked
            )


def _picked_id(request: Request) -> int | None:
    return read(number, request.value) if request.value else None


def _changed(old: RealmSettings, name: str, request: Request) -> RealmSettings:
    picked = request.value
    if name == "language":
        return replace(old, language=picked if picked in LANGUAGES else None)
    if name == time_zone.PICKED:
        return old.moved_to(read(zones.checked, picked), request.at)
    if name == "reset":
        return replace(old, rules=None, level_chosen=False)
    if name == "guests" and request.place.server:
        return replace(old, no_guests=picked == house_settings.OFF)
    if name in _SWITCHES and request.place.server:
        switched: dict[str, Any] = {_SWITCHES[name]: picked == house_settings.ON}
        return replace(old, **switched)
    if name == "home" and request.place.server:
        return replace(old, home=_picked_id(request))
    if name == "champions" and request.place.server:
        return replace(old, champion_role=_picked_id(request))
    if name == "role" and request.place.server:
        role = _picked_id(request)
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
    await context.delivery.redraw_realm(context.realm)
    context.delivery.events.redraw(context.realm)


async def _announce(context: Context) -> None:
    said = house_settings.announcement(
        context.pen_for(public=True), context.person, context.realm_settings.value
    )
    await context.delivery.announcements.announce(context.realm, context.person.id, context.reply, said)
