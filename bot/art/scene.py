"""What a table picture shows. Every word arrives translated and with its own digits."""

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


@dataclass(frozen=True)
class Side:
    tricks: str
    points: str


@dataclass(frozen=True)
class Scene:
    """Everything that one picture of a table shows."""

    chairs: tuple[Chair, ...]  # in play order, with seat 0 at the bottom
    clockwise: bool
    sides: tuple[Side, ...]
    trump: str | None
    trump_text: str  # beside the suit, or alone when there is none
    tricks_label: str
    points_label: str
    caption: str
    pile: str  # empty when there is no pile
    rtl: bool = False
