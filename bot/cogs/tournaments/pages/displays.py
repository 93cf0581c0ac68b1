"""Each format's face. One that has none posts nothing."""

from collections.abc import Mapping

from bot.cogs.tournaments.pages import drawings, notices, public_message
from bot.events.formats import TOURNAMENTS
from bot.events.model import Format
from bot.ui.events.display import Face
from bot.ui.events.duplicate_screens import challenge_screen

FACES: Mapping[Format, Face] = {
    **dict.fromkeys(TOURNAMENTS, Face(public_message.public_screen, drawings.of_tournament, notices.due)),
    Format.CHALLENGE: Face(challenge_screen),
}
