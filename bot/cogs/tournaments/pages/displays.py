"""Each format's face. One that has none posts nothing."""

from collections.abc import Mapping

from bot.cogs.tournaments.pages import drawings, notices, public_message
from bot.events.formats import TOURNAMENTS
from bot.events.model import Format
from bot.ui.events.display import EventDisplay
from bot.ui.events.duplicate_screens import challenge_screen

DISPLAYS: Mapping[Format, EventDisplay] = {
    **dict.fromkeys(
        TOURNAMENTS, EventDisplay(public_message.public_screen, drawings.of_tournament, notices.due)
    ),
    Format.CHALLENGE: EventDisplay(challenge_screen),
}
