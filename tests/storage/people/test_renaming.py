"""One function replaces a person in live tables, in events and in stored JSON."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from bot.table.forgetting import scrubbed
from bot.table.model import Person
from bot.table.names import renamed

OLD, NEW, OTHER = Person(1, "Old"), Person(1, "New"), Person(2, "Other")


class Inner(NamedTuple):
    people: tuple[Person | None, ...]


@dataclass(frozen=True)
class Outer:
    first: Inner
    rest: dict[str, Inner | None]
    untouched: Inner


def test_a_person_is_found_in_any_layout_and_other_parts_stay_the_same_objects():
    def around(person):
        return Outer(Inner((None, person)), {"a": Inner((person, OTHER)), "b": None}, Inner((OTHER,)))

    before = around(OLD)
    after = renamed(before, {1: NEW})
    assert after == around(NEW)
    assert after.untouched is before.untouched
    assert renamed(before, {3: NEW}) is before


def test_a_damaged_row_loses_the_person_and_nothing_else():
    lookalikes = [{"id": 1, "name": "Cup", "format": "swiss"}, {"id": [1], "name": "odd"}, {"name": "bare"}]
    row = {"seats": [[{"id": 1, "name": "Old", "username": "old"}]], "rest": lookalikes}
    assert json.loads(scrubbed(json.dumps(row), 1, -9, ())) == {
        "seats": [[{"id": -9, "name": "", "username": ""}]],
        "rest": lookalikes,
    }
