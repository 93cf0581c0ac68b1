"""**Set up**, on the welcome and in the help: a server's home, language and time zone in one form.

Each id ends with the language of the button that was pressed, or with nothing for the reader's own.
"""

import asyncio
from dataclasses import replace

from bot.cogs.settings.house_rules import follow_change
from bot.cogs.settings.pages import setup_form, time_zone
from bot.locales import zones
from bot.locales.voice import LANGUAGES, N_, voice
from bot.routing.context import Context
from bot.routing.routes import number, page_button, read
from bot.routing.shared import need_fit_for_home
from bot.storage.people.preferences import RealmSettings
from bot.table.refusal import Refusal
from bot.ui.kit.pen import Pen

ONLY_MANAGERS = N_("Setting up takes Manage Server. You can play already: start with `/hokm help`.")


@page_button("setup", str)
async def ask(context: Context, code: str) -> None:
    if await _may_set_up(context, code):
        here = context.place.channel if context.delivery.outbox.api.may_post(context.place) else None
        t, chosen = _pen(context, code).t, context.realm_settings.value
        await context.reply.ask(setup_form.question(t, code, chosen, here, context.request.at))
        await asyncio.to_thread(zones.prepare)


@page_button("setup:save", str)
async def save(context: Context, code: str) -> None:
    """An answer that cannot be used is explained, and the others are kept."""
    if not await _may_set_up(context, code):
        return
    answers, now = context.request.answers, context.request.at
    language, city = answers.get(setup_form.LANGUAGE), answers.get(setup_form.CITY, "").strip()
    found = zones.Found(read(zones.checked, answers.get(setup_form.ZONE, "")))
    if city:
        found = await asyncio.to_thread(zones.find, city, now)
    home = read(number, picked) if (picked := answers.get(setup_form.HOME)) else None
    unfit = _why_unfit(context, home)

    def changed(old: RealmSettings) -> RealmSettings:
        new = replace(
            old, language=language if language in LANGUAGES else None, home=old.home if unfit else home
        )
        return new.moved_to(found.zone, now) if found.zone else new

    before, chosen = await context.delivery.preferences.change_realm(context.realm, changed)
    pen = _pen(context, code)
    try:
        await context.reply.send(setup_form.outcome(pen, code, chosen, unfit and pen.t(unfit)))
        if found.zone is None:
            await context.reply.send(time_zone.not_found(pen, city, found.near, now))
    finally:
        await follow_change(context, before, chosen)


async def _may_set_up(context: Context, code: str) -> bool:
    """Refuses in the language of the button."""
    if not (may := bool(context.place.server and context.request.manager)):
        pen = _pen(context, code)
        await context.reply.send(pen.say(pen.t(ONLY_MANAGERS)))
    return may


def _why_unfit(context: Context, home: int | None) -> str | None:
    try:
        need_fit_for_home(context, home)
    except Refusal as refusal:
        return refusal.message
    return None


def _pen(context: Context, code: str) -> Pen:
    return context.pen._replace(t=voice(code)) if code in LANGUAGES else context.pen
