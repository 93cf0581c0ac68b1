"""Plainer forms of any screen, for when Discord refuses it as it is."""

import re
from collections.abc import Callable, Iterable, Iterator

from bot.art.scene import GAP
from bot.delivery.requests.emoji import CARD_NAMED
from bot.ui.kit.components import Part, Screen, rows
from bot.ui.kit.pen import PLAYED, card_label

BUTTON, MENU, TEXT, PICTURE, DOWNLOAD = 2, 3, 10, 12, 13
MOST_COMPONENTS, MOST_CHARACTERS = 40, 4000

_READ = ("content", "label", "description", "placeholder")
_SIGN = "[\u0300-\u036f\u064b-\u065f\u0900-\u0963]"  # vowel signs and accents, which `\w` leaves out
# Emoji, mentions, times and code are Discord's or ours: a user's `<` and backtick are escaped.
_WORD = re.compile(rf"(?<!\\)(?:<[:@t][^>]*>|`[^`]*`)|(?P<word>(?=\d*[^\W\d_])(?:[^\W_]|{_SIGN}){{3,}})")
_QUOTED = re.compile("\u2068([^\u2069]*)\u2069")


def is_download(screen: Screen) -> bool:
    return any(part["type"] == DOWNLOAD for part in _walk(screen.parts))


def has_room(screen: Screen) -> bool:
    """Whether Discord would take one more component."""
    return sum(1 + ("accessory" in part) for part in _walk(screen.parts)) < MOST_COMPONENTS


def without_picture(screen: Screen) -> Screen:
    """Leaves the picture out. A download keeps its file, which is all that it has."""
    if not (screen.file or screen.keeps_file) or is_download(screen):
        return screen
    bare = _mapped(screen, lambda part: None if part.get("type") == PICTURE else part)
    return bare._replace(file=None, keeps_file=False)


def without_emoji(screen: Screen) -> Screen:
    def lettered(part: Part) -> Part:
        if "emoji" in part:
            card = CARD_NAMED[part.pop("emoji")["name"]]
            part["label"] = PLAYED if card == GAP else f"{card_label(card)} {part.get('label', '')}".strip()
        return part

    return _mapped(screen, lettered)


def short_names(screen: Screen, names: Iterable[str]) -> Screen:
    """Shortens the words that people chose. In a line they are quoted; in a label they are found by `names`."""
    quoted = _QUOTED.findall("\n".join(_wording(screen)))
    theirs = tuple(_words(" ".join([*quoted, *names])))
    return _shortened(screen, lambda word: any(one.startswith(word) for one in theirs), _READ)


def terse(screen: Screen) -> Screen:
    """Shortens every word. Cards, numbers and buttons stay whole, which is enough to play by."""
    screen = _shortened(screen, bool, ("content", "description"))
    if first := next((part for part in _walk(screen.parts) if part["type"] == TEXT), None):
        first["content"] = "-# ⚠️ `AutoMod`\n" + first["content"]
    return screen


def terse_labels(screen: Screen) -> Screen:
    return _shortened(screen, bool, ("label", "placeholder"))


def flat(screen: Screen) -> Screen:
    """Keeps one text and whatever can be pressed, as far as Discord's limits allow."""
    if is_download(screen):
        return screen
    parts = list(_walk(screen.parts))
    text = "\n".join(part["content"] for part in parts if part["type"] == TEXT)[:MOST_CHARACTERS]
    live = {one.get("custom_id") or one.get("url"): one for one in parts if not one.get("disabled")}.values()
    menus = [{"type": 1, "components": [one]} for one in live if one["type"] == MENU]
    kept = [{"type": TEXT, "content": text}] if text else []
    kept += [*rows(one for one in live if one["type"] == BUTTON), *menus]
    while len(list(_walk(kept))) > MOST_COMPONENTS:
        kept.pop()
    return without_emoji(screen._replace(parts=kept, file=None, keeps_file=False))


# The forms to try, in order. Only the first has a picture.
FORMS: tuple[tuple[Callable[..., Screen], ...], ...] = (
    (),
    (without_picture,),
    (without_picture, without_emoji),
    (without_picture, short_names),
    (flat,),
    (without_picture, terse),
    (without_picture, terse, terse_labels),
    (flat, terse, terse_labels),
)


def at_level(level: int, screen: Screen, names: Callable[[], Iterable[str]]) -> Screen:
    for form in FORMS[level]:
        screen = form(screen, names()) if form is short_names else form(screen)
    return screen


def _shortened(screen: Screen, which: Callable[[str], bool], keys: tuple[str, ...]) -> Screen:
    def short(found: re.Match[str]) -> str:
        word = found["word"]
        return word[: 1 if len(word) < 5 else 2] + "…" if word and which(word) else found[0]

    def shorten(part: Part) -> Part:
        return part | {key: _WORD.sub(short, part[key]) for key in keys if key in part}

    return _mapped(screen, shorten)._replace(content=shorten({"content": screen.content})["content"])


def _words(text: str) -> set[str]:
    return {found["word"] for found in _WORD.finditer(text) if found["word"]}


def _wording(screen: Screen) -> list[str]:
    held = [
        one
        for part in _walk(screen.parts)
        for one in (part, *part.get("options", ()), *part.get("items", ()))
    ]
    return [screen.content, *(part[key] for part in held for key in _READ if key in part)]


def _walk(parts: list[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        yield from _walk(part.get("components", []))


def _mapped(screen: Screen, change: Callable[[Part], Part | None]) -> Screen:
    """`change` gets a copy of every part, option and picture, and returns None to leave it out."""

    def each(parts: list[Part]) -> list[Part]:
        copies = (
            {key: each(value) if isinstance(value, list) else value for key, value in part.items()}
            for part in parts
        )
        return [part for part in map(change, copies) if part]

    return screen._replace(parts=each(screen.parts))
