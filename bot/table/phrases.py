"""The fixed phrases that players can say, and what a seat keeps of them."""

from dataclasses import dataclass
from enum import StrEnum


class Phrase(StrEnum):
    """Each value is stored, and is part of its button's id."""

    WELL_PLAYED = "well"
    THANKS = "thanks"
    SORRY = "sorry"
    GOOD_LUCK = "luck"
    ARE_YOU_THERE = "there"
    GOOD_GAME = "game"


@dataclass(frozen=True)
class Said:
    """What one player is saying. The rules are in talk.py."""

    shown: Phrase | None = None  # what everyone can read
    step: int = 0  # from which it has been shown
    at: float = 0
    held: Phrase | None = None  # what waits for the hand's end
    rested_at: float = 0  # when their allowance of phrases is full again
