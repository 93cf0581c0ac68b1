"""`doctor --channel`: tries in a real channel all that needs no person's press."""

import secrets

from bot.cli.doctor.cures import NO_FILES, SHUT_OUT, cure_for
from bot.cli.doctor.probes import Probes
from bot.cli.doctor.report import Report
from bot.cli.doctor.samples import samples
from bot.delivery.requests.api import Api
from bot.delivery.requests.failure import Failed
from bot.locales.voice import LANGUAGES, voice
from bot.ui.kit.components import Screen
from bot.ui.kit.pen import Pen

# The numbered headings of docs/first-evening.md.
FOR_A_PERSON = (
    "Play a match",
    "Come back to an old hand",
    "Restart in mid-match",
    "Be called to your turn",
    "Read Persian on a phone",
    "Set up a home",
    "Play in a DM and a group DM",
    "Hold a tournament",
    "Play where the bot is shut out",
    "Leave things for a day",
)


async def check_channel(report: Report, api: Api, channel: int, pen: Pen, bot: int) -> None:
    """Each sample is posted in English, edited into one of the other languages, and deleted."""
    english, *others = [samples(pen._replace(t=voice(language)), channel, bot) for language in LANGUAGES]
    first, *rest = [
        (name, screen, others[number % len(others)][name])
        for number, (name, screen) in enumerate(english.items())
    ]
    refused = await _try(api, channel, *first[1:])
    if refused and refused[0][0] == "post" and (failure := refused[0][1]).code in SHUT_OUT:
        report.fail("channel", f"Discord refused to post ({failure}). {cure_for(failure, SHUT_OUT)}.")
        return
    _report(report, *first[:2], refused)
    probes = Probes(report, api, channel, pen, bot)
    async with probes.repeating_a_nonce():  # the longer between its two posts, the more it shows
        for name, screen, translated in rest:
            _report(report, name, screen, await _try(api, channel, screen, translated))
        await probes.run()
    report.left("These need a person, and docs/first-evening.md says how:", FOR_A_PERSON)


def _report(report: Report, name: str, screen: Screen, refused: list[tuple[str, Failed]]) -> None:
    for act, failure in refused:
        if screen.file and failure.code in NO_FILES:
            report.skip(["channel"], f"{name} has a file, and {NO_FILES[failure.code]}")
        else:
            report.fail("channel", f"Discord refused to {act} {name} ({failure}). {cure_for(failure)}.")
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
