"""The code that seats a person from anywhere: making one, reading one, and the limits on guessing."""

import re
import unicodedata
from collections.abc import Callable

from bot.locales.voice import N_
from bot.table.lobby import seating
from bot.table.lobby.recent_count import RecentCount
from bot.table.model import Person, Table
from bot.table.refusal import NO_SEAT_OPEN, Refusal, need_lobby

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # without 0, O, 1, I and L
LENGTH = 8  # 39 bits
NO_SUCH_CODE = N_("No lobby has that code. Check it, or ask for a new one: a code ends with its lobby.")

WINDOW = 600
MOST_EACH = 5  # wrong guesses by one person in `WINDOW` seconds
CROWDED, MOST_IN_ALL = 100, 1000  # wrong guesses by everyone: past the first each person has one, then none

_OPTION = re.compile(r"code\s*[:=]", re.IGNORECASE)
_COMMAND = re.compile(r"/?hokm\s+join", re.IGNORECASE)


def new(choose: Callable[[str], str]) -> str:
    return "".join(choose(ALPHABET) for _ in range(LENGTH))


def command(code: str) -> str:
    return f"/hokm join code:{code}"


def read(typed: str) -> str | None:
    """Takes any case and any script's digits, with spaces or marks, alone or in the pasted command."""
    text = _COMMAND.split(_OPTION.split(unicodedata.normalize("NFKC", typed))[-1])[-1]
    kept = (str(unicodedata.decimal(c, c)).upper() for c in text if c.isalnum())
    code = "".join(kept)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def need_right(table: Table, person: Person) -> None:
    need_lobby(table)
    seating.need_friends(table)
    if not table.kind.admits_strangers:
        raise Refusal(NO_SEAT_OPEN)
    if not table.counts_on(person.id):
        raise Refusal(N_("Take a seat first. Then you can invite others."))


def give(table: Table, now: float, person: Person, code: str) -> Table:
    """A lobby keeps its first code."""
    need_right(table, person)
    return table.with_lobby(code=table.lobby.code or code)


class Guesses:
    """Limits wrong codes. A refused guess is not counted, so one person cannot use up everyone's allowance."""

    def __init__(self) -> None:
        self._made = RecentCount(WINDOW)

    def count(self, user: int, now: float) -> None:
        """Call this before looking the code up, or guesses sent together would all pass."""
        theirs, in_all = self._made.count(user, now), len(self._made)
        if in_all >= MOST_IN_ALL or theirs >= (MOST_EACH if in_all < CROWDED else 1):
            raise Refusal(N_("Too many wrong codes have been tried. Try again in 10 minutes."))
        self._made.note(user, now)

    def was_right(self, user: int, made_at: float) -> None:
        self._made.take_back(user, made_at)
