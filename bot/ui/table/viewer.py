"""Whom a private view is for."""

from typing import NamedTuple

from bot.engine.cards import Move
from bot.events.model import Event
from bot.storage.people.preferences import Preferences
from bot.table.model import Table
from bot.table.whereabouts import sees_public_table


class Viewer(NamedTuple):
    """The reader of a private view, with what the view needs to know about them."""

    user: int
    in_dm: bool = False  # the view is shown in the bot's DM
    preferences: Preferences = Preferences()
    note: str | None = None  # a line for this player alone, such as a hint
    needs_dm: bool = False  # once their token expires, only a DM can alert them
    event: Event | None = None  # the event that the table belongs to
    other_language: bool = False  # the match has ended, and its public result is not in their language
    chosen: Move | None = None  # the card that has had the first of its two taps
    choosing_phrase: bool = False  # they have pressed 💬, so the phrases are open
    apart: bool = False  # the public table is in a thread, and this view is not

    def wants_picture(self, table: Table) -> bool:
        """Whether their view should show the table. Unless they have chosen, it does where no public table is beside it."""
        chosen = self.preferences.table_picture
        alone = self.in_dm or self.apart or not sees_public_table(table, self.user)
        return chosen if chosen is not None else alone and not self.preferences.card_words
