"""Refusals, as short private sentences."""

from bot.engine.presets import BadRules, Misfit
from bot.engine.view import Fault
from bot.locales.voice import N_
from bot.table.model import Person
from bot.table.refusal import IllegalMove, Refusal, SeatedElsewhere
from bot.table.snapshot import Snapshot
from bot.ui.kit import ids, words
from bot.ui.kit.components import Screen, Style, button
from bot.ui.kit.pen import Pen
from bot.ui.kit.table_name import name_and_title

NOT_SAVED = N_("That could not be saved, so nothing changed. Try again in a moment.")
FAILED = N_("Something went wrong on our side. Try again in a moment.")
UNKNOWN_BUTTON = N_(
    "That button no longer works. Type `/hokm hand` for your cards, or `/hokm new` for a table."
)
NO_ANSWER = N_("Your table did not answer. Try again in a moment.")
NOT_ALL_ANSWER = N_("Part of the bot did not answer, so nothing was done. Try again in a moment.")

_FAULTS = {
    Fault.NOT_YOUR_TURN: N_("It is not your turn yet. Your cards light up when it is."),
    Fault.NOT_HELD: N_("You do not hold that card. Pick one of the lit buttons."),
    # Translators: To lead is to play a trick's first card.
    Fault.MUST_FOLLOW: N_("{suit} were led and you hold one. Play one of those."),
    Fault.MUST_TRUMP: N_("You must play a trump now. Pick one of the lit buttons."),
    Fault.REVEAL_FIRST: N_("Reveal the trump before you play one, or discard another suit."),
}


def refusal(pen: Pen, error: Refusal | BadRules) -> Screen:
    t = pen.t
    if isinstance(error, Misfit):
        names = {"option": f"`{error.option}`", "preset": f"`{error.preset}`"}
        if error.rival:
            rival = "`{}: {}`".format(*error.rival)
            return pen.say(
                # Translators: {option} and {rival} are options of the command, and {preset} is a game.
                t(
                    "The option {option} does not fit {preset} with {rival}. Leave one of them out.",
                    rival=rival,
                    **names,
                )
            )
        return pen.say(
            t("The option {option} does not fit {preset}. Leave it out, or pick another preset.", **names)
        )
    if isinstance(error, BadRules):
        return pen.say(t("Those rules cannot be played. Pick from the choices offered."))
    if isinstance(error, IllegalMove) and (fault := error.view.fault(error.move)) in _FAULTS:
        return pen.say(t(_FAULTS[fault], suit=t(words.CALLS[error.view.led or "S"])))
    values = {
        key: pen.name(value) if isinstance(value, Person) else value for key, value in error.values.items()
    }
    if isinstance(error, SeatedElsewhere):
        hand, leave = ids.of(Snapshot(error.table), "hand"), ids.of(Snapshot(error.table), "leave")
        return pen.say(
            f"{t(error.message)}\n-# {name_and_title(pen, error.table)}",
            button(hand, t("My hand", "the cards held"), Style.BLUE),
            button(leave, t("Leave", "give up one's seat")),
        )
    return pen.say(t(error.message, **values))
