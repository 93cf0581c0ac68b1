"""Checks the connection to Discord, and the application's settings there."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.cli.advice import BAD_TOKEN, STRAY_ENDPOINT, no_token
from bot.cli.doctor.channel import check_channel
from bot.cli.doctor.cures import OURS
from bot.cli.doctor.report import Report
from bot.delivery.requests.api import Api
from bot.delivery.requests.emoji import NAMES, cards_among
from bot.delivery.requests.failure import Failed
from bot.features import hokm_group
from bot.locales.voice import voice
from bot.network.gateway import find_gateway, greet, knock, plain_client, set_addresses, sign_in
from bot.network.proxies import Proxy
from bot.network.trouble import UNREACHED, diagnose
from bot.routing.registration import (
    ALLOW_USER_INSTALLS,
    ENTRY_POINT,
    bars_user_installs,
    invite_link,
    user_install_link,
)
from bot.routing.request import USER_INSTALL
from bot.settings import BadSettings, Settings
from bot.ui.kit.pen import Emoji, Pen

FEW_LOGINS = 100
HEARTBEATS = 3
_LINE = ["proxy", "network", "certificates", "clock"]


async def check(report: Report, settings: Settings, channel: int | None) -> None:
    later = [
        "gateway",
        "endpoint",
        "commands",
        "installs",
        "emoji",
        *(["channel"] if channel is not None else []),
    ]
    reached = await _check_line(report, settings)
    if not settings.discord_token.get_secret_value():
        report.fail("token", no_token())
        report.skip(later, "there is no token")
        return
    if not reached:
        report.skip(["token", *later], "Discord cannot be reached")
        return
    async with plain_client() as client:
        try:
            await sign_in(client, settings)
        except (discord.LoginFailure, *UNREACHED) as error:
            report.fail(
                "token", BAD_TOKEN if isinstance(error, discord.LoginFailure) else str(diagnose(error))
            )
            report.skip(later, "the bot cannot sign in")
            return
        assert client.application is not None
        report.ok("token", f"it is that of {client.user}. Invite link: {invite_link(client.application.id)}")
        await _check_gateway(report, settings, client, HEARTBEATS if channel is not None else 0)
        if client.application.interactions_endpoint_url:
            report.fail("endpoint", STRAY_ENDPOINT)
        else:
            report.ok("endpoint", "no Interactions Endpoint URL is set, so presses come to the bot")
        api = Api(client)
        _check_installs(report, client.application, await _check_commands(report, api))
        emoji = await _check_emoji(report, settings, api)
        if channel is not None:
            await check_channel(report, api, channel, Pen(voice(), emoji), client.application.id)


async def _check_line(report: Report, settings: Settings) -> bool:
    try:
        proxies = set_addresses(settings)
    except BadSettings as error:
        report.fail("proxy", str(error))
        report.skip(_LINE[1:], "the proxy is not understood")
        return False
    try:
        time = await greet(settings)
    except UNREACHED as error:
        trouble = diagnose(error)
        report.fail(trouble.part, str(trouble))
        if trouble.part != "proxy":
            report.ok("proxy", _route(proxies))
        report.skip([part for part in _LINE[1:] if part != trouble.part], "Discord cannot be reached")
        return False
    report.ok("proxy", _route(proxies))
    report.ok("network", "Discord answers")
    if (settings.discord_api_url or "https:").startswith("https:"):
        report.ok("certificates", "Discord's is trusted")
    else:
        report.skip(["certificates"], "DISCORD_API_URL is not https")
    if complaint := time.complaint:
        report.fail("clock", complaint)
    elif not time.is_known:
        report.note("clock", "Discord's answer has no Date header, so the bot goes by this machine's clock.")
    else:
        report.ok("clock", "it agrees with Discord's")
    return True


def _route(proxies: list[Proxy]) -> str:
    return ", ".join(f"{proxy}, from {proxy.setting}" for proxy in proxies) or "none is in use"


async def _check_gateway(report: Report, settings: Settings, client: discord.Client, beats: int) -> None:
    try:
        gateway, _, limits = await find_gateway(client, settings)
        acknowledged = await knock(client, gateway, beats)
    except UNREACHED as error:
        report.fail("gateway", str(diagnose(error)))
        return
    left = f"{limits.remaining} of today's {limits.total} logins are left"
    if limits.remaining < FEW_LOGINS:
        report.fail(
            "gateway", f"only {left}, and at none Discord resets the token. Find what restarts the bot."
        )
    else:
        report.ok("gateway", f"it answers, and {left}")
    if acknowledged < beats:
        report.fail(
            "heartbeats", f"one sent out of turn got no answer, so a quiet table would stall. {OURS}."
        )
    elif beats:
        report.ok("heartbeats", f"{beats} sent out of turn, a second apart, were acknowledged")


async def _check_commands(report: Report, api: Api) -> dict[str, Any]:
    """Checks the registered commands, and returns `/hokm` as Discord has it, if it does."""
    try:
        listed = await api.commands()
    except Failed as failure:
        report.fail("commands", f"Discord does not list them ({failure}). Try again later.")
        return {}
    api.command_mentions.learn(listed)
    group = next((one for one in listed if one["name"] == "hokm" and one["type"] != ENTRY_POINT), {})
    ours = {command.name for command in hokm_group().commands}
    if lacking := ours - {one["name"] for one in group.get("options", [])}:
        report.note(
            "commands",
            f"Discord lacks {len(lacking)} of {len(ours)}. Start the bot: it sends them, or logs why it cannot.",
        )
    else:
        report.ok("commands", f"Discord has all {len(ours)} of /hokm")
    return group


def _check_installs(report: Report, application: discord.AppInfo, group: Mapping[str, Any]) -> None:
    link = f"User install link: {user_install_link(application.id)}"
    registered_without = group and USER_INSTALL not in (group.get("integration_types") or ())
    if bars_user_installs(application) or (registered_without and not application.user_integration_config):
        report.note("installs", f"{ALLOW_USER_INSTALLS} {link}")
    elif registered_without:
        report.note(
            "installs",
            f"User installs are on, but the commands were sent without them. Restart the bot. {link}",
        )
    else:
        report.ok("installs", f"people can add it to their accounts, to play in group DMs. {link}")


async def _check_emoji(report: Report, settings: Settings, api: Api) -> Mapping[str, Emoji]:
    if not settings.hokm_emoji:
        report.note("emoji", "they are off, so cards are text. Remove HOKM_EMOJI=false to have them.")
        return {}
    try:
        emoji = cards_among(await api.emoji())
    except Failed as failure:
        report.fail("emoji", f"Discord does not list them ({failure}). Try again later.")
        return {}
    if missing := len(NAMES) - len(emoji):
        report.note(
            "emoji",
            f"{missing} of {len(NAMES)} are missing, so those cards are text. Start the bot: it uploads them.",
        )
    else:
        report.ok("emoji", f"Discord has all {len(NAMES)}")
    return emoji
