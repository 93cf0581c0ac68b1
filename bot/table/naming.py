"""A table's name, such as "🦚 Peacock 42": an emblem and two digits, both derived from the table's number.

So a name is never stored and never changes. Each language has its own word for an emblem, and the emoji and
the digits let readers of two languages see that they mean the same table.
"""

from collections.abc import Iterable
from typing import NamedTuple

from bot.locales.voice import N_, voice

# Translators, of this whole file: one everyday word of at most 8 letters, which players say and type.

CONTEXT = "a table's name"
NUMBERS = range(10**11, 10**12)
_DIGITS = range(10, 100)


class Emblem(NamedTuple):
    emoji: str
    word: str

    @property
    def english(self) -> str:
        return voice()(self.word)


class Name(NamedTuple):
    emblem: Emblem
    digits: int


# Adding, removing or moving one would rename every stored table.
EMBLEMS = (
    Emblem("🦁", N_("Lion", "a table's name")),
    Emblem("🍎", N_("Apple", "a table's name")),
    Emblem("🌹", N_("Rose", "a table's name")),
    Emblem("🎈", N_("Balloon", "a table's name")),
    Emblem("🐯", N_("Tiger", "a table's name")),
    Emblem("🍋", N_("Lemon", "a table's name")),
    Emblem("🌷", N_("Tulip", "a table's name")),
    Emblem("🥁", N_("Drum", "a table's name")),
    Emblem("🐘", N_("Elephant", "a table's name")),
    Emblem("🍇", N_("Grape", "a table's name")),
    Emblem("🌴", N_("Palm", "a table's name")),
    Emblem("🎸", N_("Guitar", "a table's name")),
    Emblem("🐴", N_("Horse", "a table's name")),
    Emblem("🍒", N_("Cherry", "a table's name")),
    Emblem("🌵", N_("Cactus", "a table's name")),
    Emblem("🚂", N_("Train", "a table's name")),
    Emblem("🐫", N_("Camel", "a table's name")),
    Emblem("🥭", N_("Mango", "a table's name")),
    Emblem("🌾", N_("Wheat", "a table's name")),
    Emblem("⛵", N_("Boat", "a table's name")),
    Emblem("🦌", N_("Deer", "a table's name")),
    Emblem("🍉", N_("Melon", "a table's name")),
    Emblem("🌙", N_("Moon", "a table's name")),
    Emblem("⚓", N_("Anchor", "a table's name")),
    Emblem("🐰", N_("Rabbit", "a table's name")),
    Emblem("🥥", N_("Coconut", "a table's name")),
    Emblem("🌞", N_("Sun", "a table's name")),
    Emblem("🏰", N_("Castle", "a table's name")),
    Emblem("🐼", N_("Panda", "a table's name")),
    Emblem("🥕", N_("Carrot", "a table's name")),
    Emblem("🌊", N_("Wave", "a table's name")),
    Emblem("⛺", N_("Tent", "a table's name")),
    Emblem("🦒", N_("Giraffe", "a table's name")),
    Emblem("🌽", N_("Corn", "a table's name")),
    Emblem("🗻", N_("Mountain", "a table's name")),
    Emblem("🏮", N_("Lantern", "a table's name")),
    Emblem("🦚", N_("Peacock", "a table's name")),
    Emblem("🍯", N_("Honey", "a table's name")),
    Emblem("🐬", N_("Dolphin", "a table's name")),
    Emblem("🚲", N_("Bicycle", "a table's name")),
    Emblem("🦜", N_("Parrot", "a table's name")),
    Emblem("🍵", N_("Tea", "a table's name")),
    Emblem("🐳", N_("Whale", "a table's name")),
    Emblem("🦅", N_("Eagle", "a table's name")),
    Emblem("🐟", N_("Fish", "a table's name")),
    Emblem("🦢", N_("Swan", "a table's name")),
    Emblem("🦆", N_("Duck", "a table's name")),
    Emblem("🐧", N_("Penguin", "a table's name")),
)


def name_of(number: int) -> Name:
    rest, digits = divmod(number, len(_DIGITS))
    return Name(EMBLEMS[rest % len(EMBLEMS)], _DIGITS[digits])


def told_from(others: Iterable[int], drawn: int) -> int:
    """A new table's number: the first from `drawn` whose emblem none of the others has, or failing that whose name."""
    names = set(map(name_of, others))
    emblems = {name.emblem for name in names}
    shared = len(emblems) == len(EMBLEMS)
    # This stride moves on both the emblem and the digits, and reaches every name.
    stride, start = len(_DIGITS) + 1, NUMBERS.index(drawn)
    for step in range(len(EMBLEMS) * len(_DIGITS)):
        name = name_of(number := NUMBERS[(start + step * stride) % len(NUMBERS)])
        if name not in names and (shared or name.emblem not in emblems):
            return number
    return drawn
