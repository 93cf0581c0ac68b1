"""Tries each kind of screen in a real channel."""

import secrets
from collections.abc import Mapping

from bot.cli.doctor.report import Report
from bot.cli.doctor.samples import samples
from bot.delivery.requests.api import Api
from bot.delivery.requests.failure import Code, Failed
from bot.locales.voice import LANGUAGES, voice
from bot.ui.kit.components import Screen
from bot.ui.kit.pen import Emoji, Pen

# If even a plain sentence fails with one of these, no screen can get through.
_SHUT = {
    Code.UNKNOWN_CHANNEL: "Copy the link of a text channel in a server that the bot is in",
    Code.MISSING_ACCESS: (
        "Invite the bot, and give it View Channel there. A voice channel's chat also takes Connect,"
        " and a private thread that somebody mentions the bot in it"
    ),
    Code.MISSING_PERMISSIONS: "Give the bot Send Messages there",
    Code.LOCKED: "Unlock the thread",
}
_CURES = {
    Code.MISSING_PERMISSIONS: "Give the bot Attach Files there",
    Code.UPLOADS_LIMITED: "Discord has limited this server's uploads, so its tables will be text",
    Code.AUTOMOD: "Exempt the bot's role in the server's AutoMod",
}
_OURS = "Please send this line to the bot's makers"


async def check_channel(report: Report, api: Api, channel: int, emoji: Mapping[str, Emoji], bot: int) -> None:
    """Each sample is posted in English, edited into one of the other languages, and deleted."""
    english, *others = [samples(Pen(voice(language), emoji), channel, bot) for language in LANGUAGES]
    for number, name in enumerate(english):
        refused = await _try(api, channel, english[name], others[number % len(others)][name])
        for act, failure in refused:
            shut = number == 0 and act == "post" and failure.code in _SHUT
            cures: Mapping[Code, str] = _SHUT if shut else _CURES
            cure = next((cure for code, cure in cures.items() if code == failure.code), _OURS)
            cure = "Try again later" if failure.temporary else cure
            report.fail("channel", f"Discord refused to {act} {name} ({failure}). {cure}.")
            if shut:
                return
        if not refused:
            report.ok("channel", f"posted, edited and deleted {name}")


async def _try(api: Api, channel: int, first: Screen, second: Screen) -> list[tuple[str, Failed]]:
    try:
        message = await api.send(channel, first, secrets.token_hex(12))
    except Failed as failure:
        return [("post", failure)]
    refused = []
    try:
        await api.edit(channel, message, second)
    except Failed as failure:
        refused.append(("edit", failure))
    finally:  # also at Ctrl+C
        try:
            await api.delete(channel, message)
        except Failed as failure:
            refused.append(("delete", failure))
    return refused
