"""`doctor`: checks all that the bot needs. It opens no gateway session and takes no lock, so a bot may be running."""

import logging
import re
from argparse import Namespace

from bot.cli import Stop
from bot.cli.data import run_async
from bot.cli.doctor import machine, service
from bot.cli.doctor.report import Report
from bot.settings import BadSettings, load_settings


def doctor(arguments: Namespace) -> int:
    channel, report = _channel(arguments.channel), Report()
    logging.disable(logging.WARNING)  # the report has its own line for whatever a library would warn of
    try:
        settings = load_settings()
    except BadSettings as error:
        report.fail("settings", str(error))
        return report.close()

    async def examine() -> None:
        machine.check_settings(report, settings)
        await machine.check_database(report, settings)
        machine.check_search(report, settings)
        await service.check(report, settings, channel)

    run_async(examine())
    return report.close()


def _channel(text: str | None) -> int | None:
    """Reads a channel's id from an id, a mention or a link."""
    if text is None:
        return None
    found = re.fullmatch(r"(?:<#|https://\S+/channels/[^/]+/)?(\d{1,19})(?:>|/\d+)?/?", text.strip())
    if not found:
        raise Stop(
            "--channel takes a channel's id or link. In Discord, right-click the channel and choose Copy Link."
        )
    return int(found[1])
