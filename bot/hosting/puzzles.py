"""The puzzles from computers' play that come with the bot. `python -m tools.puzzles` makes them.

They are made beforehand, so one is there at once, on any host, and its buttons outlive a restart.
"""

import json
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.ai.grading import Decision
from bot.engine.match import Match
from bot.engine.presets import make_rules
from bot.engine.shuffle import Shuffle
from bot.engine.view import SeatView
from bot.table.setup import Partner

FILE = Path(__file__).parents[1] / "assets" / "puzzles.jsonl"
PARTNER = Partner.DEAF  # so that no reason rests on a convention


class Puzzle(NamedTuple):
    """A decision that can be tried, with what its seat could see."""

    view: SeatView
    partner: Partner
    decision: Decision


class Key(NamedTuple):
    """Names a puzzle by its game, its deal and its step, so a button never comes to mean another position."""

    preset: str
    deal: int
    step: int


def dealt(preset: str, deal: int) -> Match:
    """No table has this deal: a table's secret is random, and this one is public."""
    rules = make_rules({"preset": preset})
    return Match(rules, 0).deal(Shuffle(f"puzzle {preset} {deal}").deal(1, rules))


def find(key: Key) -> Puzzle | None:
    if key not in lines():
        return None
    stored, match = json.loads(lines()[key]), dealt(key.preset, key.deal)
    for move in stored["moves"].split():
        match = match.play(move)
    return Puzzle(match.view(match.turn), PARTNER, Decision(**stored["decision"]))


def any_of(preset: str, chance: Random) -> Key:
    return chance.choice(_keys(preset))


def after(key: Key) -> Key:
    """The next of that game, so that nobody meets one twice before they have met all."""
    keys = _keys(key.preset)
    return next((one for one in keys if one > key), keys[0])


@cache
def lines() -> dict[Key, str]:
    """Each is decoded again when it is asked for, as text takes far less memory."""
    stored = ((json.loads(line), line) for line in FILE.read_text("utf-8").splitlines())
    return {Key(one["preset"], one["deal"], one["decision"]["step"]): line for one, line in stored}


def _keys(preset: str) -> list[Key]:
    """A game with no puzzles of its own has those of the others."""
    return sorted(key for key in lines() if key.preset == preset) or sorted(lines())
