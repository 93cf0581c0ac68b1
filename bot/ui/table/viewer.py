"""Whom a private view is for."""

from typing import NamedTuple

from bot.events.model import Event
from bot.storage.people.preferences import Preferences


class Viewer(NamedTuple):
    user: int
    in_dm: bool = False  # the view is
    preferences: Preferences = Preferences()
    note: str | None = None  # a line for this player alone, such as a hint
    needs_dm: bool = False  # nothing else can call them once their token has died
    event: Event | None = None  # which made the table
    other_language: bool = False  # the match has ended, and its public result is not in their language
