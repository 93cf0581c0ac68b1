"""What the pictures of a table show. Every word arrives translated and with its own digits."""

from dataclasses import dataclass

from bot.engine.tricks import FACE_DOWN

__all__ = ["FACE_DOWN", "GAP", "Chair", "Scene", "Side"]

GAP = "gap"  # the emoji that holds a played card's place in a hand


@dataclass(frozen=True)
class Chair:
    """One seat in the picture."""

    name: str  # as the player typed it
    side: int  # 0 is blue, 1 orange and 2 purple
    card: str | None  # in the trick shown: "AS", FACE_DOWN, or None before this seat has played
    winning: bool
    hakem: bool
    to_move: bool
    computer: bool
    fallback: str  # drawn when the font lacks the name and there is no username
    tag: str = ""  # ends the name, however short that is cut
    username: str = ""
    face: str = ""  # a computer's, as its emoji


@dataclass(frozen=True)
class Side:
    tricks: str
    points: str


@dataclass(frozen=True)
class Scene:
    """Everything that one picture of a table shows."""

    chairs: tuple[Chair, ...]  # in play order, from the one at the bottom
    clockwise: bool
    sides: tuple[Side, ...]
    trump: str | None
    trump_text: str  # beside the suit, or alone when there is none
    tricks_label: str
    points_label: str
    caption: str
    pile: str  # empty when there is no pile
    rtl: bool = False


@dataclass(frozen=True)
class Poster:
    """A moment worth showing to others: a kot, or the end of a match."""

    trump: str | None  # a kot's suit, which its cards show
    trophy: bool  # it is a match's, with a cup in place of the cards
    title: str
    winners: str
    score: str
    against: str
    footer: str
    kots: tuple[str, ...] = ()  # each of these, and a record, adds a ribbon below
    record: str = ""
    rtl: bool = False
