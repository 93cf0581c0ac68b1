"""The fixed phrases that players can say, and what a seat keeps of its last one."""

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
    """A player's last phrase. Its rules are in talk.py."""

    phrase: Phrase
    step: int  # from which the others can read it
    at: float
    rested_at: float  # when its sender's allowance of phrases is full again
    held: bool = False  # until the hand ends, only its sender can read it
