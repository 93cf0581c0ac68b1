"""Sends Discord what belongs to the whole application: its commands and its card emoji."""

from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.delivery.requests.failure import Failed
from bot.delivery.sync.outbox import Outbox
from bot.network.trouble import diagnose
from bot.routing.registration import register
from bot.runtime.backoff import patiently

EMOJI_RETRIES = (60, 600, 3600)  # seconds before each further try


async def find_commands(outbox: Outbox) -> None:
    """Learns the id of `/hokm` before any message is drawn. If that fails, its first use brings the id."""
    with suppress(Failed):
        async with outbox.budget.place("commands", urgent=False):
            outbox.api.command_mentions.learn(await outbox.api.commands())


async def upload_commands(tree: discord.app_commands.CommandTree[Any], outbox: Outbox) -> None:
    registered = await patiently(
        partial(register, tree),
        (discord.DiscordServerError, aiohttp.ClientError, OSError),
        lambda error: f"The commands are not sent yet. {diagnose(error)}",
    )
    outbox.api.command_mentions.learn(registered)


def complete_emoji(outbox: Outbox, *, upload: bool, retries: tuple[int, ...] = EMOJI_RETRIES) -> None:
    """Gets the missing emoji in the background. Unless `upload`, it only looks for another process's."""

    async def complete() -> None:
        await outbox.card_emoji.sync(upload=upload)
        if retries and not outbox.card_emoji.whole:
            outbox.time.call_later(
                retries[0], lambda: complete_emoji(outbox, upload=upload, retries=retries[1:])
            )

    if not outbox.card_emoji.whole:
        outbox.tasks.spawn(complete())
