"""How your partner plays: the words for `ai/conventions.py`."""

from collections.abc import Iterator

from bot.engine.rules import Rules, Trump
from bot.locales.voice import N_


def conventions(rules: Rules) -> Iterator[str]:
    yield N_(
        "A computer partner **leads the top** of cards that touch: `A` from `A K Q`. So a lead of `K` says it has no `A`."
    )
    yield N_("It **follows with the lowest** of them: `Q` from `A K Q`.")
    if rules.pile and rules.pile.ace_rule:
        yield N_("The ace rule is an exception: here `A` and `K` do not touch.")
    yield N_("It **returns the suit** that you led, and leads a suit that you can trump.")
    yield N_("That does not go for trumps, or for a suit that an opponent can trump.")
    yield N_(
        "Its **first discard** is a signal. A `7`, `8` or `9` asks you to lead that suit: it has the top card, or can trump. Any other card asks for nothing."
    )
    if rules.trump is not Trump.CALLED:
        yield N_("Only a discard made after trump is known counts.")
    yield N_("It does not trump or overtake your winner unless that gains something.")
    yield N_("It reads your cards in the same way, and stops if you plainly play differently.")


NOTE = N_(
    "Normal and expert computers play like this, unless their cards do not allow it or another card is clearly better. Easy ones do not."
)
