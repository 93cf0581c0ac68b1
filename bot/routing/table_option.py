"""The `table:` option of a command: what it takes, and its autocomplete."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeAlias

from discord import app_commands

from bot.delivery.sync.reply import DEFER_AFTER
from bot.hosting.preference_cache import voice_for
from bot.routing.context import Context
from bot.routing.interactions import Interaction, router_of
from bot.storage.errors import StorageError
from bot.table.sought import Sought
from bot.ui.kit.components import Choice
from bot.ui.kit.paging import MOST_CHOICES
from bot.ui.kit.pen import Pen
from bot.ui.kit.words import dotted

# As long as a choice's label, which Discord's apps sometimes send in place of its value.
TableOption: TypeAlias = app_commands.Range[str, 1, 100]
Suggestions: TypeAlias = list[app_commands.Choice[str]]

_LONGEST = 90  # leaves room for the direction marks


async def complete(
    interaction: Interaction, typed: str, offer: Callable[[Context, Pen, Sought], Awaitable[list[Choice]]]
) -> Suggestions:
    """Answers with what `offer` finds. It stores nothing and wakes no table, so any process can answer."""
    context = router_of(interaction).context_of(interaction)
    try:
        async with asyncio.timeout(DEFER_AFTER):  # an autocomplete cannot be deferred
            await context.delivery.preferences.load([context.person.id], [context.realm])
            reader = replace(context.preferences.value, app_language=context.request.app_language)
            pen = Pen(voice_for(reader, context.realm_settings.value))
            offered = await offer(context, pen, Sought.read(typed))
    except (TimeoutError, StorageError):
        return []
    return [app_commands.Choice(name=_label(pen, one), value=one.value) for one in offered[:MOST_CHOICES]]


def _label(pen: Pen, choice: Choice) -> str:
    label = dotted(choice.label, choice.description)[:_LONGEST]
    return f"\u200f\u2067{label}\u2069" if pen.t.language.rtl else label
