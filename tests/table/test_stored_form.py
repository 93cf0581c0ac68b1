import json

import pytest

from bot.table import kinds
from bot.table.lobby.computer_names import Cast
from bot.table.model import Dropped, Ending, Person, Seat, Table, Vote
from bot.table.place import Place
from bot.table.setup import Clock, Level, Pace, Setup
from tests.table.building import altered

ALI, SARA = Person(1, "علی"), Person(2, "Sara")
NEW = Table(1, 2, Place.in_server(2, 3), ALI, Setup(), (Seat(ALI), Seat(SARA), Seat(), Seat()), "f", 4, 5)
RESERVED = {"takes_live_seat": False, "strangers": False, "hints": False}  # as earlier releases stored it
PLAIN = {
    "clock": Clock.DAILY,
    "level": Level.EASY,
    "hints": True,
    "pace": Pace.QUICK,
    "code": "ABCD2345",
    "held_until": 6,
    "amended": True,
    "open_since": 7,
    "title": "Ours",
    "started_at": 8,
    "rated": True,
    "replayable": True,
    "cast": Cast.INDIA,
    "ending": Ending.CONCEDED,
    "ended_at": 9,
    "winner": 1,
    "level_with_winner": 0,
    "edition": 2,
}


def test_the_fields_of_every_part_are_stored_beside_the_tables_own():
    stored = json.loads(altered(NEW, **PLAIN).to_json())
    assert stored.items() >= {**PLAIN, "guild": 2, "rules": {"preset": "hokm"}}.items()


def test_a_table_is_read_as_it_was_stored():
    vote = Vote(0, Ending.CANCELLED)
    people = {"invited": (SARA,), "lineup": (ALI, None), "ended_by": SARA}
    table = altered(NEW, **PLAIN, **people, tally=(1, 0), cuts=("a",), draw=("AS",), votes=(vote,))
    for one in (NEW, table, altered(table, dropped=Dropped(vote, 1))):
        assert Table.from_json(one.to_json()) == one


@pytest.mark.parametrize(
    ("stored", "kind"),
    [
        ({}, kinds.ORDINARY),
        ({"conditions": RESERVED, "event": 6}, kinds.TOURNAMENT_MATCH),
        ({"conditions": RESERVED, "event": 6, "board": 1}, kinds.BOARD),
        ({"conditions": RESERVED}, kinds.DETACHED_MATCH),
    ],
)
def test_a_stored_table_has_the_kind_that_made_it(stored, kind):
    assert Table.from_json(json.dumps(json.loads(NEW.to_json()) | stored)).kind is kind
