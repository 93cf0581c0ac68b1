"""Discord's Components V2, as the plain JSON that is sent.

That keeps a redraw cheap, and discord.py's views would drop a press whose id has left its message.
"""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

Part: TypeAlias = dict[str, Any]

ROW = 5
GREEN, GOLD, GREY = 0x2E8B57, 0xF1C40F, 0x80848E

ARABIC_SCRIPT = re.compile("[\u0600-\u06ff]")
_NAME = re.compile("\u2068[^\u2069]*")
_MISPLACED = re.compile(r"[A-Za-z\u00c0-\u05ff\u0900-\u1fff\u3040-\ud7ff]|^\W*\d")  # in a left-to-right label


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


class File(NamedTuple):
    name: str
    data: bytes


class Screen(NamedTuple):
    """The whole content of one message."""

    parts: list[Part]
    ping: int | tuple[int, ...] = ()  # the users whom it may notify
    file: File | None = None
    content: str = ""  # makes it a plain message, the only sort whose words a phone's notification shows
    role: int | None = None  # one that it may notify
    keeps_file: bool = False  # an edit leaves the message's file as it is, and a part may show that
    silent: bool = False  # as a new message it notifies nobody, unless it mentions someone

    @property
    def allowed_mentions(self) -> Part:
        users = (self.ping,) if isinstance(self.ping, int) else self.ping
        return {"parse": [], "users": list(map(str, users))} | (
            {"roles": [str(self.role)]} if self.role else {}
        )


class Choice(NamedTuple):
    value: str
    label: str
    description: str = ""
    chosen: bool = False


def runs_right_to_left(text: str) -> bool:
    """Whether the text is in Arabic script, not counting people's names in it."""
    return bool(ARABIC_SCRIPT.search(text) and ARABIC_SCRIPT.search(_NAME.sub("", text)))


def _label(text: str, longest: int) -> str:
    """Discord lays labels out from the left, which puts a "3" or "DM" at the wrong end of Urdu unless it is isolated."""
    if not text.isascii() and runs_right_to_left(text) and _MISPLACED.search(text):
        return f"\u2067{text[: longest - 2]}\u2069"
    return text[:longest]


def button(custom_id: str, label: str, style: Style = Style.GREY, *, enabled: bool = True) -> Part:
    return {
        "type": 2,
        "style": int(style),
        "custom_id": custom_id,
        "label": _label(label, 80),
        "disabled": not enabled,
    }


def link(url: str, label: str) -> Part:
    return {"type": 2, "style": 5, "url": url, "label": _label(label, 80)}


def rows(buttons: Iterable[Part | None], width: int = ROW) -> list[Part]:
    present = list(filter(None, buttons))
    if len(present) <= width:
        return [row(present)] if present else []
    return [row(present[start : start + width]) for start in range(0, len(present), width)]


def row(buttons: list[Part]) -> Part:
    return {"type": 1, "components": buttons}


def menu(custom_id: str, placeholder: str, choices: Iterable[Choice], *, many: bool = False) -> Part:
    options = [
        {"value": one.value, "label": _label(one.label, 100), "default": one.chosen}
        | ({"description": _label(one.description, 100)} if one.description else {})
        for one in choices
    ]
    limits = {"min_values": 0, "max_values": len(options)} if many else {}
    select = {
        "type": 3,
        "custom_id": custom_id,
        "placeholder": _label(placeholder, 150),
        "options": options,
        **limits,
    }
    return {"type": 1, "components": [select]}


def user_menu(custom_id: str, placeholder: str, most: int = 1) -> Part:
    select = {"type": 5, "custom_id": custom_id, "placeholder": _label(placeholder, 150), "max_values": most}
    return {"type": 1, "components": [select]}


def divider() -> Part:
    return {"type": 14}


def picture(name: str, alt: str) -> Part:
    return {"type": 12, "items": [{"media": {"url": f"attachment://{name}"}, "description": alt[:1024]}]}


def download(name: str) -> Part:
    return {"type": 13, "file": {"url": f"attachment://{name}"}}


def box(parts: Iterable[Part | None], colour: int) -> Part:
    return {"type": 17, "accent_color": colour, "components": [one for one in parts if one]}


def boxed(parts: Iterable[Part | None], colour: int = GREEN, file: File | None = None) -> Screen:
    return Screen([box(parts, colour)], file=file)


def role_menu(custom_id: str, placeholder: str, chosen: int | None) -> Part:
    """One role, or none."""
    return row([_one_or_none(6, "role", custom_id, placeholder, chosen)])


def channel_menu(custom_id: str, placeholder: str, chosen: int | None) -> Part:
    """One text channel, or none."""
    return row([_one_or_none(8, "channel", custom_id, placeholder, chosen) | {"channel_types": [0, 5]}])


def _one_or_none(kind: int, sort: str, custom_id: str, placeholder: str, chosen: int | None) -> Part:
    return {
        "type": kind,
        "custom_id": custom_id,
        "placeholder": _label(placeholder, 150),
        "min_values": 0,
        "max_values": 1,
        "default_values": [{"id": str(chosen), "type": sort}] if chosen else [],
    }


def text_input(custom_id: str, longest: int, *, so_far: str | None = None) -> Part:
    """With `so_far`, it starts with that text and may be left empty."""
    line: Part = {"type": 4, "custom_id": custom_id, "style": 1, "max_length": longest}
    line |= {"min_length": 1} if so_far is None else {"required": False}
    return line | ({"value": so_far} if so_far else {})


def form_field(label: str, description: str, control: Part) -> Part:
    """A text input or a menu in a form. There a menu has no row, and must say so if it may be left empty."""
    if control["type"] == 1:
        (control,) = control["components"]
        control = control | {"required": control.get("min_values") != 0}
    return {
        "type": 18,
        "label": _label(label, 45),
        "description": _label(description, 100),
        "component": control,
    }


def form(custom_id: str, title: str, *fields: Part) -> Part:
    """A modal, which holds at most five fields."""
    return {"custom_id": custom_id, "title": _label(title, 45), "components": list(fields)}


def question(
    custom_id: str, title: str, label: str, description: str, longest: int, *, so_far: str | None = None
) -> Part:
    """A form with one text input."""
    return form(
        custom_id, title, form_field(label, description, text_input("answer", longest, so_far=so_far))
    )
