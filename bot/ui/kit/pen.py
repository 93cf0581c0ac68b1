"""Writes cards, names and lines of text in one language."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.art.scene import GAP
from bot.engine.cards import SUITS, Card
from bot.engine.tricks import FACE_DOWN
from bot.locales.voice import LANGUAGES, N_, Voice
from bot.table.model import Person
from bot.table.names import SHORT_NAME, shortened, stand_in
from bot.ui.kit.components import ARABIC_SCRIPT, Part, Screen, Style, button, rows

SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
RED = "HD"
# Translators: Also used inside sentences, as {suit}.
SUIT_NAMES = {"S": N_("Spades"), "H": N_("Hearts"), "D": N_("Diamonds"), "C": N_("Clubs")}
RANK_NAMES = {"A": N_("Ace"), "K": N_("King"), "Q": N_("Queen"), "J": N_("Jack")}
PLAYED = "\u2060\u00a0✓\u00a0\u2060"  # as wide as a card's letters; Discord trims bare spaces

_RLM, _LRI, _RLI, _FSI, _PDI, _BREAK = "\u200f", "\u2066", "\u2067", "\u2068", "\u2069", "\u200b"
_AS_TEXT = "\ufe0e"  # ♠ and ♣ as emoji all but vanish on the dark theme
_ESCAPES = str.maketrans({c: f"\\{c}" for c in "\\*_~`|[]<>#"} | {c: c + _BREAK for c in "@:/"})
_LINE = re.compile(r"(#{1,3} |-# |- |> )?(.*)")
_CODE = re.compile(r"(?<!\\)`[^`]+`")


class Emoji(NamedTuple):
    name: str
    id: int


class Pen(NamedTuple):
    """Writes cards, names and text for one reader: in their language, and with the emoji that can be shown."""

    t: Voice
    emoji: Mapping[str, Emoji] = {}  # by card, suit or FACE_DOWN; any may be missing
    spelled: bool = False  # cards are written out in words

    def card(self, card: Card) -> str:
        """A card, a card back or a suit, for use in a line."""
        if self.spelled:
            return spell(self.t, card)
        emoji = self.emoji.get(card)
        # In a code span Discord leaves a suit as a letter, in the theme's text colour.
        return f"<:{emoji.name}:{emoji.id}>" if emoji else f"`{card_label(card)}`"

    def cards(self, cards: Iterable[Card]) -> str:
        # Translators: Between the items of a list. Keep the space.
        return (self.t(", ") if self.spelled else " ").join(map(self.card, cards))

    def card_button(self, custom_id: str, card: Card, label: str = "", *, enabled: bool) -> Part:
        if self.spelled:
            return button(
                custom_id, spell(self.t, card), Style.BLUE if enabled else Style.GREY, enabled=enabled
            )
        if emoji := self.emoji.get(card):
            part = button(custom_id, label, Style.BLUE if enabled else Style.GREY, enabled=enabled)
            part["emoji"] = {"id": str(emoji.id), "name": emoji.name}
            if not label:
                del part["label"]
            return part
        style = Style.RED if card[-1] in RED else Style.GREY
        return button(custom_id, f"{card_label(card)} {label}".strip(), style, enabled=enabled)

    def queue_button(self, custom_id: str, card: Card, *, queued: bool) -> Part:
        """A card that can be queued. It keeps its width, and takes a colour that no playable card has."""
        part = self.card_button(custom_id, card, enabled=True)
        waiting = Style.GREY if part["style"] == Style.BLUE else Style.BLUE
        return part | {"style": int(Style.GREEN if queued else waiting)}

    def gap_button(self, custom_id: str, card: Card) -> Part:
        """A disabled button in a played card's place, as near to that card's width as letters allow."""
        if self.spelled:
            gone = self.t("gone", "a card that was played")
            dashes = "–" * max((len(spell(self.t, card)) - len(gone)) // 2 - 1, 0)
            return button(custom_id, f"{dashes} {gone} {dashes}".strip(), enabled=False)
        if card in self.emoji and GAP in self.emoji:
            return self.card_button(custom_id, GAP, enabled=False)
        return button(
            custom_id, PLAYED.replace("✓", "\u00a0✓\u00a0") if card[0] == "T" else PLAYED, enabled=False
        )

    def place_button(self, custom_id: str) -> Part:
        """A disabled button in the place of a card that is still to be drawn."""
        return self.card_button(custom_id, FACE_DOWN, enabled=False)

    def language_button(self, custom_id: str) -> Part:
        """Labelled in Persian, since Discord has no Persian locale to detect. The globe is for everyone else."""
        return button(custom_id, "🌐 " + LANGUAGES["en" if self.t.code == "fa" else "fa"].name)

    def name(self, person: Person, longest: int = SHORT_NAME) -> str:
        return quoted(shortened(person, longest, self.t(stand_in(person))))

    def plain_name(self, person: Person, longest: int = SHORT_NAME) -> str:
        """For a button or a menu, which has no markdown. A Persian name is isolated, or it would reverse an English label."""
        name = shortened(person, longest, self.t(stand_in(person)))
        return _FSI + name + _PDI if ARABIC_SCRIPT.search(name) and not self.t.language.rtl else name

    def text(self, *lines: str | None) -> Part:
        """Lines that are None or empty are left out."""
        text = "\n".join(filter(None, lines))
        if self.t.language.rtl:
            text = "\n".join(map(_right_to_left, text.split("\n")))
        return {"type": 10, "content": text}

    def say(self, sentence: str, *buttons: Part | None) -> Screen:
        return Screen([self.text(sentence), *rows(buttons)])


def card_label(card: Card) -> str:
    return "??" if card == FACE_DOWN else card[:-1].replace("T", "10") + SYMBOLS[card[-1]] + _AS_TEXT


def spell(t: Voice, card: Card) -> str:
    if card == FACE_DOWN:
        return t("Face down", "a card")
    suit, rank = t(SUIT_NAMES[card[-1]]), card[:-1]
    if not rank:
        return suit
    named = t(RANK_NAMES[rank]) if rank in RANK_NAMES else int(rank.replace("T", "10"))
    # Translators: A card's name on a button, such as 'Ace of Spades' or '7 of Hearts'. Keep it short.
    return t("{rank} of {suit}", rank=named, suit=suit)


def when(moment: float, style: str = "R") -> str:
    return f"{_FSI}<t:{round(moment)}:{style}>{_PDI}"


def quoted(text: str) -> str:
    """Escapes a user's text, so that it makes no markdown, mention, emoji or link, and keeps its own direction."""
    return _FSI + text.translate(_ESCAPES) + _PDI


def _right_to_left(line: str) -> str:
    """Makes the line run right to left even if it starts with a Latin name, or Discord assumes otherwise."""
    found = _LINE.fullmatch(line)
    assert found is not None
    mark, body = found[1] or "", found[2]
    if "`" in body:
        body = _CODE.sub(rf"{_LRI}\g<0>{_PDI}", body)
    if mark == "- ":  # Discord would put the bullet on the left
        mark, body = "", f"◂ {body}"
    body = body.replace(" · ", " | ")  # a raised dot reads as the Persian zero
    # Bold that begins or ends with punctuation is read only beside a space, and an isolate is none.
    body = re.sub(r"(?<=\W\*\*)$|^(?=\*\*\W)", "\u200a", body)
    return f"{mark}{_RLM}{_RLI}{body}{_PDI}" if body else line
