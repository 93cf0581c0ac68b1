"""The page's own words. All the rest is the bot's."""

# Translators, of this whole file: The demo page, which imitates Discord's own words.

from bot.demo.simulation.world import Json
from bot.locales.voice import LANGUAGES, N_, voice

WORDS = {
    "title": N_("Hokm demo"),
    "simulation": N_("A simulation of Discord, with the real bot"),
    "welcome": N_("Welcome to {channel}"),
    "about": N_("Nothing here leaves your computer. Tap a friend's name to play as them."),
    "dms": N_("DMs"),
    # Translators: 'new' and 'join' are commands' names, and stay.
    "aboutDms": N_("Only you and the bot are here. Type / and choose new to play, or join to find a table."),
    "group": N_("Group", "a group DM"),
    # Translators: 'new' is a command's name, and stays.
    "aboutGroup": N_("A group DM of the four of you, with no server. Type / and choose new to play."),
    "threads": N_("Threads"),
    "aboutThread": N_("A thread of {channel}, for one table."),
    # Translators: Before a row of names.
    "playAs": N_("Play as"),
    "theme": N_("Light or dark"),
    # Translators: Above the cards played.
    "table": N_("On the table"),
    "app": N_("App", "a badge beside the bot's name"),
    "used": N_("{name} used {command}"),
    "thinking": N_("{name} is thinking…"),
    "ephemeral": N_("Only you can see this"),
    "dismiss": N_("Dismiss", "remove a private message"),
    "failed": N_("This interaction failed"),
    "unread": N_("New messages"),
    "offline": N_("Reconnecting… Is the demo still running?"),
    "compose": N_("Type / for commands"),
    "noCommand": N_("No command matches. The demo has no chat."),
    "send": N_("Send"),
    "confirm": N_("Confirm"),
    "close": N_("Close", "shut this panel"),
    "yes": N_("Yes"),
    "no": N_("No"),
}


def languages() -> Json:
    return {
        code: {"rtl": language.rtl, "words": {key: voice(code)(text) for key, text in WORDS.items()}}
        for code, language in LANGUAGES.items()
    }
