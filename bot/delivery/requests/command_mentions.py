"""Makes the commands that a message names clickable."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from bot.ui.kit.components import Part, Screen

GROUP = "hokm"
CHAT_INPUT = 1  # the type of a slash command
MOST_TEXT, MOST_CONTENT = 4000, 2000  # characters, with and without Components V2

# A user's backtick is escaped. A command with options stays text to copy, since a mention cannot carry them.
_NAMED = re.compile(rf"(?<!\\)`(/{GROUP} [a-z]+)`")


class CommandMentions:
    """Turns each `/hokm new` in a code span into Discord's mention of it, as the message is sent.

    Only then is the whole message's length known. Labels, menus and forms show no markup, and are left alone.
    """

    def __init__(self) -> None:
        self._id: str | None = None

    def learn(self, commands: Iterable[Mapping[str, Any]]) -> None:
        """Takes the group's id from Discord's list of commands, or from the data of one that was used."""
        for command in commands:
            if command.get("name") == GROUP and command.get("type") == CHAT_INPUT:
                self._id = command["id"]

    def linked(self, screen: Screen) -> Screen:
        """The code spans stay while the id is unknown, and where mentions would make the message too long."""
        text = screen.content or _text(screen.parts)
        if self._id is None or f"`/{GROUP} " not in text:
            return screen
        if len(self._mentioning(text).encode("utf-16-le")) // 2 > (
            MOST_CONTENT if screen.content else MOST_TEXT
        ):
            return screen
        return screen._replace(content=self._mentioning(screen.content), parts=self._in_parts(screen.parts))

    def _mentioning(self, text: str) -> str:
        return _NAMED.sub(rf"<\1:{self._id}>", text)

    def _in_parts(self, parts: list[Part]) -> list[Part]:
        return [
            part
            | ({"content": self._mentioning(part["content"])} if "content" in part else {})
            | ({"components": self._in_parts(part["components"])} if "components" in part else {})
            for part in parts
        ]


def _text(parts: list[Part]) -> str:
    """Skips the rows of buttons, which are most of a hand."""
    return "".join(
        part.get("content") or _text(part.get("components", [])) for part in parts if part["type"] != 1
    )
