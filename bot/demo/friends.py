"""Plays the friends whose pages are not open, so that one visitor can play a tournament through."""

import asyncio
import random
import re
from collections.abc import Iterator
from typing import NoReturn

from bot.demo.club import Club, DemoPlayer
from bot.demo.simulation.world import Message
from bot.engine.cards import Malformed, parse_move

PAUSE = 0.7
_OF_EVENT = re.compile(r"hokm-event:\d+:(enter|accept:\d+|play(:\d+)?)")
_OF_TABLE = re.compile(r"hokm:\d+:\d+:(.+)")


class Friends:
    """Acts from each friend's own screens: enters, checks in, accepts a partner, comes and plays any card."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._pressed: set[tuple[str, int, str]] = set()  # who, on which message, and what

    async def play(self) -> NoReturn:
        self._club.listeners.add(changed := asyncio.Event())
        while True:
            await changed.wait()
            await asyncio.sleep(PAUSE)
            changed.clear()
            for friend in self._club.people.values():
                if friend is not self._club.guest and not friend.pages:
                    self._act(friend)

    def _act(self, friend: DemoPlayer) -> None:
        for message, choices in self._offers(friend):
            if (keys := {(friend.address, message.id, one) for one in choices}) and not keys & self._pressed:
                self._pressed |= keys
                self._club.discord.press(friend.user, message, random.choice(choices))
                self._club.changed()
                break

    def _offers(self, friend: DemoPlayer) -> Iterator[tuple[Message, list[str]]]:
        for message in reversed(self._club.seen_by(friend).values()):
            lit = [one for one, enabled in message.buttons.items() if enabled]
            wanted = [one for one in lit if _OF_EVENT.fullmatch(one)]
            if friend.user in message.pinged:
                yield message, wanted[:1]
            elif not (message.viewer or message.content):
                yield message, [one for one in wanted if one.endswith(":enter")]
            elif _answers_a_call(message):
                yield message, [one for one in lit if _is_move(one)]


def _answers_a_call(view: Message) -> bool:
    """Whether the table is a tournament's match. Other tables, and boards, are left to the visitor."""
    call = view.cause and view.cause.source
    return bool(call and view.viewer in call.pinged and any(map(_OF_EVENT.fullmatch, call.buttons)))


def _is_move(custom_id: str) -> bool:
    try:
        return bool((found := _OF_TABLE.fullmatch(custom_id)) and parse_move(found[1]))
    except Malformed:
        return False
