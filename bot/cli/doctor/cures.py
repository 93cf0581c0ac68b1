"""What a host can do about Discord's refusal of something in a channel."""

from collections.abc import Mapping

from bot.delivery.requests.failure import Code, Failed

# If even a plain sentence fails with one of these, no screen can get through.
SHUT_OUT = {
    Code.UNKNOWN_CHANNEL: "Copy the link of a text channel in a server that the bot is in",
    Code.MISSING_ACCESS: (
        "Invite the bot, and give it View Channel there. A voice channel's chat also takes Connect,"
        " and a private thread that somebody mentions the bot in it"
    ),
    Code.MISSING_PERMISSIONS: "Give the bot Send Messages there",
    Code.LOCKED: "Unlock the thread",
}
OF_CONTENT = {
    Code.MISSING_PERMISSIONS: "Give the bot Attach Files there",
    Code.UPLOADS_LIMITED: "Discord has limited this server's uploads, so its tables will be text",
    Code.AUTOMOD: "Exempt the bot's role in the server's AutoMod",
}
OURS = "Please send this line to the bot's makers"


def cure_for(failure: Failed, cures: Mapping[Code, str] = OF_CONTENT) -> str:
    if failure.temporary:
        return "Try again later"
    return next((cure for code, cure in cures.items() if code == failure.code), OURS)
