"""What a host can do about Discord's refusal of something in a channel."""

from collections.abc import Mapping

from bot.delivery.requests.failure import Code, Failed

# If even a plain sentence fails with one of these, no screen can get through.
SHUT_OUT = {
    Code.UNKNOWN_CHANNEL: "Copy the link of a text channel in a server that the bot is in",
    Code.NOT_FOR_TEXT: "That is a forum or a category. Copy the link of a text channel",
    Code.MISSING_ACCESS: (
        "Invite the bot, and give it View Channel there. In a voice channel it also needs Connect."
        " In a private thread, mention it"
    ),
    Code.MISSING_PERMISSIONS: "Give the bot Send Messages there, or for a thread Send Messages in Threads",
    Code.LOCKED: "Unlock the thread",
}
OF_CONTENT = {Code.AUTOMOD: "Exempt the bot's role in the server's AutoMod"}
# Why a message with a file is refused where a sentence is taken. The bot plays on without files.
NO_FILES: Mapping[int, str] = {
    Code.MISSING_PERMISSIONS: "the bot lacks Attach Files there",
    Code.UPLOADS_LIMITED: "Discord has limited this server's uploads",
}
OURS = "Please send this line to the bot's makers"


def cure_for(failure: Failed, cures: Mapping[Code, str] = OF_CONTENT) -> str:
    if failure.temporary:
        return "Try again later"
    return next((cure for code, cure in cures.items() if code == failure.code), OURS)
